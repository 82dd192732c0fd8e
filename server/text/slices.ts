// Keeps long work from holding up her keystrokes and requests.
import { setImmediate } from "node:timers/promises";
import type { Steps } from "./steps";

/** A request takes about so many turns of the event loop from its arrival to its answer. */
const REQUEST_TURNS = 3;
const SLICE_MS = 2;

let line: Promise<void> = Promise.resolve();

/** One caller goes on in each turn of the event loop, so that their slices never add up. */
export function nextTurn(): Promise<void> {
  line = line.then(() => setImmediate());
  return line;
}

/** Resolves once an answer that is ready now has been written. */
export async function answered(): Promise<void> {
  for (let turn = 0; turn < REQUEST_TURNS; turn++) await setImmediate();
}

/** Undefined if the result ceased to be wanted, which is asked whenever something else may have run. */
export function inSlices<T>(steps: Steps<T>): Promise<T>;
export function inSlices<T>(
  steps: Steps<T>,
  isWanted: () => boolean,
  turn?: () => Promise<void>,
): Promise<T | undefined>;
export async function inSlices<T>(
  steps: Steps<T>,
  isWanted = (): boolean => true,
  turn = nextTurn,
): Promise<T | undefined> {
  for (;;) {
    await turn();
    if (!isWanted()) return undefined;
    const end = performance.now() + SLICE_MS;
    do {
      const step = steps.next();
      if (step.done) return step.value;
    } while (performance.now() < end);
  }
}
