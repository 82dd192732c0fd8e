import { formatPinpoint, formatRulingKey } from "../../citations/format";
import { courtName, isSupremeKey, STRASBOURG } from "../../law/courts/keys";
import { docketsOf } from "../../law/ruling-id";
import type { RulingCitation } from "../../law/types";
import { isInvented } from "../../library/library";
import type { CitingSentence, Passage } from "../../library/types";
import { type Messages, shortDate } from "../../messages/features/cards";
import { quoted } from "../../text/quotation-marks";
import { OMISSION, shorten } from "../../text/shorten";
import type { Language } from "../../text/types";
import { aside, type Block, type Card, facts, hostLink, type Line, type Opener, strong } from "../card";
import { lookUpLink, rulingLink } from "../links";
import { sourceFacts } from "../support-card";
import type { RulingExplanation } from "./explain-ruling";

const CONSIDERATION_LENGTH = 2000;
const REGESTE_LENGTH = 1200;
const SUBJECT_LENGTH = 200;
const CITING_LENGTH = 500;
const SMALLEST_PIECE = 100;

/** `explanation` is null where there is no library to ask. */
export function rulingCard(
  citation: RulingCitation,
  explanation: RulingExplanation | null,
  language: Language,
  say: Messages,
  length = CONSIDERATION_LENGTH,
  open?: Opener,
): Card {
  const { ruling = null, considerations = [], regeste, olderThan = [], citedBy = 0, citing = [] } = explanation ?? {};
  const invented = ruling?.invented ?? isInvented(citation.ruling);
  const url = ruling ? rulingLink(ruling, language) : lookUpLink(citation, language);
  const title = facts(
    strong(formatRulingKey(ruling?.key ?? citation.ruling, language)),
    invented && strong(say.invented),
    !isSupremeKey(citation.ruling) && courtName(citation.ruling, ruling?.court ?? citation.court, language),
    ruling && (ruling.bge ? docketsOf(ruling) : ruling.joined).join(", "),
    ruling?.date && shortDate(ruling.date),
    citedBy > 0 && say.timesCited(citedBy),
    ruling && open?.(),
    hostLink(url),
  );
  const notes = [
    citation.court === STRASBOURG ? say.strasbourg : explanation && !ruling && say.rulingAbsent,
    ruling?.date && citation.date && ruling.date !== citation.date && say.ofAnotherDay(shortDate(citation.date)),
    citation.back && say.readBack,
    ruling && citation.consideration && considerations.length === 0 && say.considerationAbsent(citation.consideration),
    ...olderThan.map(({ label, since }) => `⚠ ${say.olderThan(label, shortDate(since))}`),
  ].flatMap((note) => (note ? [[note]] : []));

  const sections: Block[][] = [
    considerationBlocks(considerations, language, length),
    regeste ? [[[strong(say.regeste)], ...linesOf(shorten(regeste, REGESTE_LENGTH))]] : [],
    citing.length > 0 ? [[[aside(say.citedFor)]], ...citing.map((each) => citingBlock(each, language, open))] : [],
  ];
  // A long Erwägung pushes the Regeste out of sight, so its heading also stands on top.
  const subject =
    regeste && considerations.length > 0 ? [[aside(shorten(regeste.split("\n")[0], SUBJECT_LENGTH))]] : [];
  return [
    [title, ...subject, ...notes],
    ...sections.flatMap((blocks): Card => (blocks.length > 0 ? ["rule", ...blocks] : [])),
  ];
}

function considerationBlocks(considerations: Passage[], language: Language, length: number): Block[] {
  const blocks: Block[] = [];
  let room = length;
  for (const passage of considerations) {
    if (room < SMALLEST_PIECE) return room < 0 ? blocks : [...blocks, [[OMISSION]]];
    blocks.push([
      [strong(formatPinpoint(passage, language, { pages: true }))],
      ...linesOf(shorten(passage.text, room)),
    ]);
    room -= passage.text.length;
  }
  return blocks;
}

function citingBlock({ source, text }: CitingSentence, language: Language, open?: Opener): Block {
  const title = facts(...sourceFacts(source, language), open?.(source), hostLink(rulingLink(source.ruling, language)));
  return [title, [quoted(shorten(text, CITING_LENGTH), language)]];
}

function linesOf(text: string): Line[] {
  return text.split("\n").flatMap((line) => (line.trim() ? [[line]] : []));
}
