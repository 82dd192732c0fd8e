import { BUILT_IN_ACTS } from "../citations/acts";
import { provisionKey } from "../citations/format";
import { readDraftFile, wordFields } from "./draft-file";
import { type Options, onlyArgument, optionalLibrary, print } from "./options";

export function citations(args: string[], options: Options): void {
  const file = readDraftFile(onlyArgument(args, "citations FILE"), options);
  const { text } = file;
  const library = optionalLibrary(options);
  const found = file
    .parse(library?.acts() ?? BUILT_IN_ACTS)
    .citations.map((citation) =>
      library && citation.kind === "provision"
        ? { ...citation, canonical: provisionKey(library.resolve(citation)) }
        : citation,
    );
  library?.close();

  let [line, lineStart] = [1, 0];
  let lineEnd = text.indexOf("\n");
  for (const { kind, start, end, canonical } of found) {
    for (; lineEnd >= 0 && lineEnd < start; lineEnd = text.indexOf("\n", lineStart))
      [line, lineStart] = [line + 1, lineEnd + 1];
    const place = file.word ? file.locate(start).name("en").padEnd(14) : `${line}:${start - lineStart + 1}`.padEnd(9);
    print(options, { kind, start, end, canonical, ...wordFields(file, { start, end }) }, `${place} ${canonical}`);
  }
  if (found.length === 0 && !options.json) console.log(`No Swiss citation in ${file.path}.`);
}
