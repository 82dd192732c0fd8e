import { join } from "node:path";
import type { Device, DeviceState } from "../../models/devices";
import { type RerankerManifest, readManifest, rerankerManifest } from "../../models/manifest";
import { Model } from "../../models/onnx/model";
import { loadTokenizer, type Tokenizer } from "../../models/tokenizer";
import { expand } from "../expansion";
import type { Candidate } from "../first-stage/fold";
import { type Signals, weighted } from "../first-stage/signals";
import { leans, type Query } from "../query";
import { opening, windowOf } from "../reading";
import { timings } from "../timings";
import { type Forest, forestLogit, forestManifest } from "./trees";

/** What the transformer reads, in training as in serving. */
export interface Pair {
  query: string;
  passage: string;
}

const LONGEST = { before: 200, regeste: 300 };

/** The Regeste's sentence comes first, since it is in her language and says what the Court decided. */
export function pairOf(
  query: Query,
  { reading, regeste }: Pick<Candidate, "reading" | "regeste">,
  form: Pick<RerankerManifest, "expansion" | "window">,
): Pair {
  const sentence = leans(query) ? `${query.before.slice(-LONGEST.before)} ${query.sentence}` : query.sentence;
  const holding = opening(regeste, LONGEST.regeste);
  return {
    query: expand(sentence, query.articles, form.expansion),
    passage: `${holding} § ${windowOf(reading, form.window - Math.floor(holding.length / 2))}`,
  };
}

/** The transformer takes as long as all the rest of a search, so it reads a best hit only where the trees are in doubt. */
export function worthReading<T extends { logit: number }>(
  guessed: readonly T[],
  { pairs, floor, ceiling }: Omit<RerankerManifest["reading"], "weights">,
): T[] {
  return guessed
    .toSorted((a, b) => b.logit - a.logit)
    .slice(0, pairs)
    .filter(({ logit }) => logit >= floor && logit < ceiling);
}

/** Boosted trees over a hit's signals, and a cross-encoder for the best hits. */
export class Reranker {
  readonly manifest: RerankerManifest;
  readonly model: Model;
  private forest: Forest | undefined;
  private tokenizer: Promise<Tokenizer> | undefined;

  constructor(
    private readonly folder: string,
    device: Device = "auto",
    onDevice?: (state: DeviceState) => void,
  ) {
    this.manifest = readManifest(join(folder, "manifest.json"), rerankerManifest);
    this.model = new Model(folder, this.manifest, device, onDevice);
  }

  async warmUp(): Promise<void> {
    await Promise.all([this.model.warmUp(), this.loadedTokenizer()]);
  }

  /** CORAL's z by the signals alone. */
  guess(signals: Signals): number {
    this.forest ??= readManifest(join(this.folder, this.manifest.trees), forestManifest);
    return forestLogit(this.forest, signals);
  }

  /** CORAL's z from the trees' and the transformer's. */
  joined(guess: number, transformer: number): number {
    return weighted(this.manifest.reading.weights, { guess, transformer, one: 1 });
  }

  /** The transformer's z for each pair. It loads even for none, or a damaged model would fail only some searches. */
  async logits(pairs: readonly Pair[]): Promise<number[]> {
    timings.pairs += pairs.length;
    const { encodePair } = await this.loadedTokenizer();
    const rows = await this.model.run(await Promise.all(pairs.map(({ query, passage }) => encodePair(query, passage))));
    return rows.map(([logit]) => logit);
  }

  private loadedTokenizer(): Promise<Tokenizer> {
    this.tokenizer ??= loadTokenizer(join(this.folder, this.manifest.tokenizer), this.manifest.maxTokens);
    return this.tokenizer;
  }
}
