import { join } from "node:path";
import { DAMAGED_INDEX } from "../drafting/index-messages";
import { UserError } from "../errors";
import type { DeviceState } from "../inference/devices";
import { SHIPPED_MODELS } from "../inference/files";
import { readManifest, rerankerManifest } from "../inference/manifest";
import { Model } from "../inference/model";
import type { SearchOptions } from "../search/types";
import { deviceOf, type Options } from "./options";

export interface CommandSearch extends SearchOptions {
  /** For a command's end: a named GPU that fails gives status 2, even where the command could do without the model. */
  confirmDevice(): Promise<void>;
}

export function searchOptionsOf(options: Options): CommandSearch {
  const { models } = options;
  const device = deviceOf(options);
  let latest: DeviceState = { state: "loading" };
  return {
    device,
    models,
    onDamagedIndex: (file) => console.error(`consid: ${DAMAGED_INDEX.en(file)}`),
    onDevice(state) {
      latest = state;
    },
    async confirmDevice() {
      if (device === "auto" || device === "cpu" || latest.state === "ready") return;
      if (latest.state === "failed") throw new UserError(latest.reason);
      const folder = join(models ?? SHIPPED_MODELS, "reranker");
      const model = new Model(folder, readManifest(join(folder, "manifest.json"), rerankerManifest), device);
      await model.warmUp().finally(() => model.close());
    },
  };
}
