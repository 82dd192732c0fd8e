import type { Code } from "../checks/finding";
import type { Preferences } from "../features/context";
import type { Device } from "../models/devices";
import type { ReaderSettings } from "../reader/types";

export { libraryFolder } from "../library/file/location";
export { DEVICES } from "../models/devices";
export { LONGEST_QUERY } from "../search/types";

export interface EngineSettings extends Preferences {
  folder: string;
  device: Device;
  /** The folder of other models than the shipped ones. */
  models?: string;
  /** Her canton's two letters; empty for none. */
  canton?: string;
  checksOff?: Code[];
  /** Without it, no socket opens. */
  reader?: ReaderSettings;
}

export const DEFAULTS: Omit<EngineSettings, "folder"> = {
  device: "auto",
  threshold: null,
  results: 3,
  citationStyle: "brackets",
  searchAhead: false,
  locale: null,
};
