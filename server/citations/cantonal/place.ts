// The words that make an act a canton's.
import { cantonNamed } from "../../law/cantons";
import { Phrases } from "../../text/phrases";
import { isCapitalised, type Read, type Tokens } from "../../text/tokens";

/** `canton` is left out for "kantonal", which means the text's own. */
export type Place = Read<{ canton?: string }>;

const OF_THE_CANTON = Phrases.set(
  `des Kantons | des Kt. | Kt. | für den Kanton | du canton de | du canton du | du canton des | du canton d' |
  de la République et canton de | de la République et canton du | del Cantone | del Canton | del Cantone dei`,
);
const CANTONAL = Phrases.set("kantonalen | kantonales | kant. | cantonale | cantonal | cant.");
const COMPOUND = Phrases.of(
  ["Basel-Stadt | Bâle-Ville | Basilea Città | basel-städtischen | basel-städtisches | Basel-Städtischen", "BS"],
  ["Basel-Landschaft | Basel-Land | Bâle-Campagne | Basilea Campagna | basel-landschaftlichen", "BL"],
  ["Appenzell Ausserrhoden | Appenzell A.Rh. | Appenzell Rhodes-Extérieures", "AR"],
  ["Appenzell Innerrhoden | Appenzell I.Rh. | Appenzell Rhodes-Intérieures", "AI"],
  ["St. Gallen | St. Galler | st. gallischen | st.-gallischen | Saint-Gall | St-Gall | San Gallo", "SG"],
);

/** A canton's name or adjective, also one of several words. */
export function readCanton(tokens: Tokens, index: number): Read<string> | undefined {
  const canton = cantonNamed(tokens.text(index));
  return COMPOUND.read(tokens, index) ?? (canton ? { value: canton, next: index + 1 } : undefined);
}

/** Behind an act: `des Kantons Bern`, `vaudoise`. */
export function readCantonName(tokens: Tokens, start: number): Read<string> | undefined {
  const index = OF_THE_CANTON.skip(tokens, start);
  // Without "of the canton" only an adjective belongs to the act: in "Art. 9 StPO Bern zuständig", Bern does not.
  return index > start || !isCapitalised(tokens.text(index)) ? readCanton(tokens, index) : undefined;
}

/** `des kantonalen …`, `des Zürcher …`. */
export function readPlaceBefore(tokens: Tokens, index: number): Place | undefined {
  return placeOf(readCanton(tokens, index), tokens, index);
}

export function readPlaceBehind(tokens: Tokens, index: number): Place | undefined {
  return placeOf(readCantonName(tokens, index), tokens, index);
}

function placeOf(named: Read<string> | undefined, tokens: Tokens, index: number): Place | undefined {
  if (named) return { value: { canton: named.value }, next: named.next };
  const next = CANTONAL.skip(tokens, index);
  return next > index ? { value: {}, next } : undefined;
}
