import { anchorOf } from "../../draft/anchor";
import type { Citation, Sentence } from "../../law/types";
import { reasonOf } from "../../messages/failures";
import { FILLING, whatHasArrived } from "../../messages/library/filling";
import type { Span } from "../../text/types";
import { aside, type Card, type Line, type Opener } from "../card";
import type { Revision } from "../context";
import { type Context, missingLibrary, obstacleIn, shown, thresholdOf, whyNoSearch } from "../context";
import { changeAt } from "../day/dating";
import { choiceOf } from "../insert/choice";
import { stylesFor } from "../insert/insert";
import { bygone, caveat, meaningOf } from "../reading/meaning";
import { queryFor } from "../support";
import {
  coverage,
  nothingFound,
  type ResultOptions,
  suggestionBlock,
  thresholdText,
  unrankedCard,
} from "../support-card";
import { explainProvision, withWording } from "./explain-provision";
import { explainRuling } from "./explain-ruling";
import { fitted } from "./fit";
import { provisionCard, withoutText } from "./provision-card";
import { rulingCard } from "./ruling-card";

export const PATIENCE_MS = 2000;
/** While the models load no ranking would come in time, so the statute is not held back for one. */
export const PATIENCE_AT_START_MS = 200;

export interface HoverOptions {
  /** Gives each result an action that inserts it. */
  insertLinks?: boolean;
  /** Gives each text of the library an action that opens it. */
  openLinks?: boolean;
  /** Gives a provision that has changed an action that compares its wordings. */
  compareLinks?: boolean;
  /** The address of a link that adds law. */
  addLawUrl?: string;
  /** Waits for the ranking however long it takes. */
  patient?: boolean;
  signal?: AbortSignal;
}

export async function hover(context: Context, options: HoverOptions = {}): Promise<{ span: Span; card: Card } | null> {
  const { draft, offset, revision, say } = context;
  const citation = draft.citationAt(offset);
  if (!citation) return null;
  if (!revision) return { span: citation, card: withoutLibrary(context, citation, ...wayToLaw(context, options)) };
  try {
    return { span: citation, card: await cardFor(context, revision, citation, options) };
  } catch (error) {
    // Damage deep in the library's file shows only when that part is read.
    return {
      span: citation,
      card: withoutLibrary(context, citation, say.libraryProblem(reasonOf(error, context.locale))),
    };
  }
}

async function cardFor(context: Context, revision: Revision, citation: Citation, options: HoverOptions): Promise<Card> {
  const { sentence, language, say } = context;
  const library = revision.library.on(context.draft.day);
  const open = openerOf(context, options);
  if (citation.kind === "ruling")
    return rulingCard(citation, explainRuling(library, citation, language), language, say, undefined, open);
  const meaning = meaningOf(context, library, citation);
  const { provision } = meaning;
  const past = bygone(meaning, context);
  if (past) return withoutLibrary(context, citation, past);
  const explanation = explainProvision(library, provision, language);
  const change = changeAt(library, provision, language);
  const setting = { ...context, change, compares: options.compareLinks, isInferred: citation.inferred === "context" };
  if (sentence) {
    const statuteIn = (wording?: number, path?: boolean): Card =>
      provisionCard(provision, withWording(explanation, provision, wording), setting, open, path);
    return withResults(context, revision, sentence, statuteIn, options);
  }
  const statute = provisionCard(provision, explanation, setting, open);
  const warning = caveat(meaning, context, library);
  return warning ? [[[`⚠ ${warning}`]], ...statute] : statute;
}

async function withResults(
  context: Context,
  revision: Revision,
  sentence: Sentence,
  statuteIn: (wording?: number, path?: boolean) => Card,
  options: HoverOptions,
): Promise<Card> {
  const { draft, language, locale, say, preferences, status } = context;
  const { info } = revision;
  const obstacle = whyNoSearch(context, revision);
  if (obstacle) return [...statuteIn(), "rule", [[obstacle]]];
  const starting = status.device === null || status.device.state === "loading";
  const patience = options.patient ? undefined : starting ? PATIENCE_AT_START_MS : PATIENCE_MS;
  const query = queryFor(draft, sentence, preferences.results, preferences.threshold);
  const outcome = await revision.queue.ask(query, { patience, signal: options.signal });
  const showing: ResultOptions = { sentence: query.text, open: openerOf(context, options) };
  if (outcome.state !== "ranked") {
    const best = { ...outcome, hits: outcome.hits.slice(0, 1) };
    const rest = unrankedCard(outcome, language, say, showing).slice(1);
    return fitted(statuteIn, (room) => unrankedCard(best, language, say, { ...showing, room })[0], rest);
  }

  const threshold = thresholdOf(context, outcome);
  const [first, ...others] = shown(context, revision, sentence, outcome);
  if (!first) return [...statuteIn(), "rule", [[nothingFound(info, threshold, say)]]];
  const [style] = stylesFor(draft, sentence, preferences.citationStyle);
  const anchor = anchorOf(draft, sentence);
  if (options.insertLinks) showing.choose = (hit) => choiceOf(anchor, hit, style);
  const above: Line[] = first.uncertain ? [[aside(say.nearest(thresholdText(threshold)))]] : [];
  const below = first.uncertain
    ? coverage(info, say)
    : info.filling?.includes("rulings") && whatHasArrived(info, locale);
  return fitted(statuteIn, (room) => [...above, ...suggestionBlock(first, language, say, { ...showing, room })], [
    ...others.map((other) => suggestionBlock(other, language, say, showing)),
    ...(below ? [[[aside(below)]]] : []),
  ]);
}

function openerOf({ say }: Context, { openLinks }: HoverOptions): Opener | undefined {
  if (!openLinks) return undefined;
  return (passage) => ({ kind: "open", text: say.open, passage: passage && { id: passage.id, key: passage.key } });
}

function wayToLaw(context: Context, { addLawUrl: url }: HoverOptions): Line {
  if (!url) return [missingLibrary(context)];
  const { noLibrary, addLaw } = FILLING[context.locale];
  const obstacle = obstacleIn(context);
  return obstacle ? [obstacle] : [`${noLibrary} `, { kind: "link", text: `${addLaw}…`, url }];
}

function withoutLibrary({ draft, language, say }: Context, citation: Citation, ...reason: Line): Card {
  if (citation.kind === "ruling") return [...rulingCard(citation, null, language, say), [reason]];
  return [[...withoutText(citation.provision, { draft, language }), reason]];
}
