/** Whose collection an act stands in: `CH`, or a canton's two letters. */
export type Jurisdiction = string;

export const FEDERAL: Jurisdiction = "CH";

/** What a cantonal act has for an SR number: `BS 270.100`. It equals no federal number, nor another canton's. */
export function cantonalSr(canton: string, number: string): string {
  return `${canton} ${number}`;
}

export function jurisdictionOf(sr: string): Jurisdiction {
  return /^[A-Z]{2} /.test(sr) ? sr.slice(0, 2) : FEDERAL;
}

export function isFederal(sr: string | null): boolean {
  return sr !== null && jurisdictionOf(sr) === FEDERAL;
}

/** The number in the act's own collection. */
export function numberOf(sr: string): string {
  return jurisdictionOf(sr) === FEDERAL ? sr : sr.slice(3);
}

/** The canton in an act's name, such as `GOG/BS`. */
export function cantonOfAct({ act, sr }: { act: string; sr: string | null }): string | undefined {
  return isFederal(sr) ? undefined : /\/([A-Z]{2})$/.exec(act)?.[1];
}
