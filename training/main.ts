import { messageOf, UserError } from "../server/errors";

type Step = (args: string[]) => Promise<void>;

const STEPS: Record<string, () => Promise<Step>> = {
  all: async () => (await import("./recipe")).runRecipe,
  embedder: async () => (await import("./embedder/train")).trainEmbedder,
  queries: async () => (await import("./queries/command")).writeQueries,
  words: async () => (await import("./ranking/words")).fitWords,
  fusion: async () => (await import("./ranking/fusion")).fitFusion,
  pools: async () => (await import("./pools")).writePools,
  base: async () => (await import("./reranker/base")).prepareBase,
  tune: async () => (await import("./reranker/tune")).tuneReranker,
  calibrate: async () => (await import("./reranker/calibrate")).calibrateReranker,
  export: async () => (await import("./reranker/export")).exportReranker,
  distil: async () => (await import("./embedder/distil")).distilEmbedder,
  align: async () => (await import("./embedder/align")).alignEmbedder,
  evaluate: async () => (await import("./evaluation/report")).evaluate,
  reader: async () => (await import("./reader/measure")).measureReader,
  label: async () => (await import("./labelling/command")).label,
  "voice-sheets": async () => (await import("./voices/label")).cutVoiceSheets,
  "voice-labels": async () => (await import("./voices/label")).readVoiceSheet,
  voices: async () => (await import("./voices/train")).trainVoices,
  "evaluate-voices": async () => (await import("./voices/train")).evaluateVoices,
};

async function main([name, ...args]: string[]): Promise<void> {
  if (!Object.hasOwn(STEPS, name)) {
    throw new UserError(`Name a step: ${Object.keys(STEPS).join(", ")}. docs/training.md describes them.`);
  }
  await (await STEPS[name]())(args);
}

main(process.argv.slice(2)).then(
  // A step may have left an inference process open.
  () => process.stdout.write("", () => process.exit(0)),
  (error) => {
    const known = error instanceof UserError || String(error?.code).startsWith("ERR_PARSE_ARGS");
    console.error(known ? `train: ${messageOf(error)}` : error);
    process.exit(2);
  },
);
