// Measures `weak-support` on real citations, and with a random ruling or Erwägung in their place.
// The citing judgments are taken out of a copy of the library, so that no sentence finds itself.
// Usage: npm run evaluate:support -- --library DIR [--half fit|test] [--sources court,basel,brief]
//        [--basel N] [--brief N] [--planted N] [--fit] [--texts]
import { parseArgs } from "node:util";
import { isRuling, type Occurrence, occurrencesOf } from "../../server/checks/occurrence";
import { judgedRuling, logitOf, type Scope, suspicionOf } from "../../server/checks/support/suspicion";
import { weakSupport } from "../../server/checks/support/weak";
import { ParsedDraft } from "../../server/draft/snapshot";
import { Engine } from "../../server/engine/engine";
import { openLibrary } from "../../server/engine/library";
import { mainLevel } from "../../server/law/numbering";
import type { RulingCitation } from "../../server/law/types";
import type { Library } from "../../server/library/library";
import type { Ruling } from "../../server/library/types";
import { allRulings, heldOutLibrary } from "../../training/held-out";
import { draw, shuffled } from "../../training/random";
import { type Example, fitWeights } from "./support/logistic";
import { type Half, textsOf } from "./support/material";

type Site = Occurrence<RulingCitation>;

const SHORTEST_PLANTED = 200;
/** Any BGE, one of the same part (which mostly means the same branch of law), or another Erwägung of the cited ruling. */
const PLANTS = ["any", "any with E.", "same part", "same part with E.", "other E."];
const text = (fallback: string) => ({ type: "string", default: fallback }) as const;
const { values } = parseArgs({
  options: {
    ...{ library: { type: "string" }, work: text("work"), half: text("test"), sources: text("court,basel,brief") },
    ...{ basel: text("500"), brief: text("500"), planted: text("100") },
    ...{ fit: { type: "boolean" }, texts: { type: "boolean" } },
  },
});

/** The citation's paragraph once more, with another citation in its place. */
function planted(site: Site, plant: string, leading: Ruling[]): Site | undefined {
  const { library, draft, citation } = site;
  const own = judgedRuling(site) as Ruling;
  const pick = <T>(items: T[]): T | undefined =>
    items[Math.floor(draw(plant, citation.start, draft.text.length, items.length) * items.length)];
  const partOf = ({ bge }: Ruling): string | undefined => bge?.split(" ")[1];
  const others = leading.filter(
    (each) => each.id !== own.id && (plant.startsWith("any") || partOf(each) === partOf(own)),
  );
  const ruling = plant === "other E." ? own : pick(others);
  const isApart = (number: string): boolean =>
    ruling !== own || mainLevel(number) !== mainLevel(citation.consideration ?? "");
  const passages = (ruling ? library.considerations(ruling) : []).filter(
    ({ published, text, number }) => published !== false && text.length >= SHORTEST_PLANTED && isApart(number),
  );
  const key = (plant.endsWith("E.") ? pick(passages) : ruling)?.key;
  if (!key) return undefined;
  const before = draft.text.slice(0, citation.start).split("\n\n").at(-1) as string;
  const [behind] = draft.text.slice(citation.end).split("\n\n");
  return sitesIn(new ParsedDraft(before + key + behind, "plaintext", library.acts()), library).find(
    ({ citation }) => citation.canonical === key,
  );
}

/** The same citation without its Erwägung. */
function asWhole(site: Site): Site {
  return Object.create(site, { citation: { value: { ...site.citation, consideration: undefined } } });
}

function sitesIn(draft: ParsedDraft, library: Library): Site[] {
  return occurrencesOf(draft, library, "en").filter(isRuling).filter(judgedRuling);
}

async function main(): Promise<void> {
  const full = openLibrary(values.library);
  const most = { basel: Number(values.basel), brief: Number(values.brief) };
  const texts = textsOf(full, process.env.CONSID_TEST_DATA ?? "", values.fit ? "fit" : (values.half as Half), most);
  const library = await heldOutLibrary(full, values.work);
  const leading = allRulings(library).filter(({ bge }) => bge);
  const engine = new Engine({ folder: library.folder, device: "cpu" });
  const searcher = (): ReturnType<Engine["searcher"]> => engine.searcher();
  const examples: Record<Scope, Example[]> = { consideration: [], ruling: [] };
  const learn = async (site: Site | undefined, isRight: boolean): Promise<void> => {
    const suspicion = site && (await suspicionOf(site, searcher));
    if (suspicion) examples[suspicion.scope].push({ signals: suspicion.signals, isRight });
  };
  const isFaulted = async (site: Site, label: string, isRight: boolean): Promise<boolean> => {
    const [finding] = await weakSupport.run(site, { searcher });
    if (values.texts && isRight === !!finding) {
      const suspicion = await suspicionOf(site, searcher);
      const logit = suspicion ? logitOf(suspicion.scope, suspicion.signals).toFixed(1) : "skipped";
      console.log([label, logit, site.sentence?.text, finding?.message].join("\t"));
    }
    return !!finding;
  };

  for (const source of values.sources.split(",")) {
    const drafts = texts.flatMap((each) =>
      each.source === source ? new ParsedDraft(each.text, "plaintext", library.acts()) : [],
    );
    const sites = shuffled(
      drafts.flatMap((draft) => sitesIn(draft, library)),
      source,
    );
    if (values.fit) {
      for (const [at, site] of sites.entries()) {
        await learn(site, true);
        if (site.citation.consideration) await learn(asWhole(site), true);
        const kind = at % 3 === 0 ? "same part" : "any";
        for (const plant of [kind, `${kind} with E.`]) await learn(planted(site, plant, leading), false);
      }
      continue;
    }
    let [alarms, bare] = [0, 0];
    for (const site of sites) {
      alarms += Number(await isFaulted(site, source, true));
      bare += Number(await isFaulted(asWhole(site), `${source} without E.`, true));
    }
    const citations = drafts.reduce((sum, draft) => sum + draft.citations.length, 0);
    console.log(`${source}: ${drafts.length} texts, ${citations} citations, ${sites.length} of rulings in the library`);
    console.log(`  faulted: ${alarms}; with the Erwägungen left out: ${bare}`);
    for (const plant of PLANTS) {
      const wrong = sites.slice(0, Number(values.planted)).flatMap((site) => planted(site, plant, leading) ?? []);
      let caught = 0;
      for (const site of wrong) caught += Number(await isFaulted(site, `${source} ${plant}`, false));
      console.log(`  ${plant}: caught ${caught} of ${wrong.length}`);
    }
  }
  if (values.fit)
    console.log({ consideration: fitWeights(examples.consideration), ruling: fitWeights(examples.ruling) });
  engine.close();
}

void main();
