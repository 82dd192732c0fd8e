// The commands and their flags. Each loads its own modules only when it runs, which keeps the server's start short.
import { Command, Option } from "commander";
import { version } from "../../package.json";
import { UserError } from "../errors";
import { FLAGS, type Options } from "./options";
import { reportAsEvents } from "./progress";

type Flag = keyof typeof FLAGS;
type Run = (args: string[], options: Options) => Promise<void> | void;

const MODELS: Flag[] = ["device", "models"];
const READER: Flag[] = ["reader", "reader-model", "reader-consent", "timeout"];
const DOWNLOADS: Flag[] = [
  "canton",
  "years",
  "judgments",
  "courts",
  "language",
  "full",
  "dry-run",
  "timeout",
  "retries",
];
const DRAFT: Flag[] = ["format", "canton", "as-of"];
const CHECKS: Flag[] = [...DRAFT, "off", "all", "support", "language", "html", "no-suggestions", "comments", ...MODELS];

export function program(): Command {
  const consid = withFlags(new Command("consid"), ["library", "json", "progress"])
    .description("Consid finds the Erwägungen of Swiss courts that bear on a sentence.")
    .version(version, "-v, --version")
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride();

  const law = withFlags(consid.command("library").description("fill, update and examine the library"), ["models"]);
  const library =
    (action: string): Run =>
    async (args, options) =>
      (await import("./library/library")).library(action, args, options);
  const downloads = [
    add(law, "add <source...>", "download public sources, or import files and folders", DOWNLOADS, library("add")),
    add(law, "update [source...]", "fetch what has changed", DOWNLOADS, library("update")),
    add(
      law,
      "courts",
      "list the other courts that can be downloaded",
      ["language", "timeout", "retries"],
      library("courts"),
    ),
  ];
  consid.hook("preSubcommand", (_, command) => (command === law ? withSources(downloads) : undefined));
  add(
    law,
    "remove <name...>",
    'remove a ruling ("BGE 148 I 33") or an act (DSG, 235.1, GOG/BS)',
    ["date", "dry-run"],
    library("remove"),
  );
  add(
    law,
    "migrate",
    "bring the library of an earlier release to today's format and embedder",
    ["to-cache"],
    async (_, options) => (await import("./library/migrate")).migrate(options),
  );
  add(law, "info", "say what the library holds", [], library("info"));

  add(
    consid,
    "search [sentence...]",
    "find Erwägungen",
    ["before", "canton", "batch", "limit", "all", "threshold", ...MODELS, ...READER],
    async (...given) => (await import("./search")).search(...given),
  );
  add(
    consid,
    "score <file>",
    "judge each line {query, before, passage}",
    ["canton", ...MODELS, ...READER],
    async (...given) => (await import("./search")).score(...given),
  );
  add(consid, "citations <file>", "list a draft's citations", DRAFT, async (...given) =>
    (await import("./citations")).citations(...given),
  );
  add(
    consid,
    "check <file>",
    "check a draft's citations, also in a .docx, .odt or .pdf",
    [...CHECKS, ...READER, "dry-run"],
    async (...given) => (await import("./check")).check(...given),
  );
  add(consid, "authorities <file>", "print a draft's table of authorities", DRAFT, async (...given) =>
    (await import("./authorities")).authorities(...given),
  );
  add(consid, "doctor [module]", "examine the installation, the library and the devices", MODELS, async (...given) =>
    (await import("./doctor/doctor")).doctor(...given),
  );
  add(consid, "demo", "show hovers for an example draft, on the sample library", [], async () =>
    (await import("./demo")).demo(),
  );
  // An editor's client passes the second; no person types it.
  add(consid, "lsp", "run the language server", ["stdio"], serve).addOption(
    new Option("--clientProcessId <id>").hideHelp(),
  );
  return consid;
}

async function serve(_args: string[], { library, stdio }: Options): Promise<void> {
  if (!stdio) throw new UserError("Usage: consid lsp --stdio");
  if (library) process.env.CONSID_LIBRARY = library;
  // The LSP library would poll for the process that this names. Its end closes the input, which ends the server.
  process.argv = process.argv.filter((argument) => !argument.startsWith("--clientProcessId"));
  (await import("../lsp/server")).startServer();
}

function add(parent: Command, usage: string, summary: string, flags: Flag[], run: Run): Command {
  const command = withFlags(parent.command(usage).description(summary), flags);
  return command.action(async () => {
    const options = optionsOf(command);
    if (migratesFirst(command.name(), options)) await (await import("./library/migrate")).migrateFirst(options);
    return run(command.args, options);
  });
}

/** A trial of other models, like a dry run, leaves the library as it is. A command that searches migrates in `withEngine`. */
function migratesFirst(command: string, options: Options): boolean {
  if (["add", "update", "remove"].includes(command)) return !options["dry-run"];
  return command === "info" && !options.models;
}

function withFlags(command: Command, flags: Flag[]): Command {
  for (const flag of flags) {
    const [value, meaning] = FLAGS[flag];
    const option = new Option(`--${flag}${value && ` <${value}>`}`, meaning);
    if (flag === "progress") option.choices(["json"]);
    if (flag === "off") option.argParser((codes, earlier: string[] = []) => [...earlier, codes]);
    command.addOption(option);
  }
  return command.on("option:progress", reportAsEvents);
}

/** The sources are loaded only for `consid library`, and so are their flags. */
async function withSources(commands: Command[]): Promise<void> {
  const names = Object.keys((await import("../sources/named")).NAMED_SOURCES);
  for (const command of commands) {
    command.description(`${command.description()} (sources: ${names.join(", ")})`);
    for (const name of names) command.option(`--${name}-url <url>`, `a mirror of ${name}`);
  }
}

/** By the flags' own names, those of the commands above it included. */
function optionsOf(command: Command | null): Options {
  if (!command) return {};
  const given = command.options.filter((option) => command.getOptionValueSource(option.attributeName()) === "cli");
  const values = given.map((option) => [
    option.name(),
    option.negate || command.getOptionValue(option.attributeName()),
  ]);
  return { ...optionsOf(command.parent), ...Object.fromEntries(values) };
}
