// A sentence that gives a provision's words, or one of its figures, as they were on another day than the draft's.
import { CHANGED_FIGURES } from "../../law/former/figures";
import { swissDay } from "../../law/today";
import type { Provision } from "../../law/types";
import { newestFirst } from "../../library/act-versions";
import type { Change, Wording } from "../../library/day/history";
import { citedText, inForceSince } from "../../library/day/wording";
import type { Article } from "../../library/types";
import { LAW_CHANGED } from "../../messages/checks/law-changed";
import { shortDate } from "../../messages/features/cards";
import { align } from "../../text/alignment";
import { quoted } from "../../text/quotation-marks";
import { quotedWords, sourceWords } from "../../text/words";
import type { Finding } from "../finding";
import { remembered } from "../memory";
import { found, wordsAt } from "../occurrence";
import { FEWEST_WORDS } from "../quotations/difference";
import { quotationsOf, readingOf } from "../quotations/quotations";
import { figuresIn } from "./figures";
import { type Cited, changesOf, dayOf, evidenceOf, nameOf, placeOf, whenOf } from "./subject";

/** A slip in so many words still leaves a quotation that wording's. */
const WORDS_PER_SLIP = 12;
const YEARS_IN_TEMPLATES = 15;

export function otherQuotation(occurrence: Cited, provision: Provision, findings: Finding[]): Finding | undefined {
  const { library, draft, citation } = occurrence;
  for (const quotation of quotationsOf(draft, citation)) {
    const others = otherWordings(occurrence, provision);
    if (others.length === 0) return undefined;
    const words = readingOf(draft, quotation);
    const other = remembered(
      library,
      "other quotation",
      `${citation.canonical} ${occurrence.language} ${words}`,
      () => {
        const tokens = quotedWords(words);
        if (tokens.length < FEWEST_WORDS) return undefined;
        const editsIn = (text = ""): number => align(tokens, sourceWords(text)).edits;
        return others.find(({ wording, current }) => {
          const edits = editsIn(wording.text);
          return edits <= tokens.length / WORDS_PER_SLIP && edits < editsIn(current.text);
        });
      },
    );
    if (!other) continue;
    const say = LAW_CHANGED[occurrence.locale];
    const message = (other.isEarlier ? say.earlierQuotation : say.laterQuotation)(
      nameOf(occurrence, provision),
      whenOf(occurrence, other.change),
    );
    // Its fixes put in the words of the day, or cite the paragraph in which these stand now.
    const mismatch = findings.find(
      ({ code, start }) => code === "quote-mismatch" && (start === quotation.start || start === citation.start),
    );
    const { start, end } = mismatch ?? quotation;
    const fixes = mismatch?.fixes ?? [];
    const evidence = [other.wording, other.current].flatMap((each) => evidenceOf(occurrence, provision, each));
    return found(occurrence, "law-changed", "warning", message, {
      start,
      end,
      evidence,
      fixes: other.current.text ? fixes : [],
    });
  }
  return undefined;
}

/** A quotation that differs may be an earlier wording which the library lacks, if the footnotes tell of one. */
export function withLastChange(occurrence: Cited, provision: Provision, finding: Finding): Finding {
  const article = finding.code === "quote-mismatch" ? finding.evidence[0]?.article : undefined;
  const since = article?.number === provision.article ? inForceSince(article, provision) : undefined;
  if (!since || Number.parseInt(dayOf(occurrence), 10) - Number.parseInt(since, 10) > YEARS_IN_TEMPLATES)
    return finding;
  return { ...finding, message: `${finding.message} ${LAW_CHANGED[occurrence.locale].since(shortDate(since))}` };
}

export function otherFigure(occurrence: Cited, provision: Provision): Finding | undefined {
  const { library, sentence } = occurrence;
  const words = wordsAt(occurrence);
  const hers = remembered(library, "figures", words, () => figuresIn(words, true));
  if (hers.size === 0) return undefined;
  const day = dayOf(occurrence);
  const known = CHANGED_FIGURES.filter(({ place }) => `${place}/`.startsWith(`${provision.act} ${placeOf(provision)}/`))
    .filter(({ subject }) => !provision.part && subject.test(words))
    .map(({ day: since, former, now }) => {
      const [current, other] = (since <= day ? [now, former] : [former, now]).map((each) => figuresIn(each));
      const when = (): string => LAW_CHANGED[occurrence.locale].on(shortDate(since));
      return { current, other, isEarlier: since <= day, when, wordings: [] as Wording[] };
    });
  const stored = otherWordings(occurrence, provision).map(({ wording, current, change, isEarlier }) => {
    const [now, other] = [current, wording].map(({ text = "" }) =>
      remembered(library, "figures of", text, () => figuresIn(text)),
    );
    return { current: now, other, isEarlier, when: () => whenOf(occurrence, change), wordings: [wording, current] };
  });
  for (const { current, other, isEarlier, when, wordings } of [...stored, ...known]) {
    const written = [...hers].find(([figure]) => other.has(figure) && !current.has(figure));
    // Whoever names the figure of the day too knows of the change.
    if (!written || [...current.keys()].some((figure) => !other.has(figure) && hers.has(figure))) continue;
    const [figure, said] = written;
    // A translation may be older than the newest text.
    const newest = (cited: Provision): Article | undefined =>
      library.articles(cited, "de").sort((a, b) => newestFirst(a.act, b.act))[0];
    const states = (cited: Provision, article = newest(cited)): boolean =>
      figuresIn((article && citedText(article, cited)) ?? "").has(figure);
    const isAnothers = sentence?.citations.some((each) => each.kind === "provision" && states(each.provision));
    if (isAnothers) continue;
    const say = LAW_CHANGED[occurrence.locale];
    const name = nameOf(occurrence, provision);
    const message = (isEarlier ? say.earlierFigure : say.laterFigure)(quoted(said, occurrence.language), name, when());
    const [article] = wordings.length > 0 ? [] : library.articles(provision, occurrence.language);
    const text =
      article && !article.later && !states(provision, article) && citedText(article, provision)?.split("\n")[0];
    const evidence = text
      ? [{ citation: name, text, article }]
      : wordings.flatMap((each) => evidenceOf(occurrence, provision, each));
    return found(occurrence, "law-changed", "warning", message, { evidence });
  }
  return undefined;
}

interface OtherWording {
  wording: Wording;
  /** That of the draft's day. */
  current: Wording;
  /** By which it ended, or began. */
  change: Change;
  isEarlier: boolean;
}

/** The stored wordings of other days, the nearest first. None where the draft's day may lie on either side of a change. */
function otherWordings(occurrence: Cited, provision: Provision): OtherWording[] {
  const day = dayOf(occurrence);
  if (changesOf(occurrence, provision).length === 0) return [];
  const changes = changesOf(occurrence, provision, occurrence.language);
  const [past, coming] = [changes.filter(({ by }) => by <= day).reverse(), changes.filter(({ by }) => by > day)];
  const current = past[0]?.after ?? coming[0].before;
  const isOpen = ({ day: exact, before }: Change): boolean => !exact && before.version.asOf < day && day < swissDay();
  return [
    ...past.map((change) => ({ wording: change.before, current, change, isEarlier: true })),
    ...coming
      .filter((change) => !isOpen(change))
      .map((change) => ({ wording: change.after, current, change, isEarlier: false })),
  ].filter(({ wording }) => wording.text);
}
