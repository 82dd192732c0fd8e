import { expect, test, vi } from "vitest";
import { pickCourts } from "../../../client/library/pick-courts";

const shown = vi.hoisted(() => [] as string[]);
vi.mock("../../../client/settings", () => ({ readSettings: () => ({ canton: "ZH" }) }));
vi.mock("vscode", () => ({
  QuickPickItemKind: { Separator: -1 },
  window: {
    async showQuickPick(items) {
      shown.push(...items.flatMap(({ label, description }) => (description ? `${label}: ${description}` : [])));
      return items.filter(({ picked }) => picked);
    },
  },
}));

test("she picks among courts and cantons with their sizes, her own canton first and ticked", async () => {
  const offer = (court, canton, megabytes, chosen = false) => ({
    court,
    canton,
    name: court,
    bytes: megabytes * 1e6,
    chosen,
  });
  const offered = [
    offer("bvger", null, 849, true),
    offer("ge", "GE", 1265),
    offer("og", "ZH", 261),
    offer("hg", "ZH", 9),
  ];
  expect(await pickCourts(offered)).toEqual(["ZH"]);
  expect(shown).toEqual([
    "bvger: 849 MB · in your library",
    "All courts of ZH: 270 MB",
    "og: 261 MB",
    "hg: 9 MB",
    "All courts of GE: 1’265 MB",
  ]);
});
