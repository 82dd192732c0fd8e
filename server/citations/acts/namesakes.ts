import type { Read, Tokens } from "../../text/tokens";
import { LANGUAGES, type Language } from "../../text/types";
import { detectLanguage } from "../language";
import type { Act } from "./table";

const LANGUAGE_WINDOW = 150;
const STEM_LENGTH = 8;

/** Abbreviations of seldom cited federal acts that in a brief mostly stand for something else. */
const COMMONLY_OTHER: ReadonlySet<string> = new Set(
  [
    // Cantonal acts on procedure, courts, communes, building, staff, schools, taxes, welfare and health.
    `ABV AO BBV BSG BauG BauV EG FAG FHG FHV GG GKV GOG GSG GV GVG GVV GesG ISG KGSG KRG KSG KV MSG MSV PG PV PolG
    PRG SG SHG SV StV TG VGV VPG VRG VRP VRPG VSG VSV WBV WFG`,
    `LAC LAF LAJ LATC LC LCAP LCI LCMP LCom LCo LEH LEO LFA LI LIC LIPP LOC LOG LOJ LOP LPAC LPJA LPol LPS LREC LRou LSC LSP LT
    LVPC OGE RCE RDE RE RI`,
    // Contracts, standards and foreign law.
    "ABGB AGB AVB AVO BGB CA CCT CG CGA GAV HGB OP OS SIA VO VV",
  ].flatMap((list) => list.split(/\s+/)),
);

const KIND_OF_ACT =
  /^(?:bundes|eidgen|schweiz|verordnung|reglement|règlement|regolamento|ordonnance|ordinanza|fédéral|federal|confédér|confeder|concern|betreffend|relati|\p{L}+(?:ember|embre)$)/iu;

/** The federal collection reprints them, but they are cited with their canton: a bare `KV` is not Bern's. */
export function isCantonalConstitution(sr: string): boolean {
  return sr.startsWith("131.2");
}

export function isCommonlyOther(abbreviation: string): boolean {
  return COMMONLY_OTHER.has(abbreviation);
}

/** If an abbreviation commonly means something else: the act's number, or the longest word of its subject. */
export function subjectOf(abbreviation: string, sr: string, title: string): RegExp | undefined {
  return isCommonlyOther(abbreviation) ? subjectPattern(sr, subjectWord(title)) : undefined;
}

/** Without its ending. */
export function subjectWord(title: string): string | undefined {
  const words = (title.match(/\p{L}{6,}/gu) ?? []).filter((word) => !KIND_OF_ACT.test(word));
  const [longest] = words.sort((a, b) => b.length - a.length);
  return longest?.slice(0, Math.max(STEM_LENGTH, longest.length - 2));
}

export function subjectPattern(sr: string, word: string | undefined): RegExp {
  return new RegExp(`\\b(?:SR|RS)\\s${sr.replaceAll(".", "\\.")}(?!\\.?\\d)${word ? `|${word}` : ""}`, "iu");
}

/** Chooses among the acts that share an abbreviation. One serves one text, as it remembers what that text is about. */
export class Namesakes {
  /** The answers given since this was last replaced. */
  asked = new Map<RegExp, boolean>();
  private readonly shown = new Map<RegExp, boolean>();

  constructor(private readonly text: string) {}

  shows(subject: RegExp): boolean {
    const isShown = this.shown.get(subject) ?? subject.test(this.text);
    this.shown.set(subject, isShown);
    this.asked.set(subject, isShown);
    return isShown;
  }

  /** A usual act goes before any other, and then the language decides: `AIMP` is one act in French, another in Italian. */
  choose({ value: acts, next }: Read<readonly Act[]>, tokens: Tokens, index: number, written: string): Act | undefined {
    const usual = acts.filter((act) => act.usual);
    if (usual.length === 1) return usual[0];
    const { start, text } = tokens.at(index);
    const around = tokens.source.slice(Math.max(0, start - LANGUAGE_WINDOW), start + LANGUAGE_WINDOW);
    const language = detectLanguage(around);
    if (usual.length > 1) return usual.find((act) => text.endsWith(act.abbreviations[language] ?? " ")) ?? usual[0];

    const possible = acts.filter((act) => {
      const subject = next === index + 1 && act.subjects?.get(written);
      return !subject || this.shows(subject);
    });
    const calledSo = (wanted: Language): Act | undefined =>
      possible.find((act) => act.abbreviations[wanted]?.startsWith(written));
    // In French, what is a rare federal act's abbreviation only in Italian is a canton's. A tie rules nothing out.
    const beside = around.replace(tokens.slice(index, next), "");
    const spoken = LANGUAGES.filter((each) => detectLanguage(beside, each) === each);
    return [...spoken, "de" as const].map(calledSo).find(Boolean);
  }
}
