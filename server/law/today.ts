const HOUR = 3_600_000;
export const DAY_MS = 24 * HOUR;

let known = { hour: Number.NaN, day: "" };

/** The day in Switzerland, such as `2026-01-01`, wherever the machine stands. Each look-up of an act asks for it. */
export function swissDay(): string {
  const hour = Math.floor(Date.now() / HOUR);
  // Sweden writes dates as ISO does.
  if (hour !== known.hour) known = { hour, day: new Date().toLocaleDateString("sv", { timeZone: "Europe/Zurich" }) };
  return known.day;
}

/** The day where the machine stands. */
export function localDay(): string {
  return new Date().toLocaleDateString("sv");
}
