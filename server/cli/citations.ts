import { BUILT_IN_ACTS } from "../citations/acts/table";
import { provisionKey } from "../citations/format";
import { linesOf } from "../draft/formats/lines";
import { lastStartingBy } from "../text/spans";
import { nameUnreadPages, placeFields, readDraftFile } from "./draft-file";
import { type Options, optionalLibrary, print } from "./options";

export async function citations(args: string[], options: Options): Promise<void> {
  const file = await readDraftFile(args[0], options);
  nameUnreadPages(file);

  const library = optionalLibrary(options);
  const draft = file.parse(library?.acts() ?? BUILT_IN_ACTS);
  const found = draft.citations.map((citation) =>
    library && citation.kind === "provision"
      ? { ...citation, canonical: provisionKey(library.on(draft.day).resolve(citation)) }
      : citation,
  );
  library?.close();

  const lines = [...linesOf(file.text)];
  const lineAndColumn = (offset: number): string => {
    const line = lastStartingBy(lines, offset);
    return `${line + 1}:${offset - lines[line].start + 1}`;
  };
  for (const citation of found) {
    const { kind, start, end, canonical } = citation;
    const court = citation.kind === "ruling" ? citation.court : undefined;
    const place =
      file.word || file.pdf
        ? file
            .locate(start)
            .name("en")
            .padEnd(file.pdf ? 32 : 14)
        : lineAndColumn(start).padEnd(9);
    print(
      options,
      { kind, start, end, canonical, court, ...placeFields(file, { start, end }) },
      `${place} ${canonical}`,
    );
  }
  if (found.length === 0 && !options.json) console.log(`No Swiss citation in ${file.path}.`);
}
