import { checkDraft, checkText } from "../../../server/checks/check";
import type { Finding } from "../../../server/checks/finding";
import { findCitations } from "../../../server/citations/find";
import { formatRulingKey } from "../../../server/citations/format";
import { escapeText } from "../../../server/draft/escape";
import { ParsedDraft } from "../../../server/draft/snapshot";
import type { DraftFormat } from "../../../server/law/types";
import type { Library } from "../../../server/library/library";
import { quoted } from "../../../server/text/quotation-marks";
import type { Span } from "../../../server/text/types";
import { type Carrier, Dice, type Judgment } from "./material";
import { type Kind, kindsOf } from "./planters";

export interface Tally {
  name: string;
  code: Kind["code"];
  planted: number;
  /** Found with its code or, of right citations, left alone. */
  right: number;
  /** How many findings had a fix, and how many of their first fixes left no finding of that code. */
  fixes: number;
  mended: number;
  misses: string[];
}

const FORMATS: readonly DraftFormat[] = ["markdown", "plaintext", "latex", "typst"];
const LEADS = {
  de: "Das Bundesgericht hält fest:",
  fr: "Le Tribunal fédéral retient :",
  it: "Il Tribunale federale ritiene:",
};

function isAlarm({ severity }: Finding): boolean {
  return severity === "error" || severity === "warning";
}

/**
 * Right citations are drawn from all Erwägungen, of which many do report a party, and put into any sentence. So they
 * say nothing of the checks of whose view it is and of whether a provision fits.
 */
function faultsPlanted(finding: Finding): boolean {
  return isAlarm(finding) && finding.code !== "not-the-courts-view" && finding.code !== "provision-doubtful";
}

/** A sentence with a planted citation in brackets or in a footnote. The span is what was planted. */
export function sentenceWith(
  kind: Kind,
  carriers: Carrier[],
  dice: Dice,
  format: DraftFormat,
  note = 1,
): Span & { text: string } {
  for (;;) {
    const carrier = dice.pick(carriers);
    const planted = kind.plant(carrier.language);
    if (!planted) continue;
    const { quotation } = planted;
    const words = escapeText(
      quotation ? `${LEADS[quotation.language]} ${quoted(quotation.words, quotation.language)}` : carrier.text,
      format,
    );
    const citation = escapeText(planted.citation, format);
    const footnote = {
      markdown: `.[^${note}]\n\n[^${note}]: ${citation}.`,
      latex: `.\\footnote{${citation}.}`,
      typst: `.#footnote[${citation}.]`,
    };
    const text = words + (format !== "plaintext" && dice.between(0, 2) === 0 ? footnote[format] : ` (${citation}).`);
    return { text, start: quotation ? 0 : words.length, end: text.length };
  }
}

export function measurePlanted(library: Library, carriers: Carrier[], seed: number, each: number): Tally[] {
  const dice = new Dice(seed);
  return kindsOf(library, dice).map((kind) => {
    const tally: Tally = { name: kind.name, code: kind.code, planted: each, right: 0, fixes: 0, mended: 0, misses: [] };
    for (let count = 0; count < each; count++) {
      const format = FORMATS[count % FORMATS.length];
      const { text, start } = sentenceWith(kind, carriers, dice, format);
      const findingIn = (draft: string): Finding | undefined =>
        checkText(draft, format, library).findings.find(
          (finding) =>
            finding.start >= start &&
            (kind.code ? finding.code === kind.code && finding.severity !== "hint" : faultsPlanted(finding)),
        );
      const finding = findingIn(text);
      if ((finding !== undefined) === (kind.code !== null)) tally.right++;
      else tally.misses.push(`${format}: ${text} ${finding?.message ?? ""}`);
      if (!kind.code || !finding?.fixes[0]) continue;
      tally.fixes++;
      const fixed = text.slice(0, finding.start) + finding.fixes[0].text + text.slice(finding.end);
      if (!findingIn(fixed)) tally.mended++;
      else tally.misses.push(`not mended, ${format}: ${text} => ${fixed}`);
    }
    return tally;
  });
}

/** Mistypes one digit or the part of each BGE that a judgment cites, and looks for the true one among the fixes. */
export function measureIntended(
  library: Library,
  carriers: Carrier[],
  seed: number,
): { slips: number; first: number; offered: number } {
  const dice = new Dice(seed);
  const mistyped = (digits: string): string => {
    const at = dice.between(0, digits.length - 1);
    return String(Number(digits.slice(0, at) + dice.between(0, 9) + digits.slice(at + 1)));
  };
  const counts = { slips: 0, first: 0, offered: 0 };
  for (const { text, language, cited } of carriers) {
    const { ruling, consideration } = dice.pick(cited);
    const [, volume, part, page] = ruling.split(" ");
    const slip = dice.pick([
      [mistyped(volume), part, page],
      [volume, dice.pick(["I", "II", "III", "IV", "V"]), page],
      [volume, part, mistyped(page)],
    ]);
    const written = formatRulingKey(`BGE ${slip.join(" ")}${consideration ? ` E. ${consideration}` : ""}`, language);
    const finding = checkText(`${text} (${written}).`, "plaintext", library).findings.find(
      ({ code, start }) => start > text.length && (code === "ruling-impossible" || code === "ruling-inner-page"),
    );
    if (!finding || `BGE ${slip.join(" ")}` === ruling) continue;
    const rank = finding.fixes.findIndex((fix) =>
      findCitations(fix.text).some((each) => each.kind === "ruling" && each.ruling === ruling),
    );
    counts.slips++;
    if (rank === 0) counts.first++;
    if (rank >= 0) counts.offered++;
  }
  return counts;
}

export interface Alarms {
  citations: number;
  /** Every error and warning, with the words around it. */
  alarms: string[];
  /** The findings of every severity, by `severity code`. */
  counts: Map<string, number>;
}

/** What the checks find in texts that are taken to be right. */
export function measureAlarms(library: Library, judgments: Iterable<Judgment>, shows = isAlarm): Alarms {
  const measured: Alarms = { citations: 0, alarms: [], counts: new Map() };
  for (const { name, text, date, canton } of judgments) {
    const draft = new ParsedDraft(text, "plaintext", library.acts().inCanton(canton)).on(date);
    measured.citations += draft.citations.length;
    for (const finding of checkDraft(draft, library, { locale: "en" })) {
      const { severity, code, start, end, message } = finding;
      measured.counts.set(`${severity} ${code}`, (measured.counts.get(`${severity} ${code}`) ?? 0) + 1);
      if (!shows(finding)) continue;
      const words = `${text.slice(Math.max(0, start - 200), start)}⟦${text.slice(start, end)}⟧${text.slice(end, end + 80)}`;
      measured.alarms.push(`${code}, ${severity}, ${name} (${date}): ${message}\n    ${words.replace(/\s+/g, " ")}`);
    }
  }
  return measured;
}
