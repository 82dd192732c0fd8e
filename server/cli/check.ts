import { existsSync } from "node:fs";
import type { Finding } from "../checks/finding";
import type { ParsedDraft } from "../draft/snapshot";
import { CODES } from "../engine/checker";
import { dayRemark } from "../features/day/remarks";
import { followUpLink } from "../features/links";
import { SEVERITIES } from "../messages/checks/kinds";
import { READER } from "../messages/reader";
import { disclosureOf, hasConsent, nameOf } from "../reader/consent";
import type { Reader } from "../reader/reader";
import type { Question } from "../reader/types";
import { omissionsOf } from "../report/omissions";
import { restsOnScan, withDoubt } from "../report/recognised";
import { shorten } from "../text/shorten";
import type { Locale } from "../text/types";
import { LOCALES } from "../text/types";
import { outputsOf, writeOutputs } from "./check-files";
import { type DraftFile, placeFields, readDraftFile, remarksOnPages } from "./draft-file";
import type { CheckEvent, ReaderPlan } from "./events";
import { type Options, oneOf, print } from "./options";
import { progressBar } from "./progress";
import { announcing, askingOf } from "./reader";
import { withEngine } from "./with-engine";

/** About 35 pages. The models would take minutes for a longer draft, whose other findings take a second. */
const LONGEST_FOR_MODELS = 100_000;
const LONGEST_LINE = 300;

export async function check(args: string[], options: Options): Promise<void> {
  const locale = options.language === undefined ? null : oneOf("language", options.language, LOCALES);
  const off = (options.off ?? []).flatMap((list) => list.split(",")).map((code) => oneOf("off", code.trim(), CODES));
  // A scan takes minutes to read, and a bad name for an output should not wait for that.
  if (/\.pdf$/i.test(args[0]) && existsSync(args[0])) outputsOf({ path: args[0], pdf: true }, options);
  const file = await readDraftFile(args[0], options);
  const outputs = outputsOf(file, options);
  await withEngine(options, async (engine) => {
    const { library, reader } = engine;
    const draft = file.parse(library.acts());
    // What she hides while she writes must not be missing from what she relies on before she signs.
    const isFinal = outputs.html !== undefined || outputs.comments !== undefined;
    const hides = !isFinal && !options.all;
    const told = locale ?? "en";
    if (reader && options["dry-run"])
      return printPlan(reader, reader.unanswered(library, engine.questionsOn(draft, { off, hides })), options, told);
    const isLong = draft.text.length > LONGEST_FOR_MODELS;
    const progress = progressBar();
    const checked = await engine.checkWhole(draft, {
      locale,
      off,
      hides,
      reading: reader && { reader, asking: announcing(reader, askingOf(reader, options, told), told) },
      models: options.support ? "must" : isLong && !isFinal ? "no" : "try",
      searches: outputs.suggests,
      onProgress:
        isFinal || isLong || process.stderr.isTTY ? (done, total) => progress("Checking", done, total) : undefined,
    });
    const { gaps } = checked;
    const findings = checked.findings.map((finding) => withDoubt(finding, file.pdf, locale ?? draft.languageOf()));
    const { dismissed } = checked.hidden;
    for (const finding of findings) {
      const { name, opening } = file.locate(finding.start);
      const place = name(locale ?? draft.languageOf()) + (opening ? ` («${opening}»)` : "");
      print(options, jsonOf(finding, file), `${place}: ${linesOf(finding).join("\n    ")}`);
    }
    if (!options.json) console.log(summaryOf(draft, findings, file));
    const remark = dayRemark(draft, told);
    if (remark && options.json) console.error(JSON.stringify({ event: "day", ...remark } satisfies CheckEvent));
    else if (remark) console.log(remark.message);
    const hasWork = draft.citations.length > 0 || gaps.some(({ citations }) => citations.size > 0);
    const omissions = hasWork ? omissionsOf(gaps, draft, library, told) : [];
    omissions.push(...remarksOnPages(file, told));
    if (hides && dismissed > 0) omissions.push(`Findings dismissed in your editor: ${dismissed}. --all shows them.`);
    // With --json, each line of the output is a finding.
    for (const message of omissions) {
      if (options.json) console.error(JSON.stringify({ event: "incomplete", message } satisfies CheckEvent));
      else print(options, null, `Incomplete: ${message}`);
    }
    await writeOutputs(engine, file, outputs, { ...checked, findings, draft, locale });
    if (findings.some(({ severity }) => severity === "error")) process.exitCode = 1;
  });
}

function printPlan({ address }: Reader, questions: Question[], options: Options, locale: Locale): void {
  const message = READER[locale].planned(questions.length, nameOf(address));
  const disclosure = disclosureOf(address, questions, locale);
  const plan: ReaderPlan = { requests: questions.length, message, needsConsent: !hasConsent(address), disclosure };
  print(options, plan, `${disclosure.requests}\n\n${message}`);
}

function linesOf(finding: Finding): string[] {
  const { severity, code, message, fixes, evidence } = finding;
  const link = code === "ruling-doubtful" ? followUpLink(finding, "de") : null;
  const line = (text: string): string => shorten(text.replace(/\s+/g, " "), LONGEST_LINE);
  return [
    `${severity} ${message} [${code}]`,
    ...(link ? [link] : []),
    ...fixes.map(({ label }) => line(`→ ${label}`)),
    ...evidence.map(({ citation, text }) => line(`${citation}: «${text}»`)),
  ];
}

function summaryOf({ citations }: ParsedDraft, findings: Finding[], { path }: DraftFile): string {
  if (citations.length === 0 && findings.length === 0) return `No Swiss citation in ${path}.`;
  const counts = SEVERITIES.map((each) => `${each} ${findings.filter(({ severity }) => severity === each).length}`);
  return `Citations: ${citations.length}. Findings: ${counts.join(", ")}.`;
}

function jsonOf(finding: Finding, file: DraftFile): object {
  const { code, severity, start, end, message, fixes, citation } = finding;
  const evidence = finding.evidence.map(({ citation, text, passage }) => ({ citation, text, passage: passage?.key }));
  const fields = { code, severity, start, end, message, fixes: fixes.map(({ text }) => text) };
  return {
    ...fields,
    canonical: citation?.canonical ?? null,
    lookUp: followUpLink(finding, "de"),
    evidence,
    ...placeFields(file, finding),
    ...(restsOnScan(file.pdf, finding) && { recognised: true }),
  };
}
