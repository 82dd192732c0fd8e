import type { Provision } from "../../law/types";
import type { Occurrence } from "../occurrence";

/** Words that place a provision in the past or the future wherever they stand near it. */
const OTHER_TIME = new RegExp(
  [
    /(?:alte|frühere|bisherige|damalige|künftige)[mnrs]? (?:Recht|Fassung|Wortlaut)|altrechtlich|ausser Kraft|Fassung (?:vom|von|bis|vor)|(?:bis|ab) (?:zum |am |Ende )?(?:\d+\. ?(?:\p{L}+ |\d+\. ?))?\d{4}[^.;]{0,30}(?:gelt|gült|galt|in Kraft)|(?:galt|in Kraft (?:stand|war|gewesen)\p{L}*) bis|in Kraft bis|damals (?:gelt|gült|in Kraft)|de lege ferenda|i\.d\.F\.|ursprüngliche\p{L}? (?:Fassung|Version)|lautete/u,
    /ancien(?:ne)? (?:droit|teneur|version)|(?:teneur|version) (?:antérieure|en vigueur|de l['’]époque)|en vigueur jusqu|alors en vigueur|droit antérieur/u,
    /(?:vecchio|previgente) (?:diritto|tenore)|(?:diritto|tenore|versione) (?:previgente|anteriore|in vigore)|in vigore (?:fino|sino)|allora in vigore/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "iu",
);
/** What may stand between such a word and the citation: `vormals: `, `anciennement à l'`, `già nell'`. */
const LEADS_ON = String.raw`[\s'’:-]*(?:(?:noch|encore|ancora|geregelt|galt|war)\s)?(?:(?:in|im|à|dans)\s)?(?:(?:l|all|nell|dall|dell)['’]\s?|les\s)?$`;
const DAY = String.raw`(?:\d\d?(?:\.|er|[°º])? ?)?(?:\p{L}+\.? |\d\d?\. ?)?(?:18|19|20)\d\d`;
const UNTIL = `(?:bis|vor|jusqu['’](?:au|à|en)|avant|(?:fino|sino) a(?:l|lla|ll['’])?|prima del(?:l['’])?) ?(?:(?:zum|am|dem|Ende|und mit|le|la|fin|fine|de|del) )*${DAY}`;
/** Words that say so only right before the citation: decisions, too, are former or set aside. */
const BEFORE = new RegExp(
  String.raw`(?<!\p{L})(?:(?:früher|ehemalig|bisherig|damalig|vormalig|seinerzeitig|aufgehoben|gestrichen|geplant|künftig|vorgeschlagen|neu|alt|Aufhebung (?:von|des)|Streichung (?:von|des)|anciens?|nouvel|futur|abrogation de|vecchi|previgent|abrogat|nuov|abrogazione dell|ex(?!\p{L}))\p{L}{0,3}[\s'’:-]*(?:l['’])?$|(?:vormals|ehemals|ehedem|früher|anciennement|autrefois|jadis|${UNTIL})${LEADS_ON})`,
  "iu",
);
/** These also tell a story ("er hatte zuvor Art. 8 angerufen"), so they count only where they open an aside. */
const OPENS_ASIDE = new RegExp(
  String.raw`[(\[,;–—] ?(?:zuvor|vorher|davor|bisher|bislang|bis dahin|bis anhin|damals|seinerzeit|einst|ursprünglich|vor der (?:Total|Teil)?revision|auparavant|précédemment|antérieurement|alors|à l['’]époque|ci-devant|anc\.|avant la révision|già|prima|precedentemente|in precedenza|anteriormente|allora|all['’]epoca|un tempo|prima della revisione|${UNTIL},)${LEADS_ON}`,
  "iu",
);
/** `(bis Ende 2020)`, and the new number behind the old one: `(heute Art. 25 DSG)`, `devenu l'art. 25 LPD`. */
const SUPERSEDED = new RegExp(
  String.raw`^ ?[(\[]${UNTIL}[)\]]|^[ ,;(\[]+(?:heute|neu|nunmehr|jetzt|aujourd['’]hui|désormais|actuel(?:lement)?|devenu|ora|oggi|attuale|divenuto|diventato):? (?:in |à )?(?:(?:l|all)['’] ?)?art`,
  "iu",
);
/** An article that is yet to be made: `einen Art. 285bis`, `créer un art. 285bis`. */
const INDEFINITE = /(?<!\p{L}|[Zz]um )(?:[Ee]in(?:e[nms])?|[Uu]n)(?: (?:zusätzlich|weiter|eigen)e[nr])? $/u;
const PROPOSAL =
  /(?<!\p{L})(?:motion|postulat|mozione|\p{L}*ini[tz]iativ|\p{L}*entwurf|gesetzesvorlage|avant-projet|projet de (?:loi|révision)|avamprogetto|(?:disegno|progetto) di (?:legge|revisione))/iu;
const ENACTING =
  /(?<!\p{L})(?:(?:ge)?schaff(?:en|ung)|ein(?:zu|ge)?fü(?:g|hr)|auf(?:zu)?nehmen|aufnahme|ergänz|vorschlag|schlägt|sieht|cré(?:er|ation|e)|introdu|ins[eéè]r|ajout|propo[ns]|prévoit|crea(?:re|zione)|aggiun|prevede)/iu;
const BEHIND =
  /^[\s,([]*(?:(?:ist|sind|wurden?|war|a été|ont été|est|è stat[oa]|sono stati) (?:[^.,;]|(?<=\d)\.){0,60}?|(?:inzwischen|heute|mittlerweile|désormais|aujourd['’]hui|ora|ormai) )?(?:aufgehoben|gestrichen|abrog)/u;
/** `Art. 805 aAbs. 4 OR`, `[a]BöB`, `(aOAMaL; RS 832.102)`, `StG 1917`. */
const MARKED = /\[a\]\p{Lu}|(?<!\p{L})a(?:Abs|\p{Lu}\p{L}+; (?:SR|RS))/u;
const YEAR = /^ (?:18|19|20)\d\d(?=[;,.)])/;
const REACH = 150;

/** Whether the words around a citation say that she means a former or a coming wording, or knows of the repeal. */
export function speaksOfOtherLaw({
  draft,
  citation,
  index,
}: Pick<Occurrence, "draft" | "citation" | "index">): boolean {
  // The items of a list share what stands before the first and behind the last.
  const { citations, prose } = draft;
  const touches = (at: number): boolean =>
    citations[at] && citations[at - 1] && citations[at].start - citations[at - 1].end < 3;
  let [first, last] = [index, index];
  while (index - first < 20 && touches(first)) first--;
  while (last - index < 20 && touches(last + 1)) last++;
  const [{ start }, { end }] = [citations[first], citations[last]];
  const words = (from: number, to: number): string => prose.slice(Math.max(0, from), to).normalize("NFC");
  const boundary = /\n\s*\n|(?<=\p{Ll}{4}|\))[.!?]\s+(?=\p{Lu})/u;
  const before = (
    words(start - REACH, start)
      .split(boundary)
      .at(-1) ?? ""
  ).replace(/\s+/g, " ");
  const behind = words(end, end + REACH)
    .split(boundary)[0]
    .replace(/\s+/g, " ");
  return (
    OTHER_TIME.test(`${before} ${words(citation.start, citation.end)} ${behind}`) ||
    MARKED.test(words(citation.start, citation.end)) ||
    YEAR.test(behind) ||
    BEFORE.test(before) ||
    OPENS_ASIDE.test(before) ||
    SUPERSEDED.test(behind) ||
    INDEFINITE.test(before) ||
    [PROPOSAL, ENACTING].every((words) => words.test(`${before} ${behind}`)) ||
    BEHIND.test(behind)
  );
}

const formerArticles = new WeakMap<Occurrence["draft"], Map<string, boolean>>();

/** Whether she speaks of this article as other law anywhere in the draft, and so need not say it each time. */
export function knowsAsOtherLaw({ draft }: Occurrence, { sr, article }: Provision): boolean {
  const known = formerArticles.get(draft) ?? new Map<string, boolean>();
  const key = `${sr} ${article}`;
  const isKnown =
    known.get(key) ??
    draft.citations.some(
      (citation, index) =>
        citation.kind === "provision" &&
        citation.provision.sr === sr &&
        citation.provision.article === article &&
        (citation.provision.version === "old" || speaksOfOtherLaw({ draft, citation, index })),
    );
  formerArticles.set(draft, known.set(key, isKnown));
  return isKnown;
}
