// The acts that a stretch of prose names without an article.

import { SHORT_STYLE_ACTS } from "../../law/act-names";
import { isCapitalised, type Read, Tokens } from "../../text/tokens";
import type { ActReader } from "./reader";
import { type ActReference, looksAbbreviated } from "./references";

/** Within the `LOOK_BACK` of all readers. */
const REACH = 195;

/** What stands before the first token. */
export function textBefore(tokens: Tokens, length = REACH): string {
  const { start } = tokens.at(0);
  return tokens.source.slice(Math.max(0, start - length), start);
}

/** Each act once, in the text's order. */
export function actsNamedIn(text: string, acts: ActReader): ActReference[] {
  const tokens = new Tokens(text.replace(/\s+/g, " "));
  const named = new Map<string, ActReference>();
  for (let index = 0; tokens.at(index).kind !== "end"; ) {
    const act = tokens.at(index).kind === "word" ? readName(tokens, index, acts) : undefined;
    if (act && !named.has(act.value.act)) named.set(act.value.act, act.value);
    index = act?.next ?? index + 1;
  }
  return [...named.values()];
}

function readName(tokens: Tokens, index: number, acts: ActReader): Read<ActReference> | undefined {
  const word = tokens.text(index);
  const title = acts.readTitle(tokens, index);
  if (title || !isCapitalised(word.replace(/^(?:a|n|rev)(?=\p{Lu})/u, ""))) return title;
  // "ZPO-Kommentar", "OR-Muster"
  const isJoined = tokens.isGlued(index + 1, "-") && /^(?!Entwurf)\p{Lu}\p{L}{2}/u.test(tokens.text(index + 2));
  const alone = isJoined && looksAbbreviated(word) ? acts.readAbbreviated(new Tokens(word), 0) : undefined;
  const act = acts.readAbbreviated(tokens, index) ?? (alone && { value: alone.value, next: index + 1 });
  // Two letters are more often a canton, a court or initials, and the LSE is the table of wages.
  return act && word !== "LSE" && (word.length > 2 || SHORT_STYLE_ACTS.has(act.value.act)) ? act : undefined;
}
