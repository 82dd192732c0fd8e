import { expect, test } from "vitest";
import { parquetOf } from "../../loopback/opencaselaw";
import { zurichText } from "../../unit/courts/fixture";
import { requestsFor, setUp } from "../../unit/download/fixture";

const row = (court, docket) => ({
  ...{ decision_id: `${court}_${docket}`, court, docket_number: docket, decision_date: "2026-04-23" },
  full_text: zurichText(docket),
});

test("the chosen courts come, an update remembers them, and a mistyped one is forgotten", async () => {
  const { consid, json, failing, keys, opencaselaw } = await setUp();
  Object.assign(opencaselaw.files, {
    bvger: parquetOf([row("bvger", "F-3740/2026")]),
    zh_obergericht: parquetOf([row("zh_obergericht", "PS260151"), row("zh_obergericht", "PS260110")]),
    zh_handelsgericht: parquetOf([row("zh_handelsgericht", "HG260001")]),
  });
  const summary = await failing("library", "add", "opencaselaw", "--years", "none", "--courts", "bvger,zh,be_nirgends");
  expect(summary).toMatchObject({ added: 4, failed: [{ file: "be_nirgends" }] });
  expect(keys()).toEqual(["BVGer F-3740/2026", "ZH HG260001", "ZH PS260110", "ZH PS260151"]);
  expect(requestsFor(opencaselaw, "ag_gerichte.parquet")).toEqual([]);

  opencaselaw.files.zh_obergericht = parquetOf([row("zh_obergericht", "PS260151"), row("zh_obergericht", "LB260001")]);
  expect(await json("library", "update", "opencaselaw")).toMatchObject({ added: 1, withdrawn: 1, failed: [] });

  opencaselaw.files.bvger = parquetOf([row("bvger", "F-3740/2026"), row("bvger", "E-1/2026")]);
  opencaselaw.deltas["2026-05-01"] = parquetOf([row("bvger", "E-1/2026"), row("ge_gerichte", "ATA/1/2026")]);
  expect(await json("library", "update", "opencaselaw")).toMatchObject({ added: 1, skipped: [] });
  expect(requestsFor(opencaselaw, "bvger.parquet")).toHaveLength(1);

  const { stdout } = await consid("library", "courts");
  expect(stdout).toMatch(/^ag_gerichte +1 MB {2}Gerichte AG\nbvger +1 MB {2}Bundesverwaltungsgericht \(chosen\)$/m);
});
