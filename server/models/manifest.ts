import { readFileSync } from "node:fs";
import { z } from "zod";
import { messageOf } from "../errors";
import { damaged } from "./files";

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
  /** The file of the boosted trees. */
  trees: z.string(),
  /** Of the trees' best `pairs`, the transformer reads those from `floor` to `ceiling`. `weights` join the two. */
  reading: z.object({
    pairs: z.int().nonnegative(),
    floor: z.number(),
    ceiling: z.number(),
    weights: z.record(z.string(), z.number()),
  }),
  biases: z.array(z.number()).length(4),
  platt: z.array(z.object({ slope: z.number(), intercept: z.number() })).length(4),
  threshold: z.number().min(0).max(1),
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
