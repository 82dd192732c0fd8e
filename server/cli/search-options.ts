import { DAMAGED_INDEX } from "../drafting/index-messages";
import type { SearchOptions } from "../search/types";
import { deviceOf, type Options } from "./options";

/** A command that can go on without the model still ends with status 2 where a GPU that she named has failed. */
export function searchOptionsOf(options: Options): SearchOptions {
  const device = deviceOf(options);
  return {
    device,
    models: options.models,
    onDamagedIndex: (file) => console.error(`consid: ${DAMAGED_INDEX.en(file)}`),
    onDevice({ state }) {
      if (state === "failed" && device !== "auto" && device !== "cpu") process.exitCode = 2;
    },
  };
}
