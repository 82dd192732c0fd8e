import { ACT_ROWS, SHORT_STYLE_ACTS } from "../../law/act-names";

/** Short abbreviations of seldom cited acts are left out: `WAG` and `GWG` are cantonal, unlike `WaG` and `GwG`. */
const SPELLINGS: ReadonlyMap<string, string> = new Map(
  ACT_ROWS.toReversed().flatMap(([, ...names]) =>
    names
      .map((name) => name.replace(/\.$/, ""))
      .filter(({ length }) => length > (SHORT_STYLE_ACTS.has(names[0]) ? 2 : 3))
      .map((name) => [name.toLowerCase(), name] as const),
  ),
);

/** The abbreviation of a much cited act that differs from this word only by its capitals. */
export function properSpelling(word: string): string | undefined {
  const spelling = SPELLINGS.get(word.toLowerCase());
  // Without a second capital, what can be pronounced may be a word: "Lei", "laine".
  const isAbbreviated = /^.+\p{Lu}/u.test(word) || /^(?:[^aeiouy]+o?|[^aeiou]*[aeiou][^aeiou]+g)$/i.test(word);
  return isAbbreviated ? spelling : undefined;
}
