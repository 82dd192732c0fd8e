import { CANTONS, cantonNamed } from "../../law/cantons";
import { isCapitalised, type Read, type Tokens } from "../../text/tokens";
import { readCantonName } from "../cantonal/place";
import { OF_THE } from "../vocabulary";
import { type ActReference, cantonalAct, looksAbbreviated } from "./references";

/** No canton has acts of these names, so `AG` behind one is a company. */
const ONLY_FEDERAL = /^(?:OR|CO|ZGB|CC|BV|StGB|CP|BGG|LTF|SchKG|LP|LEF|EMRK|CEDH|CEDU|FusG)$/;

/** `StPO/AG`, `LPA-VD`, `KV BE`, `ZH-StG`, `EG ZGB/ZH`, `Zürcher StG`, `Cst. vaudoise`. */
export function readCantonal(tokens: Tokens, index: number): Read<ActReference> | undefined {
  const first = tokens.text(index);
  const leading = CANTONS.has(first) && tokens.isGlued(index + 1, "-") ? first : cantonNamed(first);
  if (leading) {
    const nameAt = tokens.skip(tokens.skip(index + 1, "-"), ".");
    const name = tokens.text(nameAt);
    if (looksAbbreviated(name)) return { value: cantonalAct(name, leading), next: nameAt + 1 };
  }
  if (tokens.at(index).kind !== "word") return undefined;

  let end = index + 1;
  if (/^(?:EG|EV|VO)$/.test(first)) {
    const introduced = tokens.skip(OF_THE.skip(tokens, end), "-");
    if (looksAbbreviated(tokens.text(introduced)) && !CANTONS.has(tokens.text(introduced))) end = introduced + 1;
  }
  const name = end === index + 1 ? first : `${first} ${tokens.text(end - 1)}`;
  if (/^.?(?:Cst|Cost)$/.test(first) && tokens.isGlued(end, ".")) end++;

  const joined = (tokens.text(end) === "/" || tokens.isGlued(end, "-")) && CANTONS.has(tokens.text(end + 1));
  if (joined && (isCapitalised(first) || looksAbbreviated(first))) {
    return { value: cantonalAct(name, tokens.text(end + 1)), next: end + 2 };
  }
  if (!looksAbbreviated(first) || ONLY_FEDERAL.test(name)) return undefined;
  const bracketed = tokens.text(end) === "(" && CANTONS.has(tokens.text(end + 1)) && tokens.text(end + 2) === ")";
  if (bracketed) return { value: cantonalAct(name, tokens.text(end + 1)), next: end + 3 };
  const canton = CANTONS.has(tokens.text(end))
    ? { value: tokens.text(end), next: end + 1 }
    : readCantonName(tokens, end);
  return canton && { value: cantonalAct(name, canton.value), next: canton.next };
}
