import { existsSync } from "node:fs";
import { addLaw } from "../../engine/add-law";
import { courtsOnOffer, downloadLaw, sizeOfDownload } from "../../engine/download-law";
import { openLibrary, reportOn } from "../../engine/library";
import { removeLaw } from "../../engine/remove-law";
import { libraryFolder } from "../../engine/settings";
import { UserError } from "../../errors";
import { NAMED_SOURCES } from "../../sources/named";
import { type Options, print } from "../options";
import { progressBar } from "../progress";
import { downloadOptions } from "./download-options";
import { reporter } from "./progress";
import {
  describeFailures,
  describeImport,
  describeLibrary,
  describeOffer,
  describeRemoval,
  describeSizes,
} from "./report";

const NAMES = Object.keys(NAMED_SOURCES);

export async function library(action: string, sources: string[], options: Options): Promise<void> {
  const folder = libraryFolder(options.library);
  if (action === "info") {
    const report = reportOn(folder);
    print(options, report, describeLibrary(report));
  } else if (action === "courts") {
    for (const offered of await courtsOnOffer(folder, downloadOptions([], false, options, console.error)))
      print(options, offered, describeOffer(offered));
  } else if (action === "remove") await remove(sources, options);
  else await change(folder, sources, action === "update", options);
}

async function remove(names: string[], options: Options): Promise<void> {
  const { date: day, models, "dry-run": isDry } = options;
  const held = openLibrary(options.library);
  try {
    const removal = await removeLaw(held, names, { day, models, isDry, progress: progressBar() });
    print(options, { ...removal, folder: held.folder }, describeRemoval(removal, isDry ? "Would remove" : "Removed"));
  } finally {
    held.close();
  }
}

async function change(folder: string, sources: string[], isUpdate: boolean, options: Options): Promise<void> {
  const names = sources.map((source) => source.toLowerCase()).filter((name) => NAMES.includes(name));
  const paths = sources.filter((source) => !NAMES.includes(source.toLowerCase()));
  const unknown = paths.find((path) => isUpdate || (/^\w+(?:\.ch)?$/.test(path) && !existsSync(path)));
  if (unknown) {
    const fault = isUpdate
      ? "is no source that can be updated"
      : "does not exist as a file or folder, and is no source";
    throw new UserError(`${unknown} ${fault}. The sources are ${NAMES.join(", ")}.`);
  }
  const isDownload = isUpdate || names.length > 0;
  const misplaced = (["canton", "years", "judgments", "courts", "full", "dry-run"] as const).find(
    (flag) => options[flag] !== undefined,
  );
  if (misplaced && !isDownload) throw new UserError(`--${misplaced} is for ${NAMES.join(", ")}, not for files.`);

  const { onRetry, ...listeners } = reporter(isDownload ? "download" : "import", options.progress !== undefined);
  const wish = isDownload ? downloadOptions(names, isUpdate, options, onRetry) : undefined;
  if (wish && options["dry-run"]) {
    const sizes = await sizeOfDownload(folder, wish);
    const bytes = sizes.reduce((sum, size) => sum + size.bytes, 0);
    return print(options, { bytes, sources: sizes, folder }, describeSizes(sizes));
  }
  const shared = { ...listeners, models: options.models };
  const summary = wish
    ? await downloadLaw(folder, paths, { ...wish, ...shared })
    : { ...(await addLaw(folder, paths, shared)), failed: [] };
  print(options, { ...summary, folder }, `${describeImport(summary)}\n${describeLibrary(reportOn(folder))}`);
  for (const warning of summary.warnings) console.error(`Warning: ${warning}`);
  if (summary.failed.length > 0) throw new UserError(describeFailures(summary.failed), summary.failed[0].code);
}
