import { BUILT_IN_ACTS } from "../citations/acts/table";
import { findTables, tableLines } from "../features/authorities/layout";
import { listAuthorities } from "../features/authorities/table";
import { dayRemark } from "../features/day/remarks";
import { nameUnreadPages, readDraftFile } from "./draft-file";
import { type Options, optionalLibrary, print } from "./options";

export async function authorities(args: string[], options: Options): Promise<void> {
  const file = await readDraftFile(args[0], options);
  const library = optionalLibrary(options);
  try {
    const tables = findTables(file.text, file.format, (file.word ?? file.pdf) !== undefined);
    const draft = file.parse(library?.acts() ?? BUILT_IN_ACTS);
    const { authorities, language } = listAuthorities(draft, tables, library);
    if (draft.day && !options.json) console.error(dayRemark(draft, "en")?.message);
    nameUnreadPages(file, language);
    if (options.json) for (const authority of authorities) print(options, authority, "");
    else if (authorities.length === 0) console.error(`No Swiss citation in ${file.path}.`);
    else print(options, null, tableLines(authorities, file.format, language).join("\n"));
  } finally {
    library?.close();
  }
}
