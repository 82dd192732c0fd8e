import { setImmediate } from "node:timers/promises";

/** Long work that yields wherever it may be interrupted. Whoever runs it decides whether it is. */
export type Steps<T = void> = Generator<void, T, void>;

export function finish<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Gives each step a turn of the event loop, so that the editor's requests come in between. */
export async function inTurns<T>(steps: Steps<T>): Promise<T> {
  for (;;) {
    await setImmediate();
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export function* mapInSteps<T, U>(items: readonly T[], change: (item: T) => U): Steps<U[]> {
  const changed: U[] = [];
  for (const item of items) {
    changed.push(change(item));
    yield;
  }
  return changed;
}

/** Work that is done once, by whoever needs it: each goes on where the last one left off. After a fault it starts anew. */
export function shared<T>(start: () => Steps<T>): () => Steps<T> {
  let running: Steps<T> | undefined;
  let last: IteratorResult<void, T> | undefined;
  return function* () {
    while (!last?.done) {
      const steps = running ?? start();
      running = undefined;
      last = steps.next();
      if (last.done) break;
      running = steps;
      yield;
    }
    return last.value;
  };
}
