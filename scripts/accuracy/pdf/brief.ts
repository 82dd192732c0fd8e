import { findCitations } from "../../../server/citations/find";
import { detectLanguage } from "../../../server/citations/language";
import { UserError } from "../../../server/errors";
import type { Library } from "../../../server/library/library";
import type { Language } from "../../../server/text/types";
import { Dice } from "../checks/material";

/** In a text, `{…}` is a footnote and `<…>` is raised. A paragraph gets a Randziffer. */
export interface Block {
  kind: "heading" | "paragraph" | "plain" | "quotation";
  text: string;
}

export interface Brief {
  language: Language;
  runningHead: string;
  blocks: Block[];
}

/** What every typesetter has in its default font. */
const PRINTABLE = /^[A-Za-z\d .,;:!?()[\]/'’"«»%§_\-–äöüÄÖÜéèêëàâçîïìòôùûÉÀ]+$/;
const HEADINGS: Record<Language, string> = { de: "Begründung", fr: "En droit", it: "In diritto" };

/** The library's Erwägungen, with most brackets that cite made footnotes, and a wrong number in some citations. */
export function briefOf(library: Library, language: Language, length: number, seed: number): Brief {
  const dice = new Dice(seed);
  const blocks: Block[] = [];
  const { considerations } = library.info();
  for (let [written, drawn] = [0, 0]; written < length; drawn++) {
    if (drawn > 100_000) throw new UserError("The library has too few rulings to make a brief of.");
    const text = library.passage(dice.between(1, considerations))?.text.split("\n\n")[0].replace(/\s+/g, " ") ?? "";
    if (!PRINTABLE.test(text) || !/^\p{Lu}.{300,2000}\.$/u.test(text) || detectLanguage(text) !== language) continue;
    if (blocks.length % 9 === 0)
      blocks.push({ kind: "heading", text: `${"ABCDEFGH"[(blocks.length / 9) % 8]}. ${HEADINGS[language]}` });
    blocks.push({ kind: "paragraph", text: withNotes(withMistakes(text, dice), dice) });
    written += text.length;
  }
  return { language, runningHead: "Muster AG / Beispiel, 4A_999/2025", blocks };
}

function withMistakes(text: string, dice: Dice): string {
  return text.replace(/\b(Abs\.|al\.|cpv\.|E\.|consid\.) \d(?=[ .;)])/g, (whole, label) =>
    dice.between(1, 3) === 1 ? `${label} 19` : whole,
  );
}

function withNotes(text: string, dice: Dice): string {
  return text
    .replace(/ \(([^()]{20,})\)([.,;]?)/g, (whole, inner, sign) =>
      findCitations(inner).length > 0 && dice.between(1, 4) > 1 ? `${sign}{${inner.replace(/\.?$/, ".")}}` : whole,
    )
    .replace(/(?<=\d) ?(bis|ter|quater)\b(?! \d| zu)/g, "<$1>");
}
