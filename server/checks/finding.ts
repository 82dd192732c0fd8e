import type { Citation } from "../law/types";
import type { Article, Passage } from "../library/types";
import type { Severity } from "../messages/checks/kinds";
import type { Span } from "../text/types";
import type { Code } from "./list";

export type { Code, Severity };

/** What may take the place of a finding's whole span. */
export interface Fix {
  /** Source in the draft's format. */
  text: string;
  /** The same as it reads, for a menu or a report. */
  label: string;
  /** It does not follow from the library, and its label says so. */
  isGuess?: boolean;
}

/** A stored text on which a finding rests. */
export interface Evidence {
  /** How a lawyer cites it, in the draft's language. */
  citation: string;
  /** Verbatim: a substring of a stored text. */
  text: string;
  passage?: Passage;
  article?: Article;
}

/** The span is the citation's or, for a quotation, that of the words between its marks. */
interface Remark extends Span {
  severity: Severity;
  /** Plain text on one line, which may hold words of the draft or of a ruling: whoever shows it escapes it. */
  message: string;
  /** The likeliest first. */
  fixes: Fix[];
  evidence: Evidence[];
}

/** `citation` is the one of `draft.citations` that the finding is about. What is unread, omitted or a Randziffer is none of them. */
export type Finding = Remark &
  (
    | { code: Code; citation: Citation }
    | { code: "not-read" | "reference-missing" | "authority-omitted"; citation?: undefined }
  );
