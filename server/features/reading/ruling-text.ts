import { formatRulingKey } from "../../citations/format";
import { oneLine } from "../../draft/escape";
import { headOf, type LawText, Page, type Place, type Section, TOP } from "../../draft/law-text";
import { courtName, isSupremeKey } from "../../law/courts/keys";
import { isWithin } from "../../law/numbering";
import { docketsOf } from "../../law/ruling-id";
import type { Library } from "../../library/library";
import { citationOf } from "../../library/read/cited";
import { regesteOf } from "../../library/read/regeste";
import type { Passage, Ruling } from "../../library/types";
import { shortDate } from "../../messages/features/cards";
import { shorten } from "../../text/shorten";
import type { Span } from "../../text/types";
import { reportedIn } from "../../voices/voices";
import { SEPARATOR } from "../card";
import type { Context } from "../context";
import { rulingLink } from "../links";
import { captionOf, onPage } from "./reported";

const OPENING_LENGTH = 80;

export type Reader = Pick<Context, "language" | "say">;

export interface RulingText extends LawText {
  considerations: { passage: Passage; section: Section }[];
}

/** Each Erwägung stands under its full citation, which the reader can copy, hover, and ask for its references. */
export function rulingText(library: Library, ruling: Ruling, { language, say }: Reader): RulingText {
  const { bge, docket, date, invented } = ruling;
  const key = formatRulingKey(ruling.key, language);
  const page = new Page();
  page.paragraph(
    [
      key,
      !isSupremeKey(ruling.key) && courtName(ruling.key, ruling.court, language),
      (bge ? docketsOf(ruling) : ruling.joined).join(", "),
      date && shortDate(date),
    ]
      .filter(Boolean)
      .join(SEPARATOR),
  );
  page.paragraph(
    invented && say.inventedRuling,
    `${say.copy} ${say.onlyReasons}`,
    ruling.excerptOnly && say.onlyPrinted,
    rulingLink(ruling, language),
  );
  const regeste = regesteOf(ruling, language);
  if (regeste) page.section(say.regeste, { name: say.regeste, detail: "", depth: 0 }, regeste.split(/\n\s*\n/));

  const passages = library.considerations(ruling);
  const reported: Span[] = [];
  const considerations = passages.map((passage) => {
    const { number, text } = passage;
    const entry = {
      name: number ? formatRulingKey(` E. ${number}`, language).trim() : key,
      detail: openingOf(text),
      depth: passages.filter((other) => other !== passage && other.number && isWithin(number, other.number)).length,
    };
    const views = reportedIn(library, passage);
    if (views.length > 0) page.caption(captionOf(passage, views, say));
    const section = page.section(citationOf(passage, language, true), entry, text.split("\n"));
    reported.push(...onPage(page, section, passage, views));
    return { passage, section };
  });
  return {
    name: invented ? `${key} (${say.invented})` : key,
    text: page.text,
    about: { subject: { kind: "ruling", bge, docket, date }, language, sections: page.sections, reported },
    considerations,
  };
}

/** A ruling at one of its Erwägungen, or at its top. */
export function placeInRuling(library: Library, ruling: Ruling, passage: Passage | undefined, reader: Reader): Place {
  const law = rulingText(library, ruling, reader);
  const section = law.considerations.find((each) => each.passage.id === passage?.id)?.section;
  return { law, span: section ? headOf(section) : TOP };
}

export function openingOf(text: string): string {
  return shorten(oneLine(text.slice(0, 2 * OPENING_LENGTH)).trim(), OPENING_LENGTH);
}
