import { formatRulingKey } from "../../citations/format";
import type { Garbled, RulingCitation } from "../../law/types";
import { volumeOfYear } from "../../law/years";
import { EXISTENCE, type Flaw } from "../../messages/checks/existence";
import { SAY } from "../../messages/checks/findings";
import type { Finding, Fix } from "../finding";
import { slipsOf } from "../fit";
import { asGuesses } from "../guess";
import { found, type Occurrence } from "../occurrence";
import { likeliest, rulingsCitedIn, subjectOf } from "../rulings/intended";
import { firstPagesOf, keyOf, newestVolume, partsOf, type Reference, referenceOf } from "../rulings/series";
import { intendedDockets, withName } from "./intended-dockets";

type WrittenBge = Extract<Garbled, { volume: string }>;

/** She may have left these out on purpose, having given them before. */
const OMISSIONS: readonly Flaw[] = ["noPage", "noYear"];

/** Whether a ruling's name is written as the Court writes it. */
export function checkSpelling(occurrence: Occurrence<RulingCitation>): Finding[] {
  const { misspelt, garbled, ruling } = occurrence.citation;
  if (misspelt === undefined) return [];
  const say = EXISTENCE[occurrence.locale];
  const written = misspelt.replace(/\s+/g, " ");
  if (!garbled) {
    const fixes = withKey(occurrence, ruling);
    const message = say.readAs(written, formatRulingKey(ruling, occurrence.language));
    return [found(occurrence, "ruling-malformed", "info", message, { fixes })];
  }
  const flaw = flawOf(garbled);
  const fixes = "volume" in garbled ? intendedBge(occurrence, garbled) : intendedDockets(occurrence, garbled);
  const names = fixes.map(({ label }) => label.split(" (")[0]).join(", ");
  const message = [say.malformed(written), say.flaws[flaw], names && SAY[occurrence.locale].perhapsMeant(names)];
  const severity = OMISSIONS.includes(flaw) ? "warning" : "error";
  return [found(occurrence, "ruling-malformed", severity, message.join(" ").trim(), { fixes })];
}

function flawOf(garbled: Garbled): Flaw {
  if ("volume" in garbled) {
    const { volume, part, page } = garbled;
    if (!page) return "noPage";
    if (!part) return "noPart";
    return volume && !/^(?:I[ab]?|II|III|IV|V)$/.test(part) ? "part" : "order";
  }
  if (!/^\d\d?[A-Z]$/.test(garbled.division)) return "division";
  return garbled.year ? "year" : garbled.number.length > 4 ? "docket" : "noYear";
}

function intendedBge(occurrence: Occurrence<RulingCitation>, written: WrittenBge): Fix[] {
  return candidatesOf(occurrence, written).flatMap((reference) =>
    asGuesses(occurrence, withKey(occurrence, keyOf(reference)), subjectOf(occurrence, reference)),
  );
}

/** The rulings of the series that have what is legible of the name. */
function candidatesOf(occurrence: Occurrence<RulingCitation>, written: WrittenBge): Reference[] {
  const { library, draft, citation } = occurrence;
  const [volume, page] = [Number(written.volume), Number(written.page)];
  const isListed = (each: Reference): boolean => firstPagesOf(library, each.volume, each.part).includes(each.page);
  const partsIn = (each: number): string[] => (partsOf(each).includes(written.part) ? [written.part] : partsOf(each));
  const inDraft = [...rulingsCitedIn(draft.citations)].flatMap((key) => referenceOf(key) ?? []);
  if (!written.volume) return inDraft.filter((each) => each.part === written.part && each.page === page).slice(0, 1);
  if (!written.page) {
    const { page: inner } = citation;
    const own = inDraft.filter((each) => each.volume === volume && partsIn(volume).includes(each.part));
    const first = firstPagesOf(library, volume, written.part).findLast((each) => each <= (inner ?? 0));
    return first === undefined ? own.slice(0, 1) : [{ volume, part: written.part, page: first }];
  }
  const volumes = volume <= newestVolume(library) ? [volume] : [volumeOfYear(volume), ...slipsOf(written.volume)];
  const pages = page < 1000 ? [page] : slipsOf(written.page).filter((each) => each < 1000);
  const all = volumes
    .filter((each) => each > 0 && each <= newestVolume(library))
    .flatMap((each) => partsIn(each).flatMap((part) => pages.map((page) => ({ volume: each, part, page }))))
    .filter(isListed);
  // `BGE 131 1476` is `BGE 131 I 476`, and `IIII` or `3` is rather III than V.
  const glued = { volume, part: "I", page: Number(written.page.slice(1)) };
  if (!written.part && /^1\d{3}$/.test(written.page) && isListed(glued)) return [glued];
  const meant = { "1": "I", "1a": "Ia", "1b": "Ib", "2": "II", "11": "II", "3": "III", "111": "III", IIII: "III" };
  const near = all.filter(({ part }) => part === { ...meant, "4": "IV", "1V": "IV", "5": "V" }[written.part]);
  return likeliest(occurrence, near.length > 0 ? near : all);
}

/** The series keeps the language in which she wrote it, and stays away in a chain. */
function withKey(occurrence: Occurrence<RulingCitation>, key: string): Fix[] {
  const { misspelt = "" } = occurrence.citation;
  const language = /^[ABDG]\p{L}/u.test(misspelt) && ({ A: "fr", D: "it" } as const)[misspelt[0] as "A" | "D"];
  const name = formatRulingKey(key, language || "de");
  const fixes = withName(occurrence, language === false ? key.replace(/^BGE /, "") : name);
  return fixes.map((fix) => ({ ...fix, label: language === false ? formatRulingKey(key, occurrence.language) : name }));
}
