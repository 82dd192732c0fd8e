import { env, type LogOutputChannel, languages, type TextDocument } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import {
  ADD_LAW,
  COMPARE_WORDINGS,
  type Compared,
  INSERT_CITATION,
  type InitializationOptions,
  type Inserted,
  OPEN_LAW,
  SETTINGS_SECTION,
} from "../server/lsp/protocol";
import type { Cli } from "./cli";
import { hideHover, placeCursor } from "./insertion";
import { localeOf } from "./l10n";
import { readSettings } from "./settings";
import { showComparison } from "./view/day";

const DRAFTS = ["markdown", "plaintext", "latex", "typst"].flatMap((language) =>
  ["file", "untitled"].map((scheme) => ({ language, scheme })),
);

/** The rulings and acts that the server opens. package.json gives their files this language, and makes them read-only. */
const LAW_TEXTS = { language: "consid-law", scheme: "file" };

export function isDraft(document: TextDocument): boolean {
  return languages.match(DRAFTS, document) > 0;
}

export function createClient(cli: Cli, log: LogOutputChannel): LanguageClient {
  return new LanguageClient(SETTINGS_SECTION, "Consid", cli(["lsp", "--stdio"]), {
    documentSelector: [...DRAFTS, LAW_TEXTS],
    outputChannel: log,
    // VS Code keeps logs on disk, and a trace of the protocol would hold the draft.
    traceOutputChannel: Object.create(log, { trace: { value: () => {} } }),
    initializationOptions: (): InitializationOptions => ({
      ...readSettings(),
      status: true,
      commandLinks: true,
      openLinks: true,
      showsDiffs: true,
      choosesDay: true,
      shortLinks: true,
      asksConsent: true,
      locale: localeOf(env.language),
    }),
    middleware: {
      async executeCommand(command, args, next) {
        const place: Inserted | Compared | null = await next(command, args);
        if (!place) return;
        if ("before" in place) return showComparison(place);
        placeCursor(place);
        await hideHover();
      },
      // VS Code would show each finding's code, which is English and meant for programs.
      handleDiagnostics(uri, diagnostics, next) {
        for (const diagnostic of diagnostics) diagnostic.code = undefined;
        next(uri, diagnostics);
      },
    },
    synchronize: { configurationSection: SETTINGS_SECTION },
    // A hover quotes imported text, which must not be able to run any other command.
    markdown: { isTrusted: { enabledCommands: [INSERT_CITATION, OPEN_LAW, ADD_LAW, COMPARE_WORDINGS] } },
  });
}
