import { CANTONS } from "../../law/cantons";
import { cantonsWithSign } from "../../law/collections";
import { cantonalSr } from "../../law/jurisdiction";
import type { Read, Tokens } from "../../text/tokens";
import type { ActTable } from "../acts/table";

/** An act's place in a cantonal collection. */
export interface Collected {
  /** Several where they share the sign. */
  cantons: readonly string[];
  number: string;
}

const WITH_CANTON = /^(?:RS|SR|rs|SGS|GS|BGS|RB|RL)$/;
/** Geneva's `E 5 10`, Glarus' `III G/1`, or digits, which in Basel may follow a commune's letters. No year is one. */
const NUMBER =
  /[\s.]?(?:Nr\.\s?)?([A-M]\s\d\s\d\d(?:\.\d+)?|[IVX]{1,4}\s[A-H](?:\/\d+)+|(?:(?:Ri|Be|Ba)[EB]\s)?\d{1,3}[a-z]?(?:\.\d+)*)(?![\d/\p{L}])/uy;

/** `SG 154.100`, `SRL Nr. 40`, `RS/GE E 5 10`. */
export function readCollected(tokens: Tokens, index: number): Read<Collected> | undefined {
  const sign = tokens.text(index);
  const cantonAt = WITH_CANTON.test(sign) ? tokens.skip(tokens.skip(index + 1, "/"), "-") : undefined;
  const isNamed = cantonAt !== undefined && CANTONS.has(tokens.text(cantonAt));
  const cantons = isNamed ? [tokens.text(cantonAt)] : cantonsWithSign(sign);
  if (cantons.length === 0) return undefined;
  const start = isNamed ? cantonAt + 1 : index + 1;
  NUMBER.lastIndex = tokens.at(start - 1).end;
  const number = NUMBER.exec(tokens.source)?.[1].replace(/\s/g, " ");
  if (!number) return undefined;
  return { value: { cantons, number }, next: tokens.indexAt(NUMBER.lastIndex, start) };
}

/** Of the cantons that share a sign: the one that has such an act, else the text's own. */
export function cantonOf(
  { cantons, number }: Collected,
  name: string | undefined,
  table: ActTable,
): string | undefined {
  if (cantons.length === 1) return cantons[0];
  const having = cantons.filter(
    (each) => name && table.ofCanton(each).called(name)?.act?.sr === cantonalSr(each, number),
  );
  return having.length === 1 ? having[0] : cantons.find((each) => each === table.canton);
}
