// The reference pipeline as one would first build it, with each library's usual settings.
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { openLibrary } from "../../../server/engine/library";
import { SHIPPED_MODELS } from "../../../server/models/files";
import { paddedRunner } from "../../../server/models/onnx/padded";
import { loadTokenizer } from "../../../server/models/tokenizer";
import { expand } from "../../../server/search/expansion";
import { FirstStage } from "../../../server/search/first-stage/first-stage";
import { buildQuery } from "../../../server/search/query";
import { runPython } from "../../../training/workspace";
import type { Run } from "../hovers";
import { FIRST_SENTENCE } from "../samples";
import type { TrigramSearch } from "./trigrams";

const CROSS_ENCODER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1";
const FROM_EACH_SOURCE = 30;
const MAX_TOKENS = 512;
const BATCH = 16;

type Rerank = (query: string, passages: string[]) => Promise<number[]>;

/** Puts `model.onnx` and `tokenizer.json` into a folder that lacks them. It needs the training's Python. */
export function exportCrossEncoder(folder: string): void {
  if (!existsSync(join(folder, "model.onnx"))) runPython("reference", folder, { base: CROSS_ENCODER });
}

/** Each sentence's times. Indexing, loading and a first short search are not counted. */
export async function plainSearches(
  folder: string,
  trigrams: TrigramSearch,
  model: string,
  sentences: string[],
): Promise<Partial<Run>[]> {
  const library = openLibrary(folder);
  try {
    const stage = await FirstStage.open(library, SHIPPED_MODELS);
    const rerank = await loadCrossEncoder(model);
    await search(stage, trigrams, (query, passages) => rerank(query, passages.slice(0, 2)), FIRST_SENTENCE);
    const runs: Partial<Run>[] = [];
    for (const sentence of sentences) runs.push(await search(stage, trigrams, rerank, sentence));
    return runs;
  } finally {
    library.close();
  }
}

async function loadCrossEncoder(folder: string): Promise<Rerank> {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const { InferenceSession, Tensor } = await import("onnxruntime-node");
  const session = await InferenceSession.create(join(folder, "model.onnx"), {
    intraOpNumThreads: availableParallelism(),
  });
  const run = paddedRunner(session, Tensor);
  const tokenizer = await loadTokenizer(join(folder, "tokenizer.json"), MAX_TOKENS);
  return async (query, passages) => {
    const pairs = await Promise.all(passages.map((passage) => tokenizer.encodePair(query, passage)));
    const logits: number[] = [];
    while (logits.length < pairs.length)
      logits.push(...(await run(pairs.slice(logits.length, logits.length + BATCH))).map(([logit]) => logit));
    return logits;
  };
}

/** The query and the dense search are Consid's own. The reference's embedder is a large transformer, and slower. */
async function search(
  stage: FirstStage,
  trigrams: TrigramSearch,
  rerank: Rerank,
  sentence: string,
): Promise<Partial<Run>> {
  const { library } = stage;
  const index = await stage.index();
  const start = performance.now();
  let last = start;
  const lap = (): number => {
    const before = last;
    last = performance.now();
    return last - before;
  };

  const built = await buildQuery(stage, sentence);
  const query = lap();
  const byWords = trigrams(built.sentence);
  const keyword = lap();
  // The index also holds glosses, which the reference lacks.
  const byVector = (await index.nearest(built.vector, 4 * FROM_EACH_SOURCE)).passages.slice(0, FROM_EACH_SOURCE);
  const dense = lap();
  const passages = [...new Set([...byWords, ...byVector])].flatMap((id) => library.passage(id)?.text ?? []);
  const fusion = lap();
  const first = last - start;
  const logits = await rerank(expand(built.sentence, built.articles, "titles"), passages);
  return { query, keyword, dense, fusion, first, reranking: lap(), pairs: logits.length, hover: last - start };
}
