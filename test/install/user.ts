import { execFile, spawn } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { LspClient } from "../../scripts/lsp-client";

export const ROOT = resolve(__dirname, "..", "..");

/** What `npm run` exports is the checkout's configuration, which a user lacks. These describe the machine. */
const MACHINE = /^npm_config_(nodedir|registry|cache|cafile|userconfig|(https_|no)?proxy)$/i;

const UNCOMPRESSED = { NODE_OPTIONS: `--require ${JSON.stringify(join(ROOT, "test", "uncompressed.cjs"))}` };

/** Somebody with an empty project in `folder`, the given Node with its npm, and nothing of the checkout. */
export class User {
  readonly env: NodeJS.ProcessEnv;

  constructor(
    readonly folder: string,
    node = process.execPath,
    env: NodeJS.ProcessEnv = {},
  ) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), "{}");
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(npm_|CONSID_|NODE_(PATH|ENV)$)/i.test(name) || MACHINE.test(name),
    );
    const system = (process.env.PATH ?? "").split(delimiter).filter((entry) => !entry.includes("node_modules"));
    const own = [join(folder, "node_modules", ".bin"), join(folder, "global", "bin"), dirname(node)];
    this.env = {
      ...Object.fromEntries(inherited),
      PATH: [...own, ...system].join(delimiter),
      CONSID_LIBRARY: join(folder, "library"),
      ...env,
    };
  }

  /** Gives the standard output. Rejects with `code`, `stdout` and `stderr` unless the status is 0. */
  async run(command: string, ...args: string[]): Promise<string> {
    const env = command === "npm" ? { ...this.env, ...UNCOMPRESSED } : this.env;
    return (await promisify(execFile)(command, args, { cwd: this.folder, env })).stdout;
  }

  /** An editor in which the installed package's example is open as `uri`. */
  async edit(installed: string, uri: string): Promise<LspClient> {
    const server = spawn("consid", ["lsp", "--stdio"], { cwd: this.folder, env: this.env, stdio: "pipe" });
    const client = await LspClient.connect(server.stdout, server.stdin, { options: { searchAhead: false } }, server);
    client.open(uri, readFileSync(join(installed, "examples", "draft.md"), "utf8"));
    return client;
  }
}
