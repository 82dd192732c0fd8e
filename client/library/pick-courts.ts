// Her choice among the other courts. The source is asked for their sizes only once she has opened it.
import { type QuickPickItem, QuickPickItemKind, window } from "vscode";
import type { OfferedCourt } from "../../server/sources/opencaselaw/courts";
import { t } from "../l10n";
import { readSettings } from "../settings";

type Item = QuickPickItem & { choice?: string };

/** What `--courts` takes, or nothing. */
export async function pickCourts(offered: OfferedCourt[]): Promise<string[]> {
  const { canton: hers } = readSettings();
  const item = (label: string, choice: string, courts: OfferedCourt[]): Item => {
    const size = t("{0} MB", Math.ceil(courts.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6));
    const isHeld = courts.every(({ chosen }) => chosen);
    const description = isHeld ? `${size} · ${t("in your library")}` : size;
    return { label, description, choice, picked: choice === hers && !isHeld };
  };
  const group = (label: string, courts: OfferedCourt[], all: Item[] = []): Item[] => [
    { label, kind: QuickPickItemKind.Separator },
    ...all,
    ...(all.length > 0 && courts.length === 1 ? [] : courts.map((each) => item(each.name, each.court, [each]))),
  ];
  const cantons = [...new Set(offered.flatMap(({ canton }) => canton ?? []))].sort(
    (a, b) => Number(b === hers) - Number(a === hers) || a.localeCompare(b),
  );
  const items = [
    ...group(
      t("Federal courts"),
      offered.filter(({ canton }) => !canton),
    ),
    ...cantons.flatMap((canton) => {
      const courts = offered.filter((each) => each.canton === canton);
      return group(canton, courts, [item(t("All courts of {0}", canton), canton, courts)]);
    }),
  ];
  const picked = await window.showQuickPick(items, {
    title: t("Add Law to the Library"),
    placeHolder: t("Choose cantons and courts. The library grows by several times the download."),
    canPickMany: true,
  });
  return picked?.flatMap(({ choice }) => choice ?? []) ?? [];
}
