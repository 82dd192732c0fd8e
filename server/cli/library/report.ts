import { noLibrary, type Report, type Source } from "../../engine/library";
import { isFederal } from "../../law/jurisdiction";
import type { ImportSummary } from "../../library/import/import";
import type { Removal, VersionName } from "../../library/types";
import { megabytes } from "../../sources/download";
import type { OfferedCourt } from "../../sources/opencaselaw/courts";
import { describeYears } from "../../sources/selection";
import type { SourceFailure } from "../../sources/source";

const FAILURES_NAMED = 20;

export function describeLibrary(report: Report): string {
  const { folder, sources, coming = [] } = report;
  if (report.rulings + report.acts + coming.length + sources.length === 0) return noLibrary(folder);
  const volumes = report.firstVolume
    ? `volume${report.firstVolume === report.lastVolume ? "" : "s"} ${span(report.firstVolume, report.lastVolume)}`
    : null;
  const dates = report.firstDate ? `, from ${report.firstDate} to ${report.lastDate}` : "";
  const versions = report.oldestActDate ? `, in versions of ${span(report.oldestActDate, report.newestActDate)}` : "";
  return [
    `Library     ${folder}${report.sample ? " (the sample: its rulings are invented)" : ""}`,
    `Rulings     ${report.rulings}, of which ${report.leadingCases} BGE${dates}`,
    ...(volumes ? [`BGE         from ${volumes}`] : []),
    `Erwägungen  ${report.considerations}`,
    `Articles    ${report.articles} in ${report.acts} acts, counting each language${versions}`,
    ...(report.cantons
      ? [`Cantonal    ${report.cantons.map(({ canton, acts }) => `${canton} ${acts}`).join(", ")} of these acts`]
      : []),
    ...coming.map((version, index) => `${index === 0 ? "Not yet law" : ""}`.padEnd(12) + describeVersion(version)),
    ...(report.filling
      ? [`Unfinished  more ${report.filling.join(" and ")} are to come; "consid library update" resumes the download`]
      : []),
    ...sources.map((source, index) => `${index === 0 ? "Sources" : ""}`.padEnd(12) + describeSource(source)),
  ].join("\n");
}

export function describeImport({ added, replaced, unchanged, withdrawn, acts, skipped }: ImportSummary): string {
  const removed = withdrawn > 0 ? `, ${withdrawn} removed as withdrawn` : "";
  return [
    `Rulings: ${added} added, ${replaced} replaced, ${unchanged} unchanged${removed}. Acts: ${acts} language versions stored.`,
    ...skipped.map(
      ({ reason, count, origins }) =>
        `Skipped ${count}: ${reason} (${origins.join(", ")}${count > origins.length ? ", …" : ""})`,
    ),
  ].join("\n");
}

export function describeFailures(failed: SourceFailure[]): string {
  // Whole sources go first.
  const sorted = failed.toSorted((a, b) => Number(a.file !== null) - Number(b.file !== null));
  const more = sorted.length - FAILURES_NAMED;
  return [
    "Not everything arrived. What did is in the library, and the same command asks for the rest.",
    ...sorted
      .slice(0, FAILURES_NAMED)
      .map(({ source, file, message }) => `${source}${file ? `, ${file}` : ""}: ${message}`),
    ...(more > 0 ? [`${more} more files failed; --json names them all.`] : []),
  ].join("\n");
}

export function describeRemoval({ rulings, acts }: Removal, verb: string): string {
  const names = rulings.map(({ bge, docket, date }) =>
    [bge && `BGE ${bge}`, docket, date && `of ${date}`].filter(Boolean).join(" "),
  );
  return [...names, ...acts.map(describeVersion)].map((name) => `${verb} ${name}`).join("\n");
}

function describeVersion({ sr, language, abbreviation, asOf }: VersionName): string {
  return `${abbreviation} (${isFederal(sr) ? `SR ${sr}` : sr}, ${language})${asOf ? `, version of ${asOf}` : ""}`.trimStart();
}

export function describeSizes(sizes: { name: string; bytes: number }[]): string {
  return sizes
    .map(
      ({ name, bytes }) =>
        name.padEnd(16) + (bytes > 0 ? `about ${megabytes(bytes)} to download` : "nothing to download"),
    )
    .join("\n");
}

export function describeOffer({ court, name, bytes, chosen }: OfferedCourt): string {
  return `${court.padEnd(36)}${megabytes(bytes).padStart(8)}  ${name}${chosen ? " (chosen)" : ""}`;
}

function describeSource({ name, upTo, checked, selection }: Source): string {
  const years = selection && [
    selection.bge.length > 0 ? `BGE ${describeYears(selection.bge)}` : "no BGE",
    selection.judgments.length > 0 ? `other judgments ${describeYears(selection.judgments)}` : "no other judgments",
    ...(selection.courts ? [`other courts ${selection.courts.join(", ")}`] : []),
  ];
  const days = [upTo ? `up to ${upTo}` : "not yet up to date", ...(checked ? [`asked on ${checked}`] : [])].join(", ");
  return `${name}: ${[...(years ?? []), days].join("; ")}`;
}

function span<T>(first: T, last: T): string {
  return first === last ? `${first}` : `${first} to ${last}`;
}
