// A number from before a reform passes for today's, although today it stands for another rule.
import { replacementOf } from "../../citations/acts/reforms";
import { FORMER_LAST_ARTICLE } from "../../law/former/acts";
import { MOVED_RULES, type MovedRule } from "../../law/former/numbers";
import type { Provision } from "../../law/types";
import { citedText } from "../../library/day/wording";
import { LAW_CHANGED } from "../../messages/checks/law-changed";
import { shortDate } from "../../messages/features/cards";
import { titlesOf } from "../../search/expansion";
import { quoted } from "../../text/quotation-marks";
import type { Finding, Fix } from "../finding";
import { fits, topicOf } from "../fit";
import { asGuesses } from "../guess";
import { remembered } from "../memory";
import { fixTo, found, occurrencesOf, wordsAt } from "../occurrence";
import { atPlace, type Cited, dayOf, nameOf, placeOf } from "./subject";

/** So many of an act's articles under their former numbers show that the draft was written for the former act. */
const FEWEST_FOR_DRAFT = 2;
/** An act's purpose and scope keep their numbers. */
const FIRST_MOVED = 3;

export function formerNumber(occurrence: Cited, provision: Provision): Finding | undefined {
  const rule = ruleMeant(occurrence, provision);
  const replaced = !rule && formerActOfDraft(occurrence, provision);
  if (!rule && !replaced) return undefined;
  const { library, language, locale } = occurrence;
  const say = LAW_CHANGED[locale];
  const name = nameOf(occurrence, atPlace(provision, rule ? rule.former : provision.article));
  const [article] = library.articles(provision, language);
  const title = article && !article.repealed && !rule?.former.includes("/") && titlesOf(article).at(-1);
  const today = title ? ` ${say.nowTreats(name, quoted(title, language))}` : "";
  if (!rule) return found(occurrence, "law-changed", "info", say.formerDraft(name, shortDate(`${replaced}`)) + today);

  const now = atPlace(provision, rule.now);
  const [successor] = library.articles(now, language);
  const [citation, text] = [nameOf(occurrence, now), successor && citedText(successor, now)?.split("\n")[0]];
  return found(occurrence, "law-changed", "warning", say.moved(name, shortDate(rule.day), citation) + today, {
    fixes: asGuesses(occurrence, asWhole(occurrence, citation), text),
    evidence: text ? [{ citation, text, article: successor }] : [],
  });
}

/** The former rule under this number, if her sentence is about it or today's article lacks what she cites. */
function ruleMeant(occurrence: Cited, provision: Provision): MovedRule | undefined {
  const { library, citation, sentence } = occurrence;
  const { act, article, part, through, subdivisions } = provision;
  const rules = MOVED_RULES.filter((rule) => rule.act === act && rule.former.split("/")[0] === article);
  if (part || through || rules.length === 0) return undefined;
  const others = (sentence?.citations ?? []).flatMap((each) =>
    each !== citation && each.kind === "provision" && each.provision.sr === provision.sr ? each.provision : [],
  );
  const key = `${citation.canonical} ${others.map(placeOf)} ${wordsAt(occurrence)}`;
  return remembered(library, "moved rule", key, () =>
    rules.find((rule) => {
      const isParagraph = rule.former.includes("/");
      if (
        rule.day > dayOf(occurrence) ||
        (isParagraph && subdivisions.length > 0 && placeOf(provision) !== rule.former)
      )
        return false;
      const now = atPlace(provision, rule.now);
      const isSameArticle = now.article === article;
      if (isSameArticle && subdivisions.length === 0) return false;
      if (others.some((other) => (isSameArticle ? placeOf(other) === rule.now : other.article === now.article)))
        return false;
      if (isOnlyFormer(occurrence, provision, rule)) return true;
      if (!rule.subject.test(wordsAt(occurrence))) return false;
      const [own, successor] = fits(
        wordsAt(occurrence),
        [provision, now].map((each) => topicAt(occurrence, each)),
      );
      return isSameArticle || own <= successor;
    }),
  );
}

/** Whether the cited part is one that the former article had, and today's has not. */
function isOnlyFormer({ library }: Cited, provision: Provision, { paragraphs }: MovedRule): boolean {
  const [first] = provision.subdivisions;
  const versions = library.articles(provision, "de");
  if (paragraphs === undefined || !first || versions.length === 0) return false;
  const hadIt = first.level === "Abs." ? Number.parseInt(first.value, 10) <= paragraphs : first.level === "lit.";
  return hadIt && versions.every((article) => citedText(article, provision) === undefined);
}

function topicAt({ library, language }: Cited, provision: Provision): Set<string> {
  const [article] = library.articles(provision, language);
  if (!article || article.repealed) return new Set();
  return topicOf([titlesOf(article).at(-1), citedText(article, provision)].join(" "));
}

const formerActs = new WeakMap<object, Map<string, boolean>>();

/** The day on which the act was replaced, if the draft's other citations of it follow the former one and none today's. */
function formerActOfDraft(occurrence: Cited, { act, sr, article }: Provision): string | undefined {
  const { draft, library } = occurrence;
  const last = Object.hasOwn(FORMER_LAST_ARTICLE, act) ? FORMER_LAST_ARTICLE[act] : 0;
  const day = Number.parseInt(article, 10) >= FIRST_MOVED && last > 0 ? replacementOf(sr ?? "")?.day : undefined;
  if (!day || day > dayOf(occurrence)) return undefined;
  const known = formerActs.get(draft) ?? new Map<string, boolean>();
  if (!known.has(act)) {
    const cited = occurrencesOf(draft, library, null).filter(
      (each): each is Cited => each.citation.kind === "provision" && each.citation.provision.act === act,
    );
    const former = new Set(cited.map((each) => ruleMeant(each, each.citation.provision)).filter(Boolean));
    const knowsToday = cited.some((each) => {
      const { version, article } = each.citation.provision;
      return version !== undefined || Number.parseInt(article, 10) > last || namesItsTitle(each);
    });
    formerActs.set(draft, known.set(act, former.size >= FEWEST_FOR_DRAFT && !knowsToday));
  }
  return known.get(act) ? day : undefined;
}

/** Whether her sentence has the words of the title that the cited article bears today. */
function namesItsTitle(occurrence: Cited): boolean {
  const { library, citation } = occurrence;
  return remembered(library, "names its title", `${citation.canonical} ${wordsAt(occurrence)}`, () => {
    const [article] = library.articles(citation.provision, occurrence.language);
    const [title, hers] = [article ? (titlesOf(article).at(-1) ?? "") : "", wordsAt(occurrence)].map(topicOf);
    const isMoved = Number.parseInt(citation.provision.article, 10) >= FIRST_MOVED;
    const shared = [...title].filter((term) => hers.has(term)).length;
    return isMoved && shared > title.size / 2 && !ruleMeant(occurrence, citation.provision);
  });
}

/** An item of a list shares its marker or its act with the others, and cannot be replaced on its own. */
function asWhole(occurrence: Cited, words: string): Fix[] {
  const { draft, citation, index } = occurrence;
  const [previous, next] = [draft.citations[index - 1], draft.citations[index + 1]];
  const source = draft.text.slice(citation.start, citation.end);
  const isListed = (previous && citation.start - previous.end < 2) || (next && next.start - citation.end < 2);
  const isPlain = /^[Aa]rt\./.test(source) && source.endsWith(words.split(" ").at(-1) ?? "");
  return isPlain && !isListed ? [fixTo(occurrence, source[0] + words.slice(1))] : [];
}
