// What the server and the VS Code client agree on beyond standard LSP. The client bundles this file: no code here.

import type { Code } from "../checks/finding";
import type { Anchor } from "../draft/anchor";
import type { EngineStatus } from "../features/context";
import type { Filter } from "../library/read/filter";
import type { Device } from "../models/devices";
import type { ReaderSettings } from "../reader/types";
import type { Locale } from "../text/types";

export const SETTINGS_SECTION = "consid";

export const CITATION_STYLES = ["brackets", "footnote"] as const;
export const LANGUAGE_SETTINGS = ["auto", "de", "fr", "it", "en"] as const;
export const MAX_RESULTS = 20;

export interface Settings {
  /** The library's folder; empty for `CONSID_LIBRARY`, else the user's data folder. */
  library: string;
  device: Device;
  /** The two letters of the canton in which she pleads; empty to go by each draft. */
  canton: string;
  /** The probability from which a result is shown; null for the model's own. */
  threshold: number | null;
  /** How many Erwägungen a hover shows, from 1 to `MAX_RESULTS`. */
  results: number;
  citationStyle: (typeof CITATION_STYLES)[number];
  searchAhead: boolean;
  /** The codes of findings that are never shown. */
  checksOff: Code[];
  /** The language of hovers and messages. An inserted citation is always in the draft's. */
  language: (typeof LANGUAGE_SETTINGS)[number];
}

export const DEFAULT_SETTINGS: Readonly<Settings> = {
  library: "",
  device: "auto",
  canton: "",
  threshold: null,
  results: 3,
  citationStyle: "brackets",
  searchAhead: true,
  checksOff: [],
  language: "auto",
};

/** Settings stand at the top level, as here, or under the key `consid`. */
export interface InitializationOptions extends Partial<Settings> {
  /** The client wants `consid/status`. */
  status?: boolean;
  /** The client follows `command:` links in hovers. It has `ADD_LAW`, and need trust only that and `INSERT_CITATION`. */
  commandLinks?: boolean;
  /** A document link covers only a citation's first word, since the same click also goes to the definition. */
  shortLinks?: boolean;
  /** With `commandLinks`: the client has `OPEN_LAW` too, and trusts it. */
  openLinks?: boolean;
  /** With `commandLinks`: the client trusts `COMPARE_WORDINGS`, and shows what that gives. */
  showsDiffs?: boolean;
  /** The client has `CHOOSE_DAY`. */
  choosesDay?: boolean;
  /** The language of the client's own texts. The setting `language` then means it by `auto`, even if it is English. */
  locale?: Locale;
  /** Read here and in `READER_NOTIFICATION` alone: the editor's other settings may be a workspace's. */
  reader?: Partial<ReaderSettings>;
  /** The client answers `CONSENT_REQUEST`. */
  asksConsent?: boolean;
}

/** Client to server: `{ reader }`, with her user settings for a reader, or null to turn it off. */
export const READER_NOTIFICATION = "consid/reader";

/** Server to client: shows a `Disclosure`, and gives her `Consent`. */
export const CONSENT_REQUEST = "consid/consent";

/** Server to client, after `initialized` and on each change. */
export const STATUS_NOTIFICATION = "consid/status";

export type Status = EngineStatus;

/** Client to server, without parameters: gives the `Timings` of all searches so far, for the benchmark. */
export const TIMINGS_REQUEST = "consid/timings";

/** Client to server, without parameters, after an import. */
export const LIBRARY_CHANGED_NOTIFICATION = "consid/libraryChanged";

/** Client to server, without parameters: has it take up a new revision, and gives a `Look` at the library. */
export const LOOK_REQUEST = "consid/look";

export interface Look extends Pick<Status, "library" | "problem"> {
  /** An import or a download is at work on it, in whichever process. */
  underWay: boolean;
}

/** The client's own command, without arguments, to which a hover links where there is no library. */
export const ADD_LAW = "consid.addLaw";

/** Takes one argument, which the server writes into code actions and links and which a client passes on unread. */
export const INSERT_CITATION = "consid.insertCitation";

/** Takes `{ key, hidden }`, which the server writes into code actions: hides a finding or a code, or shows it again. */
export const HIDE_FINDINGS = "consid.hideFindings";
/** Opens the Supreme Court's page or search for a ruling in her browser. */
export const LOOK_UP_RULING = "consid.lookUpRuling";

/** Takes one `FindSupportArgument`: searches for the sentence there, and lets the user pick what to insert. */
export const FIND_SUPPORT = "consid.findSupport";

/** The same, once the reader has judged the results and the sentence's citations. */
export const FOR_OR_AGAINST = "consid.forOrAgainst";

/** Takes one `DraftPlace`: inserts or refreshes the table of authorities, and gives the place where it starts, or null. */
export const WRITE_AUTHORITIES = "consid.writeAuthorities";

/** Takes `{ uri, day }`: reads that draft by the law of that day until it is closed. An empty day is today. */
export const SET_DAY = "consid.setDay";

/** The client's own command, which asks her for a day. */
export const CHOOSE_DAY = "consid.chooseDay";

/** Takes one `DraftPlace`: shows two wordings of the provision cited there or, with `showsDiffs`, gives `Compared`. */
export const COMPARE_WORDINGS = "consid.compareWordings";

/** The addresses of two files. */
export interface Compared {
  title: string;
  before: string;
  after: string;
}

export interface DraftPlace {
  uri: string;
  position: { line: number; character: number };
}

/** What `INSERT_CITATION` and `FIND_SUPPORT` give: the place behind their insertion. Null if there is none. */
export interface Inserted extends DraftPlace {
  /** The draft's version before the insertion. */
  version: number;
}

export interface FindSupportArgument extends DraftPlace {
  /** In the server's own code actions: finds the sentence again if an edit has moved it. */
  anchor?: Anchor;
}

/** Where the user is in her draft, if she has one open, and the language in which she reads the answer. */
export interface Viewpoint {
  cursor?: FindSupportArgument;
  locale?: Locale;
}

/** Client to server: gives a `SideView` of the sentence at the cursor, or of `text`, once it is ranked. */
export const SIDE_VIEW_REQUEST = "consid/survey";

export interface SideViewParams extends Viewpoint {
  text?: string;
  filter?: Filter;
}

/** The client's own command, to which a hover links. It takes `LocateParams`, and shows what `LOCATE_REQUEST` gives. */
export const OPEN_LAW = "consid.openLaw";

/** Client to server: gives the `Location` of an Erwägung or an article in its text, or null if the library has lost it. */
export const LOCATE_REQUEST = "consid/locate";

export interface LocateParams extends Viewpoint {
  /** Without it, what is cited at the cursor. */
  passage?: { id: number; key: string };
}
