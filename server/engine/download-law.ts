import { whileDownloading } from "../library/file/downloads";
import type { ImportSummary } from "../library/import/import";
import { PortionedImport } from "../library/import/portions";
import type { Progress } from "../library/types";
import { type Embedder, loadEmbedder } from "../models/embedder";
import { Download, type DownloadOptions } from "../sources/download";
import { readLaw } from "../sources/files/files";
import { Service } from "../sources/net/service";
import { type OfferedCourt, offeredCourts } from "../sources/opencaselaw/courts";
import { opencaselaw } from "../sources/opencaselaw/source";
import type { SourceFailure } from "../sources/source";
import { Tally } from "../sources/tally";
import { reportOn } from "./library";

/** Of the work before the index, the share that follows the last portion. */
const SETTLING_SHARE = 0.12;

export interface DownloadSummary extends ImportSummary {
  failed: SourceFailure[];
}

export interface Listeners {
  /** Hears of the stages `Downloading` and `Indexing`. */
  progress?: Progress;
  /** Another process has the library. */
  onWait(): void;
  /** A portion is in the library. The summary is that of the run so far. */
  onStored?(summary: ImportSummary): void;
}

/** How much each source has to download. Nothing is written. */
export async function sizeOfDownload(
  folder: string,
  options: DownloadOptions,
): Promise<{ name: string; bytes: number }[]> {
  const download = new Download(folder, options);
  return download.sizes().finally(() => download.close());
}

/** The other courts that can be downloaded. Nothing is written. */
export async function courtsOnOffer(folder: string, options: DownloadOptions): Promise<OfferedCourt[]> {
  const chosen = reportOn(folder).sources.flatMap(({ selection }) => selection?.courts ?? []);
  const service = new Service(options.addresses.opencaselaw ?? opencaselaw.address, opencaselaw.pauseMs, options);
  return offeredCourts(service, chosen, options.language ?? "de").finally(() => service.close());
}

/**
 * Adds the files in `paths`, all or none, and then what the named sources offer to the library in `folder`. That comes
 * in portions, and whatever fails leaves the others alone.
 */
export async function downloadLaw(
  folder: string,
  paths: readonly string[],
  options: DownloadOptions & Listeners & { models?: string },
): Promise<DownloadSummary> {
  // What will be refused is refused before the folder is touched or a byte is fetched.
  const files = paths.length > 0 ? readLaw(paths) : undefined;
  await new Download(folder, options).close();
  const embedder = await loadEmbedder(options.models);
  return whileDownloading(folder, options.onWait, () => run(folder, files, embedder, options)).finally(() =>
    embedder.close(),
  );
}

async function run(
  folder: string,
  files: ReturnType<typeof readLaw> | undefined,
  embedder: Embedder,
  options: DownloadOptions & Listeners,
): Promise<DownloadSummary> {
  const { progress } = options;
  const download = new Download(folder, options);
  const law = new PortionedImport(folder, embedder, options);
  try {
    if (files) await law.store(files);
    const tally = new Tally((share) => progress?.("Downloading", share * (1 - SETTLING_SHARE), 1));
    const failed = await download.run((records) => law.store(records), tally);
    const summary = await law.finish((share) => progress?.("Downloading", 1 - SETTLING_SHARE * (1 - share), 1));
    return { ...summary, failed };
  } finally {
    await download.close();
  }
}
