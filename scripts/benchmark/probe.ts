// Runs inside the measured server, and answers over a channel of its own. It does nothing until it is asked.
import { readFileSync } from "node:fs";

export interface Stall {
  wall: number;
  /** The most CPU time that the event loop's thread spent in one stall, which other work on the machine hardly changes. */
  cpu: number;
}

export interface Answers {
  /** The longest stall since the last question. The first starts a timer. */
  stall: Stall;
  /** Stops that timer. */
  rest: null;
  /** The bytes that a full garbage collection leaves. */
  live: number;
}

const TICK_MS = 2;

let timer: NodeJS.Timeout | undefined;
let last = now();
let longest: Stall = { wall: 0, cpu: 0 };

function now(): Stall {
  const nanoseconds = process.platform === "linux" ? readFileSync("/proc/thread-self/schedstat", "latin1") : "";
  return { wall: performance.now(), cpu: Number.parseInt(nanoseconds, 10) / 1e6 };
}

function tick(): void {
  const [before, after] = [last, now()];
  last = after;
  longest = {
    wall: Math.max(longest.wall, after.wall - before.wall),
    cpu: Math.max(longest.cpu, after.cpu - before.cpu),
  };
}

const ANSWERS: { [Question in keyof Answers]: () => Answers[Question] } = {
  stall() {
    if (timer) tick();
    else [timer, last] = [setInterval(tick, TICK_MS), now()];
    const stall = longest;
    longest = { wall: 0, cpu: 0 };
    return stall;
  },
  rest() {
    clearInterval(timer);
    timer = undefined;
    return null;
  },
  live() {
    // The first collection only finds which buffers are dead.
    globalThis.gc?.();
    globalThis.gc?.();
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  },
};

process.on("message", (question: keyof Answers) => process.send?.({ answer: ANSWERS[question]() }));
