// Two wordings of an article, as texts that any editor can open.
import { diffWordsWithSpace } from "diff";
import { formatProvision } from "../../citations/format";
import { type LawText, Page } from "../../draft/law-text";
import { swissDay } from "../../law/today";
import { changesTo, nearestChange, type Wording } from "../../library/day/history";
import { shortDate } from "../../messages/features/cards";
import { DAY } from "../../messages/features/day";
import { SEPARATOR } from "../card";
import type { Context } from "../context";
import { raised } from "../hover/provision-card";
import { whenChanged } from "./dating";

export interface Comparison {
  title: string;
  before: LawText;
  after: LawText;
  /** Both, and then their differences, for an editor that cannot set two files side by side. */
  both: LawText;
}

/** Of the article cited here: an earlier day's wording with today's, or else the two of the nearest change. */
export function comparisonAt(context: Context): Comparison | undefined {
  const { draft, offset, revision, language, locale } = context;
  const citation = draft.citationAt(offset);
  if (!revision || citation?.kind !== "provision") return undefined;
  const provision = revision.library.on(draft.day).resolve(citation);
  const changes = changesTo(revision.library, provision, language);
  const change = nearestChange(draft.day ?? swissDay(), changes);
  if (!change) return undefined;
  const { after } = changes.findLast(({ by }) => change.by <= by && by <= swissDay()) ?? change;

  const say = DAY[locale];
  const whole = { ...provision, subdivisions: [], through: undefined, following: undefined };
  const name = formatProvision(whole, language, draft.acts);
  const [first, last] = [change.before, after].map((wording) => ({
    label: say.version(shortDate(wording.version.asOf)),
    text: textOf(wording, context),
  }));
  const lawText = (fileName: string, ...parts: [head: string, text: string][]): LawText => {
    const page = new Page();
    for (const [head, text] of parts) page.section(head, { name: head, detail: "", depth: 0 }, text.split("\n"));
    page.paragraph(context.say.copy);
    const subject = { kind: "act" as const, sr: after.version.sr, isOrdinance: false };
    return { name: fileName, text: page.text, about: { subject, language, sections: page.sections } };
  };
  const alone = ({ label, text }: typeof first): LawText =>
    lawText(`${name} (${label})`, [name + SEPARATOR + label, text]);
  return {
    title: `${name}: ${first.label} ↔ ${last.label}`,
    before: alone(first),
    after: alone(last),
    both: lawText(
      name,
      [[name, whenChanged(change, locale), say.differences].join(SEPARATOR), marked(first.text, last.text)],
      [name + SEPARATOR + first.label, first.text],
      [name + SEPARATOR + last.label, last.text],
    ),
  };
}

function textOf({ article }: Wording, { locale, say }: Context): string {
  if (!article) return DAY[locale].absent;
  if (article.repealed) return say.repealed;
  const lines = article.paragraphs.map(({ number, text }) => (number ? `${raised(number)} ${text}` : text));
  // Sources differ in their spaces and hyphens.
  return lines
    .join("\n")
    .replace(/[^\S\n]+/g, " ")
    .replace(/[‐‑]/g, "-")
    .replace(/ $/gm, "");
}

/** Neighbouring changes that only a space parts become one, so that a new sentence can be read. */
function marked(before: string, after: string): string {
  let [text, removed, added] = ["", "", ""];
  const flush = (): void => {
    text += (removed.trim() && `[-${removed}-]`) + (added.trim() ? `{+${added}+}` : added);
    [removed, added] = ["", ""];
  };
  for (const part of diffWordsWithSpace(before, after)) {
    const isBetween = part.value === " " && (removed || added);
    if (part.removed || isBetween) removed += part.value;
    if (part.added || isBetween) added += part.value;
    if (part.removed || part.added || isBetween) continue;
    flush();
    text += part.value;
  }
  flush();
  return text;
}
