import type { Failure } from "../errors";
import type { Library } from "../library/library";
import type { Filter } from "../library/read/filter";
import type { Passage } from "../library/types";
import type { Device, DeviceState } from "../models/devices";
import type { Language } from "../text/types";
import type { OtherVoice, Voice } from "../voices/types";
import type { DatedWording } from "./wording";

/** An Erwägung that the first stage found for a sentence. */
export interface Hit {
  passage: Passage;
  /** The one or two sentences that bear on the query: always a substring of `passage.text`. */
  excerpt: string;
  /** The keys of the passages that say the same and were folded into this one. */
  restatedIn: string[];
  /** The cited provisions whose present wording is younger than the ruling. */
  olderThan?: DatedWording[];
  /** The key of a later ruling that changes this practice, or, unless `sure`, some practice of the same ruling. */
  changed?: { later: string; sure: boolean };
  /** Whose view the excerpt gives. It is another's only where the ruling has no answer to it (`own-voice.ts`). */
  voice?: Voice;
  /** The match was a view that this other Erwägung of the ruling reports. With `givesUp`, the judgement is that one's. */
  answers?: { passage: Passage; voice: OtherVoice; givesUp: boolean };
}

export interface Judgement {
  /** The calibrated P(Y ≥ 3). */
  probability: number;
  /** E[Y], from 0 to 4. */
  expected: number;
}

export type Result = Hit & Judgement;

/** What will be shown of a search: its best `limit` results whose probability reaches `threshold`. */
export interface Wanted {
  limit: number;
  threshold: number;
}

/** One sentence's search, once its first stage is done. */
export interface Search {
  language: Language;
  /** The best hits in the first stage's order. */
  provisional(limit: number): Hit[];
  /**
   * The `wanted` hits or else all, best first. It rejects soon after an abort and keeps
   * what it has judged, so that a second call goes on from there. It rejects too where the reranker fails.
   */
  rank(signal?: AbortSignal, wanted?: Wanted): Promise<Result[]>;
  /** What any passage is given, whether it was found or not. */
  judge(passage: Passage): Promise<Judgement>;
}

export interface SearchOptions {
  device?: Device;
  /** The folder that holds `embedder/`, `reranker/`, `ranking.json` and `words.json`; by default the shipped models. */
  models?: string;
  onDevice?: (state: DeviceState) => void;
  /** Searches go on without the vector index in this file. */
  onDamagedIndex?: (file: string) => void;
}

/** How near some Erwägungen of a ruling come to a sentence. */
export interface Affinity {
  /** The nearest few of them, the nearest first. */
  nearest: Passage[];
  /** Their nearness as a share of that of the ruling's nearest Erwägung. */
  share: number;
  /** The sentence names provisions, and the ruling none of them. */
  lacksProvisions?: boolean;
  /** Each is higher where they are likelier to be cited for it. Only a static embedder gives them. */
  signals?: Record<string, number>;
}

/** Loads nothing before its first search. */
export interface Searcher {
  /** The probability from which a result is shown, unless the user sets her own. */
  readonly defaultThreshold: number;
  /** Starts loading the models and the vector index, so that the first search need not wait for them. */
  warmUp(): void;
  /** The same models, still loaded, for another revision of the library. To close one such searcher closes all. */
  over?(library: Library): Searcher;
  /** The first stage. `sentence` is free of markup and may hold citations; `depth` is the least number of hits to rerank. */
  search(
    sentence: string,
    options?: {
      before?: string;
      language?: Language;
      canton?: string;
      depth?: number;
      filter?: Filter;
      signal?: AbortSignal;
    },
  ): Promise<Search>;
  /** Judges one pair as `search` would. */
  score(sentence: string, passage: Passage, before?: string, canton?: string): Promise<Judgement>;
  /** Orders passages by how likely each treats the sentence, without the reranker. */
  shortlist(sentence: string, passages: readonly Passage[], before?: string): Promise<Passage[]>;
  /** Measures the `cited` among all Erwägungen of one ruling, in a few milliseconds. */
  affinity(sentence: string, all: readonly Passage[], cited: readonly Passage[], before?: string): Promise<Affinity>;
  /** By the ruling's id, the cosines of the Regesten that come nearest, in a few milliseconds. */
  nearRegesten(sentence: string, before?: string): Promise<Map<number, number>>;
  /** Ends the inference process. The library stays open. */
  close(): void;
}

/** A longer query is refused. */
export const LONGEST_QUERY = 20_000;

/** Far more than the reranker reads; it bounds the cache's keys in a text without full stops. */
export const MAX_QUERY_LENGTH = 2000;

/** Where no result reaches the threshold, one is still named, as uncertain, from this probability up. */
export const REAL_CHANCE = 0.1;
/** How many of those are named at most. */
export const NEAREST = 2;

export interface SearchRequest {
  text: string;
  /** The sentences that precede it in its paragraph (`draft/before.ts`); empty for the first. */
  before: string;
  /** By default the text's own. */
  language?: Language;
  /** Her canton's two letters. */
  canton?: string;
  /** The least number of hits to rerank. */
  depth: number;
  /** Only the best `depth` results from this probability up are wanted; null is the model's own. Without it, all are. */
  threshold?: number | null;
  filter?: Filter;
}

export interface Ranking {
  /** Best first: those that the query wants. */
  results: Result[];
  /** Where there is none: the best few that have a real chance. */
  nearest?: Result[];
  language: Language;
  defaultThreshold: number;
}

export type Outcome =
  | ({ state: "ranked" } & Ranking)
  /** `hits` is empty while the first stage is still running. */
  | { state: "provisional"; hits: Hit[] }
  | ({ state: "failed"; hits: Hit[] } & Failure);

/** The searches of one revision of the library, and what they have found. */
export interface Searches {
  /** Never starts a search. */
  cached(request: SearchRequest): Ranking | undefined;
  /**
   * Searches before all else. After `patience` milliseconds or an abort it answers with what there is;
   * the search goes on until the user asks for another or edits, so that her next hover finds it done.
   */
  ask(request: SearchRequest, options?: { patience?: number; signal?: AbortSignal }): Promise<Outcome>;
}
