import { formatProvision } from "../../../citations/format";
import type { Provision, ProvisionCitation } from "../../../law/types";
import { SAY_OF_PROVISIONS } from "../../../messages/checks/provisions";
import { titlesOf } from "../../../search/expansion";
import { quoted } from "../../../text/quotation-marks";
import { shorten } from "../../../text/shorten";
import { lastStartingBy } from "../../../text/spans";
import type { Finding } from "../../finding";
import { asGuesses } from "../../guess";
import { remembered } from "../../memory";
import { found, LONGEST_SENTENCE, type Occurrence } from "../../occurrence";
import { isQuoted } from "../../quotations/quotations";
import { withProvision } from "../fixes";
import { speaksOfOtherLaw } from "../other-law";
import { linesOf, withoutLabel } from "../parts";
import { doubtByAuthority, isBorneOut } from "./authority";
import { otherFigure } from "./figures";
import { type Subject, subjectOf } from "./rivals";
import { type Doubt, doubtOn } from "./weigh";
import { wordsAround } from "./words";

const GIST = 70;
const GENERAL_TITLE =
  /^(?:Grunds[aä]tze?|Im Allgemeinen|Begriff|Principes?|En général|Définition|Princip[io]+|In genere|Definizione)$/;
const MOST_CITATIONS = 12;
/** Of the sentence before hers, so many characters count. */
const PREVIOUS = 300;

/** Whether a provision that exists is the one that her sentence is about. It only ever infers, and so gives no error. */
export function checkFit(occurrence: Occurrence<ProvisionCitation>): Finding[] {
  const { library, draft, citation, sentence } = occurrence;
  const { sr, version, through, following } = citation.provision;
  if (sr === null || version || through || following || citation.alternative || !sentence) return [];
  const { language } = occurrence;
  if (sentence.citations.length > MOST_CITATIONS || sentence.text.length > LONGEST_SENTENCE) return [];
  const cited = sentence.citations.map((each) => (each === citation ? `*${each.canonical}` : each.canonical));
  const previous = draft.sentences[lastStartingBy(draft.sentences, sentence.start) - 1]?.text.slice(-PREVIOUS) ?? "";
  const key = `${cited} ${citation.inferred} ${language} ${previous} ${sentence.text}`;
  const { figure, doubt } = remembered(library, "fit", key, () => {
    const words = wordsAround(occurrence, sentence, previous);
    const figure = words && otherFigure(library, citation.provision, words, language);
    return {
      figure,
      doubt:
        words && !figure && !citation.inferred
          ? library.atOnce(() => doubtOn(library, citation.provision, words, language))
          : undefined,
    };
  });
  const any = figure ? undefined : (doubt ?? doubtByAuthority(occurrence));
  if ((!figure && !any) || speaksOfOtherLaw(occurrence) || isQuoted(draft, citation)) return [];
  if (any) return !any.isStrong && isBorneOut(occurrence) ? [] : [doubtful(occurrence, any)];
  if (!figure) return [];

  const name = formatProvision(citation.provision, language, draft.acts);
  const { hers, article, line, excerpt, holder } = figure;
  const message = SAY_OF_PROVISIONS[occurrence.locale].otherFigure(
    quoted(hers, language),
    name,
    quoted(excerpt, language),
  );
  const fixes = holder ? asGuesses(occurrence, withProvision(occurrence, holder)) : [];
  const evidence = [{ citation: name, text: line, article }];
  return [found(occurrence, "provision-doubtful", article.later ? "info" : "warning", message, { evidence, fixes })];
}

function doubtful(occurrence: Occurrence<ProvisionCitation>, { own, other, differsBy, isStrong }: Doubt): Finding {
  const { library, draft, citation, language } = occurrence;
  // Her paragraph and letter go with her to the other article, if that has them.
  const alike = { ...other.provision, subdivisions: citation.provision.subdivisions };
  const meant = differsBy !== "part" && subjectOf(library, alike, language) ? alike : other.provision;
  const nameOf = (provision: Provision): string => formatProvision(provision, language, draft.acts);
  const opening = ({ part }: Subject): string => linesOf(part)[0] ?? "";
  const gist = (subject: Subject): string => {
    const titles = differsBy === "part" ? [] : titlesOf(subject.article);
    // "Grundsatz" and "En général" say nothing without the title above.
    const title = titles.slice(GENERAL_TITLE.test(titles.at(-1) ?? "") ? -2 : -1).join(" › ") || undefined;
    return quoted(shorten(title ?? withoutLabel(opening(subject)).replace(/[.,;:]$/, ""), GIST), language);
  };
  const message = SAY_OF_PROVISIONS[occurrence.locale].doubtful(
    nameOf(own.provision),
    gist(own),
    nameOf(meant),
    gist(other),
  );
  return found(occurrence, "provision-doubtful", isStrong && !own.article.later ? "warning" : "info", message, {
    fixes: asGuesses(occurrence, withProvision(occurrence, meant), opening(other)),
    evidence: [own, other].map((each) => ({
      citation: nameOf(each.provision),
      text: opening(each),
      article: each.article,
    })),
  });
}
