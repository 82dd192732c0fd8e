import { breaksOf } from "../../draft/ending";
import type { ParsedDraft } from "../../draft/snapshot";
import type { Library } from "../../library/library";
import { finish, type Steps } from "../../text/steps";
import type { Language, Span } from "../../text/types";
import { type Authority, authoritiesOf } from "./collect";
import { findTables, tableLines } from "./layout";

export interface TableEdit extends Span {
  kind: "insert" | "refresh";
  text: string;
}

const END_OF_LATEX = /^[ \t]*\\end\{document\}/m;

/** What a draft cites outside `tables`. */
export function listAuthorities(
  draft: ParsedDraft,
  tables: Span[],
  library: Library | null,
): { authorities: Authority[]; language: Language } {
  return finish(listInSteps(draft, tables, library));
}

function* listInSteps(
  draft: ParsedDraft,
  tables: Span[],
  library: Library | null,
): Steps<ReturnType<typeof listAuthorities>> {
  // A table's titles define abbreviations and weigh on the language, so the draft is read again without it.
  const rest = tables.reduceRight((text, { start, end }) => text.slice(0, start) + text.slice(end), draft.text);
  const own = tables.length > 0 ? yield* draft.variant(rest) : draft;
  const language = own.languageOf();
  return {
    authorities: yield* authoritiesOf(own.citations, language, own.acts, library?.on(draft.day) ?? null),
    language,
  };
}

/** The edit that gives a draft its table, or renews the one at `offset`, else the first. Undefined if none is needed. */
export function* tableEditInSteps(
  draft: ParsedDraft,
  library: Library | null,
  offset: number,
): Steps<TableEdit | undefined> {
  const { text, format } = draft;
  const tables = findTables(text, format);
  const { authorities, language } = yield* listInSteps(draft, tables, library);
  yield;
  const { eol } = breaksOf(text);
  const table = authorities.length > 0 ? tableLines(authorities, format, language).join(eol) : "";

  const old = tables.find(({ start, end }) => start <= offset && offset <= end) ?? tables.at(0);
  if (old) return text.slice(old.start, old.end) === table ? undefined : { kind: "refresh", ...old, text: table };
  if (table === "") return undefined;

  const ending = format === "latex" ? text.search(END_OF_LATEX) : -1;
  const inline = format === "latex" ? text.lastIndexOf("\\end{document}") : -1;
  const at = [ending, inline].find((place) => place >= 0) ?? text.length;
  return { kind: "insert", start: at, end: at, text: breaksOf(text, at).gap + table + eol };
}
