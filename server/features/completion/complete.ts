import { escapeText } from "../../draft/escape";
import type { Context } from "../context";
import { considerations } from "./considerations";
import { type Cue, cueAt } from "./cue";
import type { Proposal } from "./proposal";
import { acts, articles } from "./statutes";

export interface Completion {
  /** What a proposal replaces. It ends at the cursor, and holds no line break. */
  typed: string;
  /** The best first. Their texts are source in the draft's format. */
  proposals: Proposal[];
}

/** Null wherever the user is not typing a citation. */
export async function complete(context: Context): Promise<Completion | null> {
  const { draft, offset } = context;
  const cue = draft.about ? undefined : cueAt(draft.text, offset, draft.format, draft.acts.inCanton(draft.canton));
  if (!cue) return null;
  const start = offset - cue.typed.length;
  // Code and comments are blank in the prose.
  const isProse = /\S/.test(draft.prose.slice(Math.max(0, start - 2), offset));
  if (!isProse || draft.text.slice(start, offset) !== cue.typed) return null;
  const proposals = (await proposalsFor(context, cue)).map((each) => ({
    ...each,
    text: escapeText(each.text, draft.format),
  }));
  return { typed: cue.typed, proposals };
}

async function proposalsFor(context: Context, cue: Cue): Promise<Proposal[]> {
  if (cue.kind === "act") return acts(context, cue.provision, cue.typed);
  const library = context.revision?.library;
  if (!library) return [];
  if (cue.kind === "consideration") return considerations(context, library, cue.ruling, cue.typed);
  if (cue.kind === "number") return articles(context, cue.typed, "Art.", cue.provision);
  return articles(context, cue.typed, cue.marker, cue.behind);
}
