// A cantonal act whose name does not carry its canton: `GOG`, `des Gerichtsorganisationsgesetzes (GOG, SG 154.100)`.
import { MOSTLY_CANTONAL } from "../../law/act-names";
import { CANTONS } from "../../law/cantons";
import { COLLECTIONS, collectedAs } from "../../law/collections";
import { cantonalSr } from "../../law/jurisdiction";
import type { Provision } from "../../law/types";
import { isCapitalised, type Read, type Tokens } from "../../text/tokens";
import { readCantonal } from "../acts/cantonal";
import type { Definition } from "../acts/definitions";
import { bracketsBehindTitle } from "../acts/long-titles";
import { looksAbbreviated, splitCanton, splitVersion } from "../acts/references";
import type { ActTable } from "../acts/table";
import { readDate } from "../dates";
import type { CantonalAct } from "./acts";
import { type Label, readLabel } from "./label";
import { cantonOf, readCollected } from "./number";
import { type Place, readPlaceBefore, readPlaceBehind } from "./place";

export interface Setting {
  table: ActTable;
  marker: Provision["marker"];
  /** Whether the text would mean a federal act by this abbreviation. */
  isFederal(abbreviation: string): boolean;
}

/** How the text names the act. */
interface Naming {
  abbreviation?: string;
  /** The act of that title. */
  titled?: CantonalAct;
  label?: Label;
  /** Set where the text says that the act is cantonal. */
  place?: Place["value"];
  /** A federal number follows, which behind a `§` is a slip. */
  hasSr?: boolean;
  next: number;
}

const CONSTITUTION = /^(?:Verfassung|Constitution|Costituzione|Cst|Cost)$/;
const FEDERAL_TITLE = /^(?:\p{L}+ ){0,2}(?:Bundes|eidg|f[ée]d[ée]ral|deutsch|österreich|liechtenstein)/iu;
/** What follows a known title where it is only the start of another: `Gebührenverordnung des Obergerichts`. */
const TITLE_GOES_ON = /^(?:de[sr]|über|betreffend|zu[mr]|für|sur|d[eu]|sull?a?|dell?a?) (?:\p{Ll}+ )?\p{Lu}/u;
const SHAPED_LIKE_AN_ACT = /^\p{L}{2,}(?:G|V|VO|O|D|R)$/u;
/** Foreign acts and private rules, which have sections too. */
const NOT_CANTONAL: ReadonlySet<string> = new Set(
  `AktG AO ArbGG ArbZG AufenthG AVG AVO BauNVO BDSG BetrVG BeurkG BNotO BRAO BUrlG BVerfGG BZRG DSGVO EGZPO EheG ErbStG
  EStG FamFG GAV GBO GenG GewO GewStG GmbHG GVG IfSG InsO JGG KSchG KStG KWG LFGB MarkenG MRG NAV OWiG PGR ProdHaftG
  PSG RVG StVG StVO StVZO TKG TMG TzBfG UmwG UrhG UStG VersAusglG VwGO VwVfG WEG WpHG ZVG`.split(/\s+/),
);

/** `names` holds the abbreviation that it defines, if any. */
export function readOwnAct(tokens: Tokens, start: number, setting: Setting): Read<Definition> | undefined {
  const before = readPlaceBefore(tokens, start);
  const index = before?.next ?? start;
  const canton = before?.value.canton ?? setting.table.canton;
  const naming = readName(tokens, index, canton, setting.table) ?? readTitle(tokens, index, canton, setting.table);
  const value = naming && meant({ ...naming, place: naming.place ?? before?.value }, setting);
  return value && { value, next: naming.next };
}

function readName(tokens: Tokens, index: number, canton: string | undefined, table: ActTable): Naming | undefined {
  const word = tokens.text(index);
  if (CONSTITUTION.test(word) || word === "Kantonsverfassung") {
    const end = word.length <= 4 && tokens.isGlued(index + 1, ".") ? index + 2 : index + 1;
    const place = readPlaceBehind(tokens, end);
    const isCantonal = place || word === "Kantonsverfassung" || (index > 0 && readPlaceBefore(tokens, index - 1));
    if (!isCantonal || tokens.text(end) === "/" || tokens.isGlued(end, "-")) return undefined;
    return withLabel(tokens, { abbreviation: "KV", place: place?.value ?? {}, next: place?.next ?? end });
  }
  const bracket = /^[([]$/.test(word) ? readLabel(tokens, index) : undefined;
  if (bracket?.value.collected) return { label: bracket.value, next: bracket.next };
  const numbered = readCollected(tokens, index);
  if (numbered) {
    const isNamed =
      tokens.isGlued(numbered.next, "/") && numbered.value.cantons.includes(tokens.text(numbered.next + 1));
    const cantons = isNamed ? [tokens.text(numbered.next + 1)] : numbered.value.cantons;
    return { label: { collected: { ...numbered.value, cantons } }, next: numbered.next + (isNamed ? 2 : 0) };
  }
  const acts = canton === undefined ? undefined : table.ofCanton(canton);
  const split = splitVersion(word);
  const whole = acts?.readAbbreviation(tokens, index);
  const known = whole ?? (split && acts?.readAbbreviation(tokens, index, split.rest));
  const written = known ? `${whole ? "" : word.slice(0, -(split?.rest.length ?? 0))}${known.value.written}` : word;
  if (!looksAbbreviated(written)) return undefined;
  const naming = withLabel(tokens, { abbreviation: written, next: known?.next ?? index + 1 });
  if (naming.label?.collected) return naming;
  // A label without a number is just another bracket here.
  const next = known?.next ?? index + 1;
  const isJoined = tokens.at(next).glued && /^[/-]$/.test(tokens.text(next)) && tokens.at(next + 1).glued;
  const place = readPlaceBehind(tokens, next);
  if (isJoined || (!place && readCantonal(tokens, index))) return undefined;
  return { abbreviation: written, place: place?.value, hasSr: naming.hasSr, next: place?.next ?? next };
}

function readTitle(tokens: Tokens, index: number, canton: string | undefined, table: ActTable): Naming | undefined {
  if (tokens.at(index).kind !== "word" || FEDERAL_TITLE.test(tokens.slice(index, index + 3))) return undefined;
  const titleIn = (each?: string) => (each === undefined ? undefined : table.ofCanton(each).readTitle(tokens, index));
  let place: Place | undefined;
  for (let at = index + 1; at < index + 14 && !place && !/^(?:[,;:([)\]§]|Art|art|)$/.test(tokens.text(at)); at++) {
    const isCode = CANTONS.has(tokens.text(at)) && !tokens.at(at).glued && !readCollected(tokens, at);
    const found = isCode ? { value: { canton: tokens.text(at) }, next: at + 1 } : readPlaceBehind(tokens, at);
    const isBehindTitle = at === index + 1 || titleIn(found?.value.canton)?.next === at || titleIn(canton)?.next === at;
    if (found && isBehindTitle) place = found;
  }
  // In "loi vaudoise sur …" the place stands inside the title, and only a label tells the act.
  const title = titleIn(place?.value.canton ?? canton);
  const end = title && place ? (readDate(tokens, place.next)?.next ?? Math.max(place.next, title.next)) : title?.next;
  const isJoined = end !== undefined && tokens.at(end).glued && /^[/-]$/.test(tokens.text(end));
  if (title && end && !isJoined && !goesOn(tokens, end)) {
    // "Steuergesetz (ZH)" is not her canton's.
    const behind = tokens.skip(end, "(");
    if (CANTONS.has(tokens.text(behind)) && !readCollected(tokens, behind)) return undefined;
    return withLabel(tokens, { titled: title.value, place: place?.value, next: end });
  }
  for (const at of [...bracketsBehindTitle(tokens, index), ...(isCapitalised(tokens.text(index)) ? [index + 1] : [])]) {
    const label = readLabel(tokens, at);
    if (label === null) return undefined;
    if (!label || (at === index + 1 && !/gesetz|ordnung|reglement|dekret/i.test(tokens.text(index)))) continue;
    const known = titleIn(label.value.collected?.cantons[0]);
    const titled = known?.next === at ? known.value : undefined;
    return { titled, label: label.value, place: place?.value ?? placeWithin(tokens, index, at), next: label.next };
  }
  return undefined;
}

function goesOn(tokens: Tokens, index: number): boolean {
  const isNumbered = (): boolean => !readLabel(tokens, index) && !!readLabel(tokens, index + 1)?.value.collected;
  return (
    TITLE_GOES_ON.test(tokens.slice(index, index + 3)) || (/^\p{Lu}\p{Ll}{3}/u.test(tokens.text(index)) && isNumbered())
  );
}

function placeWithin(tokens: Tokens, start: number, end: number): Place["value"] | undefined {
  for (let at = start; at < end; at++) {
    const place = readPlaceBehind(tokens, at)?.value;
    if (place?.canton) return place;
  }
  return undefined;
}

function withLabel(tokens: Tokens, naming: Naming): Naming {
  const label = readLabel(tokens, readDate(tokens, naming.next)?.next ?? naming.next);
  return label ? { ...naming, label: label.value, next: label.next } : { ...naming, hasSr: label === null };
}

function meant({ abbreviation, titled, label, place, hasSr }: Naming, setting: Setting): Definition | undefined {
  const { table, marker, isFederal } = setting;
  const { stem, canton: suffix } = splitCanton(label?.abbreviation ?? "");
  const name = stem || abbreviation;
  const collected = label?.collected;
  const named = suffix ?? (collected && cantonOf(collected, name, table)) ?? place?.canton;
  const canton = collected ? named : (named ?? table.canton);
  if (!canton || (hasSr && marker === "Art.")) return undefined;

  const acts = table.ofCanton(canton);
  const number = collected?.number;
  const ofTitle = titled?.sr.startsWith(canton) ? titled : undefined;
  const unnamed = number ? (acts.withNumber(number) ?? ofTitle) : ofTitle;
  const byNumber = number && `${collectedAs(cantonalSr(canton, number), "de")}/${canton}`;
  const reference = name
    ? acts.reference(name, number)
    : unnamed
      ? { act: unnamed.name, sr: unnamed.sr }
      : byNumber && { act: byNumber, sr: cantonalSr(canton, number) };
  if (!reference) return undefined;
  const act = { ...reference, sr: reference.sr ?? (ofTitle && (!number || ofTitle === unnamed) ? ofTitle.sr : null) };
  const names = label?.abbreviation ? [label.abbreviation] : collected && abbreviation ? [abbreviation] : [];
  if (named) return { names, act };

  const known = act.sr === null ? undefined : acts.withNumber(act.sr.slice(3));
  const fits = (known ?? COLLECTIONS[canton]).markers.includes(marker);
  const bare = act.act.slice(0, -3);
  if (!place) {
    const isKnown = known || acts.called(bare);
    const isPlausible =
      marker === "§"
        ? isKnown || (fits && SHAPED_LIKE_AN_ACT.test(bare) && !NOT_CANTONAL.has(bare) && !isFederal(bare))
        : isKnown && !(name && isFederal(bare)) && (fits || (/^..+G$/.test(bare) && !MOSTLY_CANTONAL.has(bare)));
    if (!isPlausible) return undefined;
  }
  return { names, act: table.cantonIs === "inferred" || !fits ? { ...act, cantonInferred: true } : act };
}
