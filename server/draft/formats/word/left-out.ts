import type { ActTable } from "../../../citations/acts/table";
import type { Unread } from "../../../law/types";
import { unreadIn } from "../unread";
import type { FlowText } from "./flow";

/** The citations in what a Word file's text lacks, and the documents that it embeds. */
export function unreadInWord({ leftOut }: FlowText, acts: ActTable): Unread[] {
  return leftOut.flatMap(({ kind, words, start, end }): Unread[] =>
    kind === "document" ? [{ start, end, reason: "file", words }] : unreadIn(words, { start, end }, acts),
  );
}
