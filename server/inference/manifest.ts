import { createHash } from "node:crypto";
import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { z } from "zod";
import { messageOf, UserError } from "../errors";

/** Source and bundle both lie two folders below it. */
export const PACKAGE_ROOT = resolve(__dirname, "../..");
export const SHIPPED_MODELS = join(PACKAGE_ROOT, "models");
/** More bytes would hold up the event loop. */
const HASHED_AT_ONCE = 2 ** 21;

const files = { weights: z.string(), checksum: z.string(), tokenizer: z.string(), licence: z.string() };
const perGraph = z.object({ cpu: z.string(), gpu: z.string() });
/** ONNX graphs that share `weights` as their external data. Without them, `weights` is a whole ONNX model. */
const graphs = perGraph.extend({ checksums: perGraph.optional() }).optional();

export const embedderManifest = z.discriminatedUnion("kind", [
  z.object({ ...files, kind: z.literal("static"), dimensions: z.int().positive() }),
  z.object({
    ...files,
    graphs,
    kind: z.literal("transformer"),
    dimensions: z.int().positive(),
    maxTokens: z.int().positive(),
    pooling: z.enum(["first", "mean"]),
    prefixes: z.object({ query: z.string(), passage: z.string() }),
  }),
]);

export const rerankerManifest = z.object({
  ...files,
  graphs,
  base: z.string(),
  maxTokens: z.int().positive(),
  expansion: z.enum(["none", "titles", "full"]),
  /** How much of a long Erwägung the model reads, in characters. */
  window: z.int().positive(),
  /** The weights of the relevance signals that are added to the transformer's logit. */
  signals: z.record(z.string(), z.number()),
  biases: z.array(z.number()).length(4),
  platt: z.array(z.object({ slope: z.number(), intercept: z.number() })).length(4),
  threshold: z.number().min(0).max(1),
  /** A guess at the whole logit from the signals alone, and how far the logit hardly ever lies above it. */
  cascade: z
    .object({ signals: z.record(z.string(), z.number()), intercept: z.number(), margin: z.number() })
    .optional(),
});

export type EmbedderManifest = z.infer<typeof embedderManifest>;
export type RerankerManifest = z.infer<typeof rerankerManifest>;

export type OnnxFiles = Pick<RerankerManifest, "weights" | "checksum" | "graphs" | "maxTokens">;

export function readManifest<T>(file: string, schema: z.ZodType<T>): T {
  try {
    return schema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch (error) {
    throw damaged(file, error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error));
  }
}

export async function readWeights(file: string, checksum: string): Promise<Buffer> {
  const weights = await readFile(file).catch((error) => Promise.reject(damaged(file, messageOf(error))));
  const hash = createHash("sha256");
  for (let from = 0; from < weights.length; from += HASHED_AT_ONCE) {
    hash.update(weights.subarray(from, from + HASHED_AT_ONCE));
    await setImmediate();
  }
  if (hash.digest("hex") !== checksum) throw damaged(file, "wrong checksum");
  return weights;
}

/** For a file that ONNX Runtime reads itself. A copy in this process would stay until its next garbage collection. */
export function checkWeights(file: string, checksum: string): void {
  const [hash, chunk] = [createHash("sha256"), Buffer.alloc(2 ** 16)];
  try {
    const handle = openSync(file, "r");
    for (let size = readSync(handle, chunk); size > 0; size = readSync(handle, chunk))
      hash.update(chunk.subarray(0, size));
    closeSync(handle);
  } catch (error) {
    throw damaged(file, messageOf(error));
  }
  if (hash.digest("hex") !== checksum) throw damaged(file, "wrong checksum");
}

export function damaged(file: string, cause: string): UserError {
  const own = file.startsWith(SHIPPED_MODELS) ? "" : ", or, for a model of your own, restore the file";
  const line = cause.replace(/\s+/g, " ").trim();
  return new UserError(`The model file ${file} is missing or damaged (${line}). Install Consid again${own}.`);
}
