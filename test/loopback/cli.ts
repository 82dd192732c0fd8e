import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import type { Loopback } from "./server";

export interface Run {
  status: number | null;
  stdout: string;
  stderr: string;
}

export type Servers = Partial<Record<"opencaselaw" | "fedlex" | "entscheidsuche", Pick<Loopback, "address">>>;

/** Fetch refuses this port without connecting, so a source that a test has not set up is never asked anywhere. */
const NOWHERE = "http://127.0.0.1:1";

export const NO_SOURCES = {
  CONSID_OPENCASELAW_URL: NOWHERE,
  CONSID_FEDLEX_URL: NOWHERE,
  CONSID_ENTSCHEIDSUCHE_URL: NOWHERE,
  CONSID_LEXWORK_URL: NOWHERE,
};

/** An environment in which each source is one of the test's own servers, and no proxy is set. */
export function environmentOf(library: string, servers: Servers): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/_proxy$/i.test(name))),
    CONSID_LIBRARY: library,
    CONSID_OPENCASELAW_URL: servers.opencaselaw?.address ?? NOWHERE,
    CONSID_FEDLEX_URL: servers.fedlex?.address ?? NOWHERE,
    CONSID_ENTSCHEIDSUCHE_URL: servers.entscheidsuche?.address ?? NOWHERE,
    CONSID_LEXWORK_URL: NOWHERE,
  };
}

/** Runs the built `consid` without blocking, as the servers that it asks live in the test's process. */
export function runConsid(env: NodeJS.ProcessEnv, ...args: string[]): Promise<Run> & { child: ChildProcess } {
  const child = spawn(process.execPath, ["dist/server/consid.js", ...args], { env, stdio: ["ignore", "pipe", "pipe"] });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return Object.assign(
    ended.then(([stdout, stderr, [status]]) => ({ status, stdout, stderr })),
    { child },
  );
}
