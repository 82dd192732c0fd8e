import { availableParallelism, cpus } from "node:os";

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

export function spread(times: number[], what = "sentences"): string {
  const [median, p95] = [0.5, 0.95].map((share) => milliseconds(percentile(times, share)));
  return `median ${median}, p95 ${p95} (${times.length} ${what})`;
}

export function milliseconds(time: number): string {
  return `${time.toFixed(time < 20 ? 1 : 0)} ms`;
}

export function report(name: string, value: string): void {
  console.log(`${name.padEnd(34)}${value}`);
}

export function machine(): string {
  return `${availableParallelism()} × ${cpus()[0]?.model}, Node ${process.versions.node}`;
}

/** So many items, spread evenly over a list. */
export function evenly<T>(all: readonly T[], count: number): T[] {
  return Array.from({ length: count }, (_, index) => all[Math.floor((index * all.length) / count)]);
}
