// What concerns all citations of a document. Editors ask for it after every edit, so it reads no wording.

import { formatProvision, formatRulingKey } from "../../citations/format";
import { headOf, type Section } from "../../draft/law-text";
import type { Citation, ProvisionCitation } from "../../law/types";
import { isInvented } from "../../library/library";
import { contentsOf, type Entry, entryKey } from "../../library/read/browse";
import { regesteOf } from "../../library/read/regeste";
import { titlesOf } from "../../search/expansion";
import { mapInSteps, type Steps } from "../../text/steps";
import type { Language, Span } from "../../text/types";
import { SEPARATOR } from "../card";
import type { Context } from "../context";
import { articleLink, lookUpLink, rulingLink } from "../links";
import { meaningOf } from "./meaning";
import { openingOf } from "./ruling-text";

export interface OutlineItem {
  kind: Citation["kind"] | "section";
  name: string;
  detail: string;
  span: Span;
  /** What the editor selects when the item is chosen. */
  head: Span;
  children: OutlineItem[];
}

export interface WebLink {
  span: Span;
  url: string;
  host: string;
}

type Description = Pick<OutlineItem, "name" | "detail">;

const SPARE_REMEMBERED = 3000;

/** A draft's citations in their order; of a ruling its Erwägungen, and of an act its divisions and articles. */
export function* outline(context: Context, most = Infinity): Steps<OutlineItem[]> {
  const { draft, say } = context;
  if (draft.about) return nested(draft.about.sections);
  const language = draft.languageOf();
  const describe = remembering(context, `outline ${language} ${say.invented}`, (citation) =>
    described(context, citation, language),
  );
  return yield* mapInSteps(draft.citations.slice(0, most), (citation) => {
    const span = { start: citation.start, end: citation.end };
    const { name, detail } = describe(citation);
    return { kind: citation.kind, name, detail, span, head: span, children: [] };
  });
}

/** Where bger.ch and Fedlex show what is cited. Former law gets no link, since Fedlex would show today's. */
export function* webLinks(context: Context, most = Infinity): Steps<WebLink[]> {
  const { draft, revision } = context;
  const language = draft.languageOf();
  const urlOf = (citation: Citation): string | null => {
    if (citation.kind === "provision") {
      const entry = entryOf(context, citation, language);
      return entry ? articleLink(entry) : null;
    }
    const ruling = revision?.library.ruling(citation.ruling, citation.date);
    return ruling ? rulingLink(ruling, language) : lookUpLink(citation, language);
  };
  const targetOf = remembering(context, `links ${language}`, (citation) => {
    const url = urlOf(citation);
    return url && { url, host: new URL(url).hostname };
  });
  const links = yield* mapInSteps(draft.citations.slice(0, most), (span) => {
    const target = targetOf(span);
    return target ? { span, url: target.url, host: target.host } : undefined;
  });
  return links.filter((link) => link !== undefined);
}

/** An edit leaves nearly all citations as they were. In a ruling they mean the law of its day, so nothing is shared with it. */
function remembering<T>(
  { draft, revision }: Context,
  name: string,
  compute: (citation: Citation) => T,
): (citation: Citation) => T {
  const fresh = (): Map<string, T> => new Map();
  const known = (!draft.about && revision?.library.derived(`${name} ${draft.day}`, fresh)) || fresh();
  if (known.size > 2 * draft.citations.length + SPARE_REMEMBERED) known.clear();
  return (citation) => {
    const rest =
      citation.kind === "ruling" ? citation.date : `${citation.provision.sr} ${citation.alternative?.article}`;
    const key = `${citation.canonical} ${rest}`;
    if (!known.has(key)) known.set(key, compute(citation));
    return known.get(key) as T;
  };
}

function described(context: Context, citation: Citation, language: Language): Description {
  const { draft, revision, say } = context;
  if (citation.kind === "provision") {
    const entry = entryOf(context, citation, language);
    const detail = entry?.repealed ? say.repealed : (entry && titlesOf(entry).at(-1)) || "";
    const provision = revision?.library.on(draft.day).resolve(citation) ?? citation.provision;
    return { name: formatProvision(provision, language, draft.acts), detail: openingOf(detail) };
  }
  const ruling = revision?.library.ruling(citation.ruling, citation.date);
  const name = formatRulingKey(citation.canonical, language);
  // Some editors show no detail, and the mark must not be lost.
  const marked = isInvented(citation.ruling) ? name + SEPARATOR + say.invented : name;
  return { name: marked, detail: ruling ? subjectOf(regesteOf(ruling, language)) : "" };
}

/** The keywords of a Regeste's heading, which stand behind its list of articles. */
function subjectOf(regeste: string): string {
  const parts = regeste.split("\n", 1)[0].split(/; /);
  const first = parts.findIndex((part) => !/\d/.test(part));
  return openingOf(parts.slice(Math.max(first, 0)).join("; "));
}

function entryOf(context: Context, citation: ProvisionCitation, language: Language): Entry | undefined {
  const library = context.revision?.library.on(context.draft.day);
  if (!library) return undefined;
  const { law, provision } = meaningOf(context, library, citation);
  if (law !== "current" || provision.sr === null || provision.version === "draft") return undefined;
  return contentsOf(library, provision.sr, language).entries.get(entryKey(provision.article, provision.part));
}

function nested(sections: Section[]): OutlineItem[] {
  const top: OutlineItem[] = [];
  const open: { depth: number; item: OutlineItem }[] = [];
  for (const section of sections) {
    const { name, detail, depth, start, end } = section;
    if (!name) continue;
    const item: OutlineItem = {
      kind: "section",
      name,
      detail,
      span: { start, end },
      head: headOf(section),
      children: [],
    };
    while ((open.at(-1)?.depth ?? -1) >= depth) open.pop();
    (open.at(-1)?.item.children ?? top).push(item);
    for (const parent of open) parent.item.span.end = end;
    open.push({ depth, item });
  }
  return top;
}
