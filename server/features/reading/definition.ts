import type { Place } from "../../draft/law-text";
import { isWithin, named } from "../../law/numbering";
import type { ProvisionCitation, RulingCitation } from "../../law/types";
import type { Library } from "../../library/library";
import { type Context, missingLibrary } from "../context";
import { laterNote } from "../day/dating";
import { explainProvision } from "../hover/explain-provision";
import { absence } from "../hover/provision-card";
import { placeInAct } from "./act-text";
import { bygone, caveat, meaningOf } from "./meaning";
import { placeInRuling } from "./ruling-text";

export interface Definition {
  place?: Place;
  /** Why there is no place, or why it is not quite what the citation means. */
  note?: string;
}

export function definition(context: Context, citation: ProvisionCitation | RulingCitation): Definition {
  const library = context.revision?.library.on(context.draft.day);
  if (!library) return { note: missingLibrary(context) };
  return citation.kind === "ruling" ? ofRuling(context, library, citation) : ofProvision(context, library, citation);
}

function ofRuling(context: Context, library: Library, citation: RulingCitation): Definition {
  const { consideration, page } = citation;
  const ruling = library.ruling(citation.ruling, citation.date);
  if (!ruling) return { note: context.say.rulingAbsent };
  const all = library.considerations(ruling);
  const cited = consideration ? named(all, consideration) : [];
  const onPage = (consideration ? cited : all).find(
    ({ pages }) => page && pages && pages[0] <= page && page <= pages[1],
  );
  if (!consideration || cited.length > 0) return { place: placeInRuling(library, ruling, onPage ?? cited[0], context) };
  const parent = all.findLast(({ number }) => number && isWithin(consideration, number));
  return {
    place: placeInRuling(library, ruling, parent, context),
    note: context.say.considerationAbsent(consideration),
  };
}

function ofProvision(context: Context, library: Library, citation: ProvisionCitation): Definition {
  const meaning = meaningOf(context, library, citation);
  const past = bygone(meaning, context);
  if (past) return { note: past };
  const explanation = explainProvision(library, meaning.provision, context.language);
  if (explanation.kind !== "article") return { note: absence(explanation, context) };
  return {
    place: placeInAct(library, explanation.article, context),
    note: caveat(meaning, context, library) ?? laterNote(explanation.article, library.day, context.locale),
  };
}
