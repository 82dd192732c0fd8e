import { z } from "zod";
import { formatPinpoint } from "../citations/format";
import { beforeIn } from "../draft/before";
import type { Engine } from "../engine/engine";
import { LONGEST_QUERY } from "../engine/settings";
import { UserError } from "../errors";
import { holdingOf, holdingText } from "../features/holding";
import { selected } from "../features/selection";
import { labelledHolding } from "../features/support-card";
import { courtName, isSupremeKey } from "../law/courts/keys";
import type { Library } from "../library/library";
import type { Passage } from "../library/types";
import { MESSAGES } from "../messages/features/cards";
import { whatHasArrived } from "../messages/library/filling";
import { questionOn } from "../reader/reader";
import type { Verdict } from "../reader/types";
import type { LookUp } from "../search/look-up";
import type { Hit, Judgement } from "../search/types";
import { readJsonLines } from "../sources/files/json-lines";
import { shorten } from "../text/shorten";
import type { Language } from "../text/types";
import type { VoicedSpan } from "../voices/types";
import { voicesOf } from "../voices/voices";
import { cantonOf, type Options, print, wholeNumber } from "./options";
import { judgeOf, stanceFields, stanceLines } from "./reader";
import { withEngine } from "./with-engine";

const MOST_RESULTS = 500;
const OPENING = 240;
const id = z.union([z.string(), z.number()]).nullish();
const query = z.string().max(LONGEST_QUERY).regex(/\S/, "expected a sentence");
const before = z
  .string()
  .max(LONGEST_QUERY)
  .nullish()
  .transform((text) => beforeIn(text ?? ""));

/** An Erwägung that was looked up by its citation has no judgement. */
type Found = Hit & Partial<Judgement> & { verdict?: Verdict };

interface Answer extends LookUp {
  hits: Found[];
  /** Where no hit reaches the threshold. */
  nearest?: Found[];
  notes: string[];
}

export async function search(args: string[], options: Options): Promise<void> {
  const limit = wholeNumber("limit", options.limit, 1, MOST_RESULTS);
  const chosen = thresholdOf(options);
  const canton = cantonOf(options);
  const text = args.join(" ").trim();
  if (Boolean(text) === Boolean(options.batch))
    throw new UserError('Usage: consid search "SENTENCE" | consid search --batch FILE');
  if (options.batch && options.before !== undefined)
    throw new UserError('--before is for one sentence. With --batch, give each line its own "before".');
  const lines = options.batch
    ? await allLines(options.batch, z.object({ id, query, before }))
    : [{ id: null, query: text, before: beforeIn(options.before ?? "") }];

  await withLibrary(options, async (engine, library) => {
    const judge = judgeOf(engine, options);
    const threshold = options.all ? 0 : (chosen ?? null);
    const answer = async (text: string, before: string): Promise<Answer> => {
      const named = engine.lookUp(text);
      if (named) {
        const notes = named.absent.map(({ ruling, consideration }) =>
          consideration
            ? `${ruling}: ${MESSAGES.en.considerationAbsent(consideration)}`
            : `${ruling} is not in the library.`,
        );
        return { ...named, hits: named.hits.slice(0, limit), notes };
      }
      const depth = limit ?? 10;
      const ranking = await engine.search({ text, before, canton, depth, threshold });
      const least = threshold ?? ranking.defaultThreshold;
      const { language } = ranking;
      const found = selected(ranking, least, depth);
      const verdicts = await judge(found.map(({ passage }) => questionOn({ text, before }, passage)));
      const hits = found.map((hit, at) => ({ ...hit, verdict: verdicts[at] }));
      if (hits.some(({ probability }) => probability >= least)) return { language, hits, absent: [], notes: [] };
      const notes = [nothingFound(library, least), ...(hits.length > 0 ? ["The nearest, uncertain:"] : [])];
      return { language, hits: [], nearest: hits, absent: [], notes };
    };
    for (const line of lines) {
      const { language, hits, nearest = [], absent, notes } = await answer(line.query, line.before);
      const [results, uncertain] = [hits, nearest].map((list) =>
        list.map((hit) => resultOf(hit, language, line.query, library)),
      );
      const blocks = [...hits, ...nearest].map((hit) => blockOf(hit, language, line.query));
      const heading = options.batch ? [`# ${line.id ?? ""} ${line.query}`] : [];
      const notInLibrary = absent.map(({ ruling, consideration }) =>
        consideration ? `${ruling} E. ${consideration}` : ruling,
      );
      print(
        options,
        { id: line.id ?? null, results, ...(uncertain.length > 0 && { nearest: uncertain }), notInLibrary },
        `${[...heading, ...notes, ...blocks].join("\n\n")}\n`,
      );
    }
  });
}

function resultOf(hit: Found, language: Language, query: string, library: Library): object {
  const { passage, probability = null, expected = null, excerpt, restatedIn, olderThan = [], changed = null } = hit;
  const holding = holdingOf(passage, language, query);
  return {
    passage: passage.key,
    citation: formatPinpoint(passage, language),
    court: passage.ruling.court,
    probability,
    expected,
    text: passage.text,
    excerpt,
    voice: hit.voice ?? null,
    voices: voicesIn(library, passage),
    answers: hit.answers ? { passage: hit.answers.passage.key, voice: hit.answers.voice } : null,
    holding: (holding?.language === language && holding.own?.text) || null,
    regeste: holding ? holdingText(holding) : null,
    ...stanceFields(hit.verdict),
    restatedIn,
    olderThanWording: olderThan.map(({ provision, since }) => ({ provision, since })),
    practiceChanged: changed,
    url: passage.ruling.url,
    invented: passage.ruling.invented,
  };
}

function voicesIn(library: Library, passage: Passage): VoicedSpan[] {
  return voicesOf(library, passage).map(({ start, end, voice }) => ({ start, end, voice }));
}

function blockOf(hit: Found, language: Language, query: string): string {
  const {
    passage,
    probability,
    expected,
    excerpt,
    restatedIn,
    olderThan = [],
    changed,
    voice = "court",
    answers,
  } = hit;
  const { voices } = MESSAGES.en;
  const holding = holdingOf(passage, language, query);
  const decided = holding && (excerpt || holding.own) && labelledHolding(holding, MESSAGES.en);
  const judgement =
    probability === undefined || expected === undefined ? "" : `${describe({ probability, expected })}  `;
  return [
    `${judgement}${formatPinpoint(passage, language)}${passage.ruling.invented ? " (invented sample ruling)" : ""}`,
    ...(isSupremeKey(passage.ruling.key) ? [] : [`  ${courtName(passage.ruling.key, passage.ruling.court, language)}`]),
    ...stanceLines(hit.verdict),
    ...olderThan.map(({ provision, since }) => `  ⚠ ${MESSAGES.en.olderThan(provision, since)}`),
    ...(changed ? [`  ⚠ ${MESSAGES.en[changed.sure ? "changed" : "perhapsChanged"](changed.later)}`] : []),
    ...(voice === "court" ? [] : [`  ⚠ ${voices.excerpt(voices.views[voice])}`]),
    ...(answers ? [`  It ${voices.answers(`E. ${answers.passage.number}`, voices.names[answers.voice])}`] : []),
    ...(decided ? [`  ${decided.label} ${decided.text}`] : []),
    `  «${(excerpt || shorten(passage.text, OPENING)).replace(/\s+/g, " ")}»`,
    ...(restatedIn.length > 0 ? [`  Restated in ${restatedIn.join("; ")}`] : []),
  ].join("\n");
}

export async function score(args: string[], options: Options): Promise<void> {
  const file = args[0];
  const canton = cantonOf(options);
  await withLibrary(options, async (engine, library) => {
    const passage = z.string().transform((key, context) => {
      const found = library.passageByKey(key.replace(/\s+/g, " ").trim());
      if (!found)
        context.addIssue(`the library has no passage "${key}". A key reads "BGE 148 I 33 E. 6.3", as search gives it.`);
      return found ?? z.NEVER;
    });
    const lines = await allLines(file, z.object({ id, query, before, passage }));
    const questions = lines.map((line) => questionOn({ text: line.query, before: line.before }, line.passage));
    const verdicts = await judgeOf(engine, options)(questions);
    for (const [at, line] of lines.entries()) {
      const judgement = await (await engine.searcher()).score(line.query, line.passage, line.before, canton);
      print(
        options,
        {
          id: line.id,
          passage: line.passage.key,
          ...stanceFields(verdicts[at]),
          ...judgement,
          voices: voicesIn(library, line.passage),
        },
        [`${describe(judgement)}  ${line.passage.key}`, ...stanceLines(verdicts[at])].join("\n"),
      );
    }
  });
}

function withLibrary(options: Options, use: (engine: Engine, library: Library) => Promise<void>): Promise<void> {
  return withEngine(options, (engine) => {
    const arrived = whatHasArrived(engine.library.info(), "en");
    if (arrived) console.error(`consid: ${arrived}`);
    return use(engine, engine.library);
  });
}

/** Reads to the end first, so that a bad line is reported before minutes of work. */
async function allLines<T>(file: string, schema: z.ZodType<T>): Promise<T[]> {
  const lines: T[] = [];
  for await (const { value } of readJsonLines(file, (line) => schema.parse(line))) lines.push(value);
  return lines;
}

function thresholdOf({ threshold }: Options): number | undefined {
  if (threshold === undefined) return undefined;
  if (threshold.trim() && Number(threshold) >= 0 && Number(threshold) <= 1) return Number(threshold);
  throw new UserError(`--threshold must be a number from 0 to 1, not "${threshold}".`);
}

function describe({ probability, expected }: Judgement): string {
  return `${Math.round(100 * probability)} %  E[Y] ${expected.toFixed(2)}`;
}

function nothingFound(library: Library, threshold: number): string {
  const { rulings, firstDate, lastDate, filling } = library.info();
  const holds = filling?.includes("rulings") ? "The library is still filling, and so far holds" : "The library holds";
  const covered = `${holds} ${rulings} rulings${firstDate ? ` from ${firstDate} to ${lastDate}` : ""}`;
  if (threshold === 0) return `Nothing found. ${covered}.`;
  return `No Erwägung reaches ${Math.round(100 * threshold)} %. ${covered}; --all lists the nearest.`;
}
