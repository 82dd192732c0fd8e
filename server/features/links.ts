import { parseCourtKey } from "../law/courts/keys";
import { isBgeKey } from "../law/ruling-id";
import type { Citation, RulingCitation } from "../law/types";
import { yearOfDocket } from "../law/years";
import { isInvented } from "../library/library";
import type { Entry } from "../library/read/browse";
import type { Ruling } from "../library/types";
import type { Language } from "../text/types";

const BGER = "https://search.bger.ch/ext/eurospider/live/de/php";
const HUDOC = "https://hudoc.echr.coe.int/eng";
const ENTSCHEIDSUCHE = "https://entscheidsuche.ch/search";
const UNVERIFIED = ["ruling-not-in-library", "ruling-doubtful", "not-arrived"];

/** A stored URL comes from an imported file, so it may be anything: only a web address becomes a link. */
export function webLink(stored: string | null): string | null {
  if (stored === null || !URL.canParse(stored)) return null;
  const url = new URL(stored);
  return url.protocol === "https:" || url.protocol === "http:" ? url.href : null;
}

export function articleLink({ act, anchor }: Pick<Entry, "act" | "anchor">): string | null {
  return webLink(act.url && anchor ? `${act.url.split("#")[0]}#${anchor}` : act.url);
}

export function rulingLink(ruling: Ruling, language: Language): string | null {
  return ruling.invented ? null : (webLink(ruling.url) ?? courtLink(ruling.key, ruling.date, language));
}

/**
 * Where bger.ch shows the ruling with this key. A judgment that is no BGE cannot be addressed without its date, and
 * another court's not at all, so their links are searches for the number.
 */
export function courtLink(key: string, date: string | null, language: Language): string | null {
  const other = parseCourtKey(key);
  if (other?.place === "EGMR") return `${HUDOC}#${encodeURI(JSON.stringify({ appno: [other.number] }))}`;
  if (other) return `${ENTSCHEIDSUCHE}?query=${encodeURIComponent(`"${other.series ? key : other.number}"`)}`;
  const page = (collection: string, id: string): string =>
    `${BGER}/${collection}/http/index.php?highlight_docid=${encodeURIComponent(id)}&lang=${language}&type=show_document`;
  if (isBgeKey(key)) return page("clir", `atf://${key.slice(4).toUpperCase().replaceAll(" ", "-")}:${language}`);
  if (isInvented(key)) return null;
  if (date === null)
    return `${BGER}/aza/http/index.php?lang=${language}&type=simple_query&query_words=${encodeURIComponent(key)}&top_subcollection_aza=all`;
  const docket = key
    .replace(/\/\d\d$/, `/${yearOfDocket(key)}`)
    .replace(" ", "_")
    .replace(/[./]/g, "-");
  return page("aza", `aza://${date.split("-").reverse().join("-")}-${docket}`);
}

/** Where she can look up a ruling that the library lacks. It holds only the ruling's name: her date may be the mistake. */
export function lookUpLink({ ruling, garbled }: RulingCitation, language: Language): string | null {
  return garbled ? null : courtLink(ruling, null, language);
}

/** For a finding that leaves open whether its ruling exists. */
export function followUpLink(
  { code, citation }: { code: string; citation?: Citation },
  language: Language,
): string | null {
  return citation?.kind === "ruling" && UNVERIFIED.includes(code) ? lookUpLink(citation, language) : null;
}
