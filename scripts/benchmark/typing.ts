// What she feels of the server while she writes in a brief of 100 pages, and what it costs when she does not.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { buildSync } from "esbuild";
import { CodeActionTriggerKind, type Position } from "vscode-languageserver/node";
import { findCitations } from "../../server/citations/find";
import { openLibrary } from "../../server/cli/options";
import { DEBOUNCE_MS } from "../../server/drafting/look-ahead";
import type { Device } from "../../server/inference/devices";
import { FIND_SUPPORT, SURVEY_REQUEST } from "../../server/lsp/protocol";
import { LspClient } from "../lsp-client";
import { milliseconds, report, spread, timed } from "../timing";
import { briefOf, PAGES } from "./brief";
import type { Answers, Stall } from "./probe";
import { activityOf, memoryOf } from "./processes";

const URI = "file:///brief.md";
const TIMED_SENTENCES = 2;
const KEYSTROKE_MS = 150;
const HOVERS = 30;
/** In the long run she types so much before the server's answers are awaited. */
const BURST = 25;
const SAMPLES = 5;
/** V8 shrinks its heap once, at some time in the first minute of rest. */
const REST_SECONDS = { "First minute of rest": 60, "Idle, the next half minute": 30 };

/** Reports stalls, waits, memory over so many edits, and the CPU time when idle. */
export async function measureTyping(folder: string, edits: number, device: Device = "auto"): Promise<void> {
  const library = openLibrary(folder);
  const brief = briefOf(library);
  library.close();
  // A loader for TypeScript, or even Node's own for modules, would add to the memory that is measured.
  const scratch = mkdtempSync(join(tmpdir(), "consid-benchmark-"));
  const outfile = join(scratch, "probe.cjs");
  buildSync({ entryPoints: [join(__dirname, "probe.ts")], outfile, format: "cjs" });
  const node = ["--expose-gc", "--require", outfile];
  const client = await LspClient.start(folder, { node, channel: true, options: { device } }).finally(() =>
    rmSync(scratch, { recursive: true }),
  );
  try {
    await client.until(() => true);
    const writer = new Writer(client);
    await measureWaits(writer, brief);
    await measureMemory(writer, edits);
    await measureIdle(writer);
  } finally {
    await client.stop();
  }
}

async function measureWaits(writer: Writer, brief: string): Promise<void> {
  const { client } = writer;
  const stall = async (): Promise<string> => stallOf(await writer.probe("stall"));
  await writer.probe("stall");
  client.open(URI, brief);
  const [opening] = await Promise.all([timed(() => client.diagnostics(URI)), writer.askAll()]);
  const findings = (await client.diagnostics(URI)).length;
  report("Brief", `${brief.length} characters, ${findCitations(brief).length} citations, ${findings} findings`);
  report("Open, until the findings", milliseconds(opening));
  await writer.survey();
  report("Longest stall, up to first ranking", await stall());

  const waits: number[] = [];
  for (let sentence = 0; sentence < TIMED_SENTENCES; sentence++) {
    for (const key of writer.nextSentence()) {
      writer.type(key);
      const [wait] = await Promise.all([timed(() => client.diagnostics(URI)), writer.askAll(), delay(KEYSTROKE_MS)]);
      waits.push(wait);
    }
    await writer.survey();
    await delay(2 * DEBOUNCE_MS);
  }
  report("Longest stall while typing", await stall());
  report("Keystroke, until the findings", spread(waits, "keystrokes"));
  await writer.probe("rest");

  // Meanwhile other sentences are being searched ahead and checked for weak support, as they would be.
  const hovers: number[] = [];
  const place = { line: writer.cursor.line, character: writer.typed.indexOf("Art.") };
  // This command waits for the hover's own ranking, which is not the survey's.
  client.pick = () => undefined;
  await client.run({ command: { title: "", command: FIND_SUPPORT, arguments: [{ uri: URI, position: place }] } });
  while (hovers.length < HOVERS) {
    hovers.push(await timed(() => client.hover(URI, place)));
    await delay(KEYSTROKE_MS);
  }
  report("Prepared hover in the brief", spread(hovers, "hovers"));
}

async function measureMemory(writer: Writer, edits: number): Promise<void> {
  const { client } = writer;
  const live: string[] = [];
  for (let done = 0; live.length <= SAMPLES; ) {
    while (done < (live.length * edits) / SAMPLES) {
      writer.erase();
      for (const key of writer.nextSentence()) {
        writer.type(key);
        if (++done % BURST === 0) await Promise.all([client.diagnostics(URI), writer.askAll()]);
      }
    }
    await writer.survey();
    live.push(((await writer.probe("live")) / 2 ** 20).toFixed(1));
  }
  report(`Live heap over ${edits} edits`, `${live.join(", ")} MB`);
  report("Sum of the peaks while typing", memoryOf(writer.pid, "VmHWM"));
}

async function measureIdle({ client, pid }: Writer): Promise<void> {
  if (process.platform !== "linux") return report("Idle", "measured on Linux only");
  // Checking 100 pages for weak support would end by itself, but only after minutes.
  const settings = { consid: { checksOff: ["weak-support"] } };
  await client.connection.sendNotification("workspace/didChangeConfiguration", { settings });
  await delay(2 * DEBOUNCE_MS);
  await client.until(({ pending }) => pending === 0, 600_000);
  for (const [name, seconds] of Object.entries(REST_SECONDS)) {
    const before = activityOf(pid);
    await delay(1000 * seconds);
    const { cpu, wakeUps } = activityOf(pid);
    report(name, `${milliseconds(cpu - before.cpu)} of CPU, ${wakeUps - before.wakeUps} wake-ups`);
  }
  report("Memory when idle", memoryOf(pid, "VmRSS"));
}

function stallOf({ wall, cpu }: Stall): string {
  return milliseconds(wall) + (cpu ? ` (CPU time ${milliseconds(cpu)})` : "");
}

/** Types sentences that the server has never seen, each on another page. */
class Writer {
  cursor: Position = { line: 2, character: 0 };
  typed = "";
  private sentences = 0;

  constructor(readonly client: LspClient) {}

  get pid(): number {
    return this.client.server?.pid as number;
  }

  /** Moves the cursor, and gives the keys to press there. */
  nextSentence(): string[] {
    const count = ++this.sentences;
    const { line } = this.client.position(URI, `# Seite ${1 + ((count * 37) % PAGES)}\n`);
    [this.cursor, this.typed] = [{ line: line + 2, character: 0 }, ""];
    const ruling = `BGE ${110 + (count % 40)} II ${102 + 3 * count} E. 2`;
    return [...`Der Mieter haftet nach Art. ${41 + count} OR für den Schaden (${ruling}). `];
  }

  type(key: string): void {
    this.client.edit(URI, [{ range: { start: this.cursor, end: this.cursor }, newText: key }]);
    this.typed += key;
    this.cursor = { ...this.cursor, character: this.typed.length };
  }

  erase(): void {
    this.client.edit(URI, [{ range: { start: { ...this.cursor, character: 0 }, end: this.cursor }, newText: "" }]);
  }

  /** All that an editor asks for by itself, here at once and after every keystroke. */
  askAll(): Promise<unknown> {
    const { client, cursor } = this;
    return Promise.all([
      client.request("completion", URI, cursor),
      client.codeActions(URI, cursor, { triggerKind: CodeActionTriggerKind.Automatic }),
      ...["documentLink", "documentSymbol", "semanticTokens/full"].map((method) => client.request(method, URI)),
    ]);
  }

  /** The side view asks when she rests. */
  survey(): Promise<unknown> {
    const cursor = { uri: URI, position: { ...this.cursor, character: 0 } };
    return this.client.connection.sendRequest(SURVEY_REQUEST, { cursor });
  }

  async probe<Question extends keyof Answers>(question: Question): Promise<Answers[Question]> {
    const server = this.client.server as NonNullable<LspClient["server"]>;
    server.send(question);
    return (await once(server, "message"))[0].answer;
  }
}
