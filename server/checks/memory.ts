import type { Library } from "../library/library";
import { type ActOutline, actOutline, type OutlinedConsideration, rulingOutline } from "../library/read/outlines";
import type { Ruling } from "../library/types";

/** Each keystroke in a checked sentence leaves a value behind that is never asked for again. */
const NEW_PER_GENERATION = 300;

/** What is asked for moves to `young`. So a draft of any length keeps its values, and all others die out. */
interface Generations {
  young: Map<string, unknown>;
  old: Map<string, unknown>;
  computed: number;
}

type Memory = Map<string, Generations>;
const memories = new WeakMap<Library, Memory>();

/** Forgets all if the library has changed. Once for a draft, since asking the database for each citation is too slow. */
export function renewMemory(library: Library): Memory {
  const memory = library.derived(`checks ${library.day}`, (): Memory => new Map());
  memories.set(library, memory);
  for (const [name, { young, computed }] of memory) {
    if (computed >= NEW_PER_GENERATION) memory.set(name, { young: new Map(), old: young, computed: 0 });
  }
  return memory;
}

/** A value that is computed once for each key and revision of the library, for as long as it is in use. */
export function remembered<T>(library: Library, name: string, key: string, compute: () => T): T {
  const memory = memories.get(library) ?? renewMemory(library);
  if (!memory.has(name)) memory.set(name, { young: new Map(), old: new Map(), computed: 0 });
  const values = memory.get(name) as Generations;
  if (!values.young.has(key)) {
    const isKnown = values.old.has(key);
    if (!isKnown) values.computed++;
    values.young.set(key, isKnown ? values.old.get(key) : compute());
  }
  return values.young.get(key) as T;
}

/** Whether a first download has yet to bring some of these. */
export function awaits(library: Library, kind: "acts" | "rulings"): boolean {
  return remembered(library, "awaits", kind, () => library.info().filling?.includes(kind) ?? false);
}

export function rulingsUnder(library: Library, key: string): Ruling[] {
  return remembered(library, "rulings", key, () => library.rulings(key));
}

export function actUnder(library: Library, sr: string): ActOutline | null {
  return remembered(library, "act", sr, () => actOutline(library, sr));
}

export function outlineOf(library: Library, ruling: Ruling): OutlinedConsideration[] {
  return remembered(library, "outline", ruling.key, () => rulingOutline(library, ruling));
}
