// The licences of the code that dist/ carries, read from the packages themselves.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export const NOTICES_FILE = "THIRD-PARTY-NOTICES.txt";

const LICENCE_FILE = /^(licen[cs]e|copying|notice|third-?party-?notices)([.-][\w.-]*)?(?<!\.[cm]?[jt]s)$/i;
const PACKAGE = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
/** A copyright line in a comment at the head of a file, as code that a package took from elsewhere has. */
const CREDIT = /^\s*\/\*(?:(?!\*\/)[\s\S])*?copyright[\s\S]*?\*\//i;
/** Some small packages end their README with the licence. */
const IN_README = /^Copyright \(c\)[\s\S]*Permission is hereby granted[\s\S]*/m;
const RULE = "=".repeat(100);

/** `files` are the absolute paths of what was bundled or copied. Those outside node_modules are Consid's own. */
export function noticesFor(files: string[]): string {
  const packages = new Map<string, string[]>();
  for (const file of files) {
    const root = PACKAGE.exec(file)?.[0];
    if (root) packages.set(root, [...(packages.get(root) ?? []), file]);
  }
  const entries = new Map([...packages].map(([root, used]) => entryFor(root, used)));
  const titles = [...entries.keys()].sort();
  const printedFor = new Map<string, string>();
  const sections = titles.map((title) => {
    const texts = (entries.get(title) ?? []).map((text) => {
      // The packages of one project share long notices.
      const earlier = text.length > 20_000 && printedFor.get(text);
      if (!earlier) printedFor.set(text, title);
      return earlier ? `Further notices stand under ${earlier}.` : text;
    });
    return [`${RULE}\n${title}\n${RULE}`, ...texts].join("\n\n");
  });
  const head = "This copy of Consid carries code of these packages. Their licences follow. See also NOTICE.";
  return `${[head, titles.join("\n"), ...sections].join("\n\n")}\n`;
}

function entryFor(root: string, used: string[]): [title: string, texts: string[]] {
  const { name, version, license } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const folders = new Set([root]);
  for (const file of used) for (let at = dirname(file); at.length > root.length; at = dirname(at)) folders.add(at);
  if (name.startsWith("onnxruntime-")) folders.add(resolve(__dirname, "..", "licences", `onnxruntime-${version}`));
  if (name.startsWith("@tesseract.js-data/")) folders.add(resolve(__dirname, "..", "licences", "tessdata"));
  const licences = [...folders].filter(existsSync).flatMap((folder) =>
    readdirSync(folder)
      .filter((file) => LICENCE_FILE.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8")),
  );
  const readme = join(root, "README.md");
  if (licences.length === 0 && existsSync(readme))
    licences.push(...(IN_README.exec(readFileSync(readme, "utf8")) ?? []));
  if (licences.length === 0) throw new Error(`${name} ${version} has no licence file. See licences/README.md.`);
  const credits = used
    .filter((file) => /\.[cm]?js$/.test(file))
    .flatMap((file) => CREDIT.exec(readFileSync(file, "utf8")) ?? []);
  const texts = [...licences, ...credits].map((text) => text.replaceAll("\r\n", "\n").trim());
  return [`${name} ${version} (${license ?? "see its licence"})`, [...new Set(texts)]];
}
