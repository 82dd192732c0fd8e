// What a long draft costs while she types in it. scripts/benchmark/typing.ts measures the same in the built server.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { checkDraft } from "../../../server/checks/check";
import { Snapshot } from "../../../server/draft/snapshot";
import { inSlices } from "../../../server/text/slices";
import { finish, type Steps, shared } from "../../../server/text/steps";
import { checker } from "../checks/fixture";

const { library } = checker();
const PARAGRAPH = `${"Der Mieter haftet für den Schaden – den er an der Sache anrichtet. ".repeat(14)}Vgl. Art. 41 OR.\n\n`;

test("edits all over a draft keep none of its earlier versions alive", () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const live = (): number => {
    collect();
    collect();
    return process.memoryUsage().heapUsed + process.memoryUsage().external;
  };
  const paragraphs = Array.from({ length: 100 }, () => PARAGRAPH);
  let snapshot = new Snapshot(paragraphs.join(""), "markdown");
  const edit = (from: number, to: number): void => {
    for (let count = from; count < to; count++) {
      paragraphs[(count * 37) % 100] = `Der Fall ${count} folgt aus BGE 148 I ${1000 + count} E. 2. ${PARAGRAPH}`;
      snapshot = snapshot.followedBy(paragraphs.join(""));
      checkDraft(snapshot.parse(library().acts()), library());
    }
  };
  edit(0, 1);
  const before = live();
  edit(1, 101);
  // A version takes two bytes a character, and each of a hundred pieces could hold on to another.
  expect(live() - before).toBeLessThan(20 * 2 * snapshot.text.length);
});

test("of the versions that wait while one is parsed, only the latest is parsed too", async () => {
  const versions = [new Snapshot(PARAGRAPH.repeat(20), "markdown")];
  const prepared = [versions[0].prepare()];
  for (const typed of [" Art. 1 OR", " Art. 2 OR"]) {
    const last = versions[versions.length - 1];
    versions.push(last.followedBy(last.text + typed));
    prepared.push(versions[versions.length - 1].prepare());
  }
  await Promise.all(prepared);
  expect(versions.map((version) => Reflect.get(version, "parsed")?.citations.length)).toEqual([20, undefined, 22]);
});

test("work in slices lets other events in, and ends once it is not wanted", async () => {
  let [isWanted, steps] = [true, 0];
  function* endless(): Steps {
    for (;;) {
      if (steps++ === 0) setTimeout(() => (isWanted = false));
      yield;
    }
  }
  expect(await inSlices(endless(), () => isWanted)).toBeUndefined();
  expect(steps).toBeGreaterThan(0);
});

test("shared work goes on where it was left, and starts anew after a fault", () => {
  const done: string[] = [];
  const work = shared(function* () {
    done.push("first");
    yield;
    if (done.push("second") === 2) throw new Error("busy");
    return done.length;
  });
  work().next();
  expect(() => finish(work())).toThrow("busy");
  expect([finish(work()), finish(work()), done]).toEqual([4, 4, ["first", "second", "first", "second"]]);
});
