import { window } from "vscode";
import { cantonName } from "../../server/law/cantons";
import { COLLECTIONS } from "../../server/law/collections";
import { t } from "../l10n";
import { readSettings } from "../settings";

/** The cantons whose acts she wants, of those that can be downloaded. Her own is ticked. */
export async function pickCantonsForActs(): Promise<string[]> {
  const hers = readSettings().canton;
  const items = Object.entries(COLLECTIONS)
    .filter(([, { isLexWork }]) => isLexWork)
    .map(([canton, { site }]) => ({
      canton,
      label: cantonName(canton),
      description: `${canton} · ${new URL(site).hostname}`,
      picked: canton === hers,
    }));
  const others = Object.keys(COLLECTIONS).filter((canton) => !COLLECTIONS[canton].isLexWork);
  const picked = await window.showQuickPick(items, {
    title: t("Add Law to the Library"),
    placeHolder: t("Not available: {0}", others.join(", ")),
    canPickMany: true,
    matchOnDescription: true,
  });
  return picked?.map(({ canton }) => canton) ?? [];
}
