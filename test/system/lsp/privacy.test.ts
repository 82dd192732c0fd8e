// A whole editing run, watched from outside: strace sees the system calls of every thread and child, native code included.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { type ClientOptions, LspClient, type ProcessOptions } from "../../../scripts/lsp-client";
import { PATIENCE } from "../../../scripts/patience";
import { addLaw } from "../../../server/engine/add-law";
import { SIDE_VIEW_REQUEST } from "../../../server/lsp/protocol";
import { temporaryFolder } from "../../unit/features/fixture";

/** In every sentence of the draft. Stemming and lower case leave this much of it. */
const SECRET = /wyssigkof/i;
const URI = "file:///Akten/Zwyssigkofler.md";
const DRAFT = `# Zwyssigkofler

Für die Kundgebung von Zwyssigkofler besteht gemäss Art. 22 BV ein Anspruch auf Bewilligung.

Zwyssigkofler wurde zu Unrecht verweigert, was ihr zusteht (BGE 999 I 1).

Der Vermieter von Zwyssigkofler muss die Kosten der Heizung jährlich abrechnen (Urteil 0X_2/2021 vom 8. Juni 2021 E. 3.2).
`;
const FOLDERS = [
  "HOME",
  "TMPDIR",
  "XDG_CACHE_HOME",
  "XDG_CONFIG_HOME",
  "XDG_DATA_HOME",
  "XDG_STATE_HOME",
  "XDG_RUNTIME_DIR",
];
const STRACE = ["strace", "-f", "--seccomp-bpf", "-qq", "-e", "signal=none", "-s", "4096"];
const CALLS = "trace=socket,connect,bind,listen,execve,?open,openat,?openat2,?creat";
// Where strace is missing or may not trace, this says so, and not a server that fails to start.
execFileSync(STRACE[0], [...STRACE.slice(1), "-e", CALLS, "true"], { stdio: "pipe" });

const scratch = temporaryFolder();
const sample = join(scratch, "sample");
beforeAll(async () => void (await addLaw(sample, ["examples/sample-library"], { sample: true })));

interface Traces {
  /** The files under its folders, and the streams, that hold a word of the draft. */
  leaks: string[];
  files: string[];
  sockets: string[];
  programs: string[];
  /** What it opened for writing outside its folders. */
  elsewhere: string[];
}

async function watch(
  name: string,
  options: ClientOptions & ProcessOptions,
  use: (client: LspClient) => Promise<void>,
): Promise<Traces> {
  const [root, log] = [join(scratch, name), join(scratch, `${name}.log`)];
  for (const folder of [...FOLDERS, "cwd"]) mkdirSync(join(root, folder), { recursive: true });
  cpSync(sample, join(root, "library"), { recursive: true });
  let stderr = "";
  const client = await LspClient.start(join(root, "library"), {
    ...options,
    under: [...STRACE, "-e", CALLS, "-o", log],
    env: { ...process.env, ...Object.fromEntries(FOLDERS.map((each) => [each, join(root, each)])) },
    cwd: join(root, "cwd"),
    onStderr: (text) => {
      stderr += text;
    },
  });
  await client.connection.sendNotification("$/setTrace", { value: "verbose" });
  await use(client).finally(() => client.stop());

  const calls = readFileSync(log, "utf8").split("\n");
  const files = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  // Without its NUL bytes, UTF-16 reads as UTF-8 does.
  const written = files.map((file) => [
    file.slice(root.length + 1),
    file + readFileSync(file, "latin1").replaceAll("\0", ""),
  ]);
  const streams = Object.entries({ stderr, log: client.logs.join(), "paths and arguments": calls.join() });
  return {
    leaks: [...written, ...streams].flatMap(([place, content]) => (SECRET.test(content) ? place : [])),
    files: written.map(([place]) => place),
    sockets: calls.filter((call) => /^\d+ +(?:socket|connect|bind|listen)\(/.test(call)),
    programs: calls.filter((call) => /^\d+ +execve\(/.test(call)),
    elsewhere: calls.filter(
      (call) =>
        /O_WRONLY|O_RDWR|O_CREAT| creat\(/.test(call) && !call.includes(`"${root}/`) && !/"\/(?:dev|proc)\//.test(call),
    ),
  };
}

describe("an editing run", () => {
  let traces: Traces;

  beforeAll(async () => {
    traces = await watch("run", { options: { threshold: 0 } }, async (client) => {
      client.open(URI, DRAFT);
      client.replace(URI, "ein Anspruch", "ein bedingter Anspruch");
      expect(await client.rankedHover(URI, "Art. 22")).toMatch(/ · \d+ %/);
      await client.run((await client.codeActions(URI, "Art. 22"))[0]);
      expect(client.text(URI)).toContain("Bewilligung (Urteil 0X_");
      await client.connection.sendRequest(SIDE_VIEW_REQUEST, { text: "Die Kündigung von Zwyssigkofler ist nichtig." });
      for (const method of ["definition", "references", "completion", "documentLink", "documentSymbol"]) {
        await client.request(method, URI, "0X_2/2021 vom 8. Juni 2021 E. 3.2).\n");
      }
      expect((await client.diagnostics(URI))[0]).toMatchObject({ code: "ruling-impossible" });
      const actions = await client.codeActions(URI, "BGE 999", { only: ["quickfix"] });
      await client.run(actions.filter(({ command }) => command)[0]);
      // The ruling in the last sentence is on a demonstration.
      const left = [{ code: "weak-support" }];
      await vi.waitFor(() => expect(client.published.get(URI)?.diagnostics).toMatchObject(left), PATIENCE);
      await expect(
        client.run({ command: { title: "", command: "consid.none", arguments: [DRAFT] } }),
      ).rejects.toThrow();
      client.close(URI);
    });
  });

  test("leaves no word of the draft on disk or in a log", () => {
    expect(traces.leaks).toEqual([]);
    // The two things that it does write were among those searched.
    expect(traces.files.join()).toMatch(/hidden-findings/);
    expect(traces.files.join()).toMatch(/XDG_CACHE_HOME.consid.law-texts/);
  });

  test("opens no socket, and writes nowhere else", () => {
    expect(traces.programs.join()).toContain("inference.js");
    expect([traces.sockets, traces.elsewhere]).toEqual([[], []]);
  });
});

test("the watch notices a child that connects and writes", async () => {
  const listener = createServer((socket) => socket.end()).listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  const child = `
    const word = "Zwyssig" + "kofler";
    fs.writeFileSync(os.tmpdir() + "/note", word, "utf16le");
    fs.writeFileSync(${JSON.stringify(join(scratch, "outside"))}, "");
    console.error(word);
    net.connect(${port}, "127.0.0.1").resume();`;
  const preload = `import { execFileSync } from "node:child_process";
    execFileSync(process.execPath, ["-e", ${JSON.stringify(child)}]);`;
  const node = ["--import", `data:text/javascript,${encodeURIComponent(preload)}`];
  const [traces] = await Promise.all([watch("proof", { node }, async () => {}), once(listener, "connection")]);
  listener.close();
  expect(traces.sockets.join()).toContain(`htons(${port})`);
  expect(traces.leaks).toEqual([join("TMPDIR", "note"), "stderr"]);
  expect(traces.elsewhere).toEqual([expect.stringContaining("outside")]);
});
