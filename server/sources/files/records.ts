import { z } from "zod";
import { CANTONS } from "../../law/cantons";
import { COLLECTIONS, withoutSign } from "../../law/collections";
import { courtKeys, placeOfCourt } from "../../law/courts/keys";
import { docketKeyOf } from "../../law/docket-key";
import { cantonalSr, FEDERAL } from "../../law/jurisdiction";
import { SUPREME_COURT, withDockets } from "../../law/ruling-id";
import type { ActRecord, AmendmentsRecord, RulingRecord, SeriesRecord } from "../../library/types";
import { LANGUAGES } from "../../text/types";

const orNull = <T extends z.ZodType>(type: T) => type.nullish().transform((value) => value ?? null);
const language = z.enum(LANGUAGES);
const day = z.iso.date("expected a date such as 2021-09-03");
const date = orNull(day);
const since = date.transform((value) => value ?? undefined).optional();
const url = orNull(z.url({ protocol: /^https?$/, error: "expected an http(s) address" }));
const text = z
  .string()
  .normalize("NFC")
  .overwrite((value) => value.replaceAll("\r\n", "\n"));
const name = z.string().normalize("NFC").trim();
const sr = name.regex(/^\d+(\.\d+)*$/, "expected an SR number such as 311.0");
const page = z.int().positive();

const DOCKET = /^(\d{1,2}[A-Z]{1,2}[_.]|[A-Z] )\d+\/\d{2,4}$/;
/** Joined cases: `4A_1/2020, 4A_3/2020`, also with "und" or a slash. */
const BETWEEN_DOCKETS = /(?<=\/\d{2,4})\s*(?:[,;+&/]|\s(?:und|et|e)\s)\s*/;
const dockets = name
  .transform((value) => value.split(BETWEEN_DOCKETS).map((each) => docketKeyOf(each) ?? each))
  .refine((all) => all.every((each) => DOCKET.test(each)), "expected a docket number such as 2C_308/2021");

const consideration = z.object({
  number: name
    .overwrite((value) => value.replace(/\.$/, ""))
    .regex(/^[\p{L}\d./]*$/u, "expected a number such as 6.3 or 2b/aa"),
  text,
  published: orNull(z.boolean()),
  pages: orNull(z.tuple([page, page]).refine(([first, last]) => first <= last, "expected [first, last]")),
});

const rulingFields = {
  date,
  language,
  url,
  regeste: z
    .partialRecord(language, text)
    .nullish()
    .transform((value) => value ?? {}),
  considerations: z.array(consideration).superRefine(eachOnce(({ number }) => `Erwägung ${number}`)),
};

const otherRuling: z.ZodType<RulingRecord> = z
  .object({
    court: name.refine(placeOfCourt, "expected OpenCaseLaw's code of a Swiss court, such as bvger or zh_obergericht"),
    docket: name.max(200).regex(/\d/, "expected a docket number such as SB.2025.48"),
    ...rulingFields,
  })
  .transform(({ docket, ...rest }) => ({
    bge: null,
    ...withDockets(courtKeys(placeOfCourt(rest.court) ?? "", docket)),
    ...rest,
  }));

const ruling: z.ZodType<RulingRecord> = z
  .object({
    bge: orNull(name.regex(/^\d{1,3} (Ia|Ib|I{1,3}|IV|V) \d{1,4}$/, "expected a reference such as 148 I 33")),
    docket: orNull(dockets),
    ...rulingFields,
  })
  .refine(({ bge, docket }) => bge !== null || docket !== null, 'a ruling needs "bge" or "docket"')
  .transform(({ bge, docket, ...rest }) => ({ court: SUPREME_COURT, bge, ...withDockets(docket ?? []), ...rest }));

const article = z.object({
  number: name.min(1),
  through: orNull(name),
  part: orNull(name),
  repealed: z.boolean().default(false),
  anchor: orNull(name),
  headings: z.array(text).default([]),
  paragraphs: z.array(z.object({ number: orNull(name), text, since })),
  since,
});

const act = z.object({
  sr,
  language,
  abbreviation: name,
  title: name,
  asOf: date,
  url,
  complete: z.boolean().default(false),
  articles: z.array(article).superRefine(eachOnce(({ number, part }) => `Art. ${number} ${part ?? ""}`.trim())),
});

const cantonalAct: z.ZodType<ActRecord> = act
  .extend({
    canton: name.refine((value) => CANTONS.has(value), "expected a canton such as BS"),
    sr: name.regex(/^(?=.*\d)[\p{L}\d][\p{L}\d ./_-]{0,39}$/u, "expected the act's number, such as 270.100"),
    abbreviation: orNull(name),
    sign: orNull(z.enum(["§", "Art."])),
  })
  .transform(({ canton, sr, abbreviation, title, sign, articles, ...rest }) => ({
    ...rest,
    sr: cantonalSr(canton, withoutSign(canton, sr)),
    abbreviation: abbreviation ?? "",
    title: title.replace(` (${sr})`, ""),
    ...((sign ?? COLLECTIONS[canton].markers[0]) === "§" && { marker: "§" }),
    articles: articles.map((each) => ({ ...each, repealed: each.repealed || isStruck(each.paragraphs) })),
  }));

/** A cantonal collection leaves dots for each repealed paragraph. */
export function isStruck(paragraphs: readonly { text: string }[]): boolean {
  return paragraphs.length > 0 && paragraphs.every(({ text }) => /^[*\s]*(?:…|\.\.\.)$/.test(text));
}

const series: z.ZodType<SeriesRecord> = z.object({
  volume: page,
  part: z.enum(["I", "Ia", "Ib", "II", "III", "IV", "V"]),
  firstPages: z.array(page),
});

/** The kinds of Fedlex's footnotes that leave a provision's sense as it was. */
const EDITORIAL = new Set(["ausdruck", "bezeichnung", "nummerierung", "bereinigt", "urspruenglich"]);

const amended: z.ZodType<AmendmentsRecord> = z
  .object({ sr, article: name.min(1), events: z.array(z.object({ date: day, kind: name, paragraph: orNull(name) })) })
  .transform(({ sr, article, events }) => ({
    sr,
    article,
    amendments: events
      .filter(({ kind }) => !EDITORIAL.has(kind))
      .map(({ date, kind, paragraph }) => ({
        day: date,
        paragraph,
        ...(kind === "eingefuegt" && { adds: true as const }),
      })),
  }));

/** One line of the import format: a ruling, an act, an article's amendments, or the first pages of a volume's part. */
export function parseRecord(
  value: unknown,
): { ruling: RulingRecord } | { act: ActRecord } | { amended: AmendmentsRecord } | { series: SeriesRecord } {
  if (typeof value === "object" && value !== null) {
    const isSupreme = !("court" in value) || [null, SUPREME_COURT, "bge"].includes(value.court as string);
    if ("considerations" in value) return { ruling: (isSupreme ? ruling : otherRuling).parse(value) };
    const isCantonal = "canton" in value && (value.canton ?? FEDERAL) !== FEDERAL;
    if ("articles" in value) return { act: (isCantonal ? cantonalAct : act).parse(value) };
    if ("events" in value) return { amended: amended.parse(value) };
    if ("firstPages" in value) return { series: series.parse(value) };
  }
  throw new Error(
    'expected a ruling (with "considerations"), an act (with "articles"), amendments (with "events") or a BGE volume (with "firstPages")',
  );
}

function eachOnce<T>(nameOf: (item: T) => string): (items: T[], context: z.RefinementCtx) => void {
  return (items, context) => {
    const seen = new Set<string>();
    for (const name of items.map(nameOf)) {
      if (seen.has(name)) context.addIssue({ code: "custom", message: `${name} stands twice` });
      seen.add(name);
    }
  };
}
