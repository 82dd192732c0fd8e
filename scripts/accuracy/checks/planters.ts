// Makes citations that the stored records prove wrong, and right ones beside them. It uses none of the checks' code.

import type { Code } from "../../../server/checks/finding";
import { formatPinpoint, formatProvision, formatRulingKey } from "../../../server/citations/format";
import { splitSentences } from "../../../server/citations/sentences";
import { compareArticles } from "../../../server/law/numbering";
import type { Provision } from "../../../server/law/types";
import type { Library } from "../../../server/library/library";
import type { Paragraph, Passage } from "../../../server/library/types";
import type { Language } from "../../../server/text/types";
import type { Dice } from "./material";

export interface Planted {
  citation: string;
  quotation?: { words: string; language: Language };
}

export interface Kind {
  name: string;
  /** Null for a right citation, which must get no error or warning. */
  code: Code | null;
  /** Undefined where this draw does not lend itself. */
  plant(language: Language): Planted | undefined;
}

interface ArticleRow {
  sr: string;
  number: string;
  through: string | null;
  repealed: number;
  paragraphs: string;
}

const NEGATION = { de: "nicht", fr: "pas", it: "non" };

export function kindsOf(library: Library, dice: Dice): Kind[] {
  const newest = library.newestListedVolume() ?? 0;
  const ids = library.prepared<number>("SELECT id FROM passages ORDER BY id").pluck().all();
  // Only an act whose complete version is also its newest proves an absence.
  const articles = library
    .prepared<ArticleRow>(
      `SELECT sr, number, through, repealed, paragraphs FROM articles JOIN acts ON acts.id = act WHERE complete AND part = ''
       AND as_of >= (SELECT max(as_of) FROM acts AS others WHERE others.sr = acts.sr) ORDER BY articles.id`,
    )
    .all();
  const repealed = articles.filter((each) => each.repealed);

  const bge = (language: Language, volume: number, part: string, page: number): Planted => ({
    citation: formatRulingKey(`BGE ${volume} ${part} ${page} E. ${dice.between(1, 5)}`, language),
  });
  const inSeries =
    (make: (language: Language, volume: number, part: string, pages: number[]) => Planted | undefined) =>
    (language: Language) => {
      const [volume, part] = [dice.between(80, newest - 2), dice.pick(["I", "Ia", "Ib", "II", "III", "IV", "V"])];
      const { firstPages } = library.series(volume, part);
      return firstPages.length > 0 ? make(language, volume, part, firstPages) : undefined;
    };
  const inPassage = (make: (passage: Passage) => Partial<Passage> | false) => (language: Language) => {
    const passage = library.passage(dice.pick(ids)) as Passage;
    const changes = make(passage);
    return changes ? { citation: formatPinpoint({ ...passage, ...changes }, language) } : undefined;
  };
  const beyond = (passage: Passage, depth: number): Partial<Passage> | false => {
    const levels = passage.number.split(".");
    if (passage.ruling.excerptOnly || levels.length <= depth) return false;
    const parent = levels
      .slice(0, depth)
      .map((level) => `${level}.`)
      .join("");
    const own = library.considerations(passage.ruling).filter(({ number }) => number.startsWith(parent));
    const last = Math.max(...own.map(({ number }) => Number.parseInt(number.slice(parent.length), 10)));
    return { number: `${parent}${last + dice.between(1, 4)}` };
  };
  const inArticle =
    (from: ArticleRow[], make: (row: ArticleRow, paragraphs: Paragraph[]) => [string, string?, string?] | false) =>
    (language: Language) => {
      const row = dice.pick(from);
      const [act, made] = [library.acts().withSr(row.sr), make(row, JSON.parse(row.paragraphs))];
      if (!act?.usual || !made) return undefined;
      const subdivisions: Provision["subdivisions"] = made[1] ? [{ level: "Abs.", value: made[1] }] : [];
      if (made[2]) subdivisions.push({ level: "lit.", value: made[2] });
      const provision: Provision = { marker: "Art.", article: made[0], subdivisions, act: act.name, sr: act.sr };
      return { citation: formatProvision(provision, language, library.acts()) };
    };
  const isFree = (sr: string, wanted: string): boolean =>
    !articles.some(
      ({ sr: own, number, through }) =>
        own === sr && compareArticles(number, wanted) <= 0 && compareArticles(wanted, through ?? number) <= 0,
    );
  const isNumbered = (paragraphs: Paragraph[]): boolean =>
    paragraphs.length > 0 && paragraphs.every(({ number }) => number);
  const quoting = (change: (words: string[], at: number, passage: Passage) => unknown) => (): Planted | undefined => {
    const passage = library.passage(dice.pick(ids)) as Passage;
    const { start, end } = dice.pick(splitSentences(passage.text)) ?? { start: 0, end: 0 };
    const words = passage.text
      .slice(start, end)
      .replace(/\s*\([^()]*\d[^()]*\)\.$|\.$/, "")
      .split(/\s+/);
    const at = dice.between(1, words.length - 2);
    if (
      words.length < 10 ||
      words.length > 80 ||
      /["«»„“”()[\]]/.test(words.join("")) ||
      !/^\p{L}{2,}$/u.test(words[at])
    )
      return undefined;
    if (change(words, at, passage) === false) return undefined;
    const { language } = passage.ruling;
    return { citation: formatPinpoint(passage, language), quotation: { words: words.join(" "), language } };
  };

  return [
    {
      name: "volume to come",
      code: "ruling-impossible",
      plant: inSeries((language, _, part, pages) =>
        bge(language, newest + dice.between(10, 99), part, dice.pick(pages)),
      ),
    },
    {
      name: "part that the volume lacks",
      code: "ruling-impossible",
      plant: inSeries((language, volume, _, pages) => {
        const part = dice.pick(["I", "Ia", "Ib", "V", "VI"]);
        return library.series(volume, part).firstPages.length === 0
          ? bge(language, volume, part, dice.pick(pages))
          : undefined;
      }),
    },
    {
      name: "page far behind the last ruling",
      code: "ruling-impossible",
      plant: inSeries((language, volume, part, pages) =>
        bge(language, volume, part, Math.max(...pages) + dice.between(100, 600)),
      ),
    },
    {
      name: "page inside a ruling",
      code: "ruling-inner-page",
      plant: inSeries((language, volume, part, pages) => {
        const page = dice.between(pages[0], Math.max(...pages));
        return pages.includes(page) ? undefined : bge(language, volume, part, page);
      }),
    },
    {
      name: "Erwägung behind the last",
      code: "consideration-missing",
      plant: inPassage((passage) => beyond(passage, 0)),
    },
    {
      name: "part behind an Erwägung's last",
      code: "consideration-missing",
      plant: inPassage((passage) => beyond(passage, 1)),
    },
    {
      name: "unprinted Erwägung cited as BGE",
      code: "consideration-unpublished",
      plant: inPassage(
        (passage) =>
          passage.bge !== null &&
          library.considerations(passage.ruling, passage.number).every(({ published }) => published === false) && {
            published: true,
          },
      ),
    },
    {
      name: "BGE cited by its docket number",
      code: "ruling-published",
      plant: inPassage(({ bge, docket, published }) => Boolean(bge && docket && published) && { bge: null }),
    },
    {
      name: "date",
      code: "ruling-date",
      plant: inPassage(({ docket, date }) => {
        const days = dice.pick([1, 3, 10, 30, 365]) * dice.pick([-1, 1]);
        return (
          docket !== null &&
          date !== null && {
            published: false,
            date: new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10),
          }
        );
      }),
    },
    {
      name: "article",
      code: "article-missing",
      plant: inArticle(articles, ({ sr, number }) => {
        const digits = Number.parseInt(number, 10);
        const wanted = dice.pick([`${digits}${dice.pick([..."abcdk"])}`, String(digits + dice.between(100, 1200))]);
        return isFree(sr, wanted) && [wanted];
      }),
    },
    {
      name: "repealed article",
      code: "article-repealed",
      plant: inArticle(repealed, ({ number, through }) => [dice.pick([number, through ?? number])]),
    },
    {
      name: "paragraph",
      code: "paragraph-missing",
      plant: inArticle(
        articles,
        ({ number }, paragraphs) =>
          isNumbered(paragraphs) && [
            number,
            String(Number.parseInt(paragraphs.at(-1)?.number ?? "", 10) + dice.between(1, 3)),
          ],
      ),
    },
    {
      name: "repealed paragraph",
      code: "paragraph-missing",
      plant: inArticle(articles, ({ number }, paragraphs) => {
        const struck = paragraphs.find(({ text }) => text === "…")?.number;
        return isNumbered(paragraphs) && typeof struck === "string" && [number, struck];
      }),
    },
    {
      name: "letter behind the last",
      code: "item-missing",
      plant: inArticle(articles, ({ number }, paragraphs) => {
        const { number: paragraph, text = "" } = dice.pick(paragraphs) ?? {};
        const last = /\n([a-t])\. [^\n…:]+$/.exec(text)?.[1];
        const letter = last && String.fromCharCode(last.charCodeAt(0) + dice.between(1, 3));
        return (
          Boolean(paragraph && letter && !text.includes(`\n${letter}. `)) && [number, paragraph ?? undefined, letter]
        );
      }),
    },
    {
      name: "quotation, a word changed",
      code: "quote-mismatch",
      plant: quoting((words, at, { text }) => {
        const other = dice.pick(text.match(/\p{L}{4,}/gu) ?? [words[at]]);
        return other.toLowerCase() !== words[at].toLowerCase() && words.splice(at, 1, other);
      }),
    },
    { name: "quotation, a word left out", code: "quote-mismatch", plant: quoting((words, at) => words.splice(at, 1)) },
    {
      name: "quotation, negated",
      code: "quote-mismatch",
      plant: quoting((words, at, { ruling }) => words.splice(at, 0, NEGATION[ruling.language])),
    },
    {
      name: "quotation of another Erwägung",
      code: "quote-mismatch",
      plant: quoting((words, _, passage) => {
        const other = dice.pick(library.considerations(passage.ruling));
        const isApart = library
          .considerations(passage.ruling, other.number)
          .every(({ text }) => !text.includes(words.slice(2, 8).join(" ")));
        return isApart && Object.assign(passage, other);
      }),
    },
    { name: "right Erwägung", code: null, plant: inPassage(() => ({})) },
    {
      name: "right paragraph",
      code: null,
      plant: inArticle(articles, ({ number, repealed }, paragraphs) => {
        const { number: paragraph, text = "…" } = dice.pick(paragraphs) ?? {};
        return !repealed && !text.endsWith("…") && [number, paragraph ?? undefined];
      }),
    },
    {
      name: "right quotation, with omission, brackets and other typography",
      code: null,
      plant: quoting((words, at) => {
        words[at] = dice.pick([`[${words[at]}]`, `${words[at].slice(0, -1)}[n]`, "[X. AG]", words[at].toUpperCase()]);
        words.splice(dice.between(2, words.length - 5), dice.between(1, 3), dice.pick(["[…]", "(...)", "…", "[...]"]));
        for (const [index, word] of words.entries())
          words[index] = word.replace("'", "’").replace("ss", dice.pick(["ss", "ß", "s\u00ads"]));
      }),
    },
  ];
}
