import { oneLine } from "../draft/escape";
import { hostLabel } from "./host-label";
import type { Choice } from "./insert/choice";

/** Every string is text as the user is to read it; only a renderer makes markup. */
export type Inline =
  string | { kind: "strong" | "aside"; text: string } | { kind: "link"; text: string; url: string } | Action;

/** What only some editors can do from a hover. */
export type Action =
  | { kind: "compare"; text: string }
  | { kind: "insert"; text: string; choice: Choice }
  | { kind: "open"; text: string; passage?: Choice["passage"] };

/** Makes the action that opens the library's text at an Erwägung, or else at what is cited. */
export type Opener = (passage?: Choice["passage"]) => Action;

export type Line = Inline[];
export type Block = Line[] | "rule";

/** What a hover says. */
export type Card = Block[];

export const SEPARATOR = " · ";

export const strong = (text: string): Inline => ({ kind: "strong", text });
export const aside = (text: string): Inline => ({ kind: "aside", text });
export const link = (text: string, url: string | null): Inline | null => (url ? { kind: "link", text, url } : null);
export const hostLink = (url: string | null): Inline | null => (url ? link(hostLabel(url), url) : null);

/** A line of those facts that are known. */
export function facts(...items: (Inline | null | undefined | false)[]): Line {
  const known = items.filter((item): item is Inline => Boolean(item));
  return known.flatMap((item, index) => (index === 0 ? [item] : [SEPARATOR, item]));
}

export function plainText(card: Card): string {
  const inline = (item: Inline): string => {
    if (typeof item === "string") return oneLine(item);
    return item.kind === "link" ? item.url : oneLine(item.text);
  };
  return card
    .filter((block) => block !== "rule")
    .map((lines) => lines.map((line) => line.map(inline).join("")).join("\n"))
    .join("\n\n");
}
