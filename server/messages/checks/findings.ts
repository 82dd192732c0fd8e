import type { Locale } from "../../text/types";

const de = {
  impossible: (ruling: string) => `${ruling} kann es nicht geben.`,
  noVolume: (newest: number) => `Die Bände reichen von 1 bis ${newest}.`,
  noPart: (volume: number, parts: string) => `Band ${volume} hat die Teile ${parts}.`,
  noPage: "Kein Band hat diese Seite.",
  firstStart: (page: number) => `Der erste Entscheid dieses Teils beginnt auf S. ${page}.`,
  lastStart: (page: number) => `Der letzte Entscheid dieses Teils beginnt auf S. ${page}.`,
  perhapsMeant: (rulings: string) => `Vielleicht gemeint: ${rulings}.`,
  innerPage: (cited: string, ruling: string) => `Bei ${cited} beginnt kein Entscheid. Die Seite gehört zu ${ruling}.`,
  behindLastStart: (cited: string, ruling: string) =>
    `Bei ${cited} beginnt kein Entscheid. Der letzte dieses Teils ist ${ruling}.`,
  innerPageUnsure: (cited: string, ruling: string) =>
    `Nach der Liste Ihrer Bibliothek, die Lücken haben kann, beginnt bei ${cited} kein Entscheid. Davor beginnt ${ruling}.`,
  pageOutside: (page: number, ruling: string) => `S. ${page} liegt ausserhalb von ${ruling}.`,
  notInLibrary: (ruling: string) => `${ruling} ist nicht in Ihrer Bibliothek und wurde nicht geprüft.`,
  listedOnly: (ruling: string) => `${ruling} gibt es. Der Text ist nicht in Ihrer Bibliothek und wurde nicht geprüft.`,

  noConsideration: (number: string, ruling: string) => `${ruling} hat im Text Ihrer Bibliothek keine E. ${number}.`,
  endsWith: (last: string) => `Die letzte ist E. ${last}.`,
  partEndsWith: (parent: string, last: string) => `E. ${parent} endet mit E. ${last}.`,
  undivided: (parent: string) => `E. ${parent} ist nicht unterteilt.`,
  considerationNotInLibrary: (number: string, ruling: string) =>
    `E. ${number} von ${ruling} steht nicht im Text Ihrer Bibliothek, der Lücken haben kann, und wurde nicht geprüft.`,
  notInExcerpt: (number: string, ruling: string, printed: string) =>
    `E. ${number} steht nicht im abgedruckten Text von ${ruling} (E. ${printed}). Das vollständige Urteil ist nicht in Ihrer Bibliothek.`,
  unpublished: (number: string, ruling: string) =>
    `E. ${number} ist in ${ruling} nicht abgedruckt. Zitieren Sie dafür das Urteil.`,
  published: (docket: string, ruling: string) => `${docket} ist als ${ruling} publiziert.`,
  publishedWithout: (docket: string, ruling: string) =>
    `${docket} ist als ${ruling} publiziert, jedoch ohne die zitierte Erwägung.`,
  otherDate: (docket: string, stored: string, written: string) =>
    `${docket} datiert in Ihrer Bibliothek vom ${stored}, nicht vom ${written}.`,
  beforeFiling: (docket: string, date: string) =>
    `Der ${date} liegt vor dem Jahr, in dem das Verfahren ${docket} eröffnet wurde.`,
  noSuchDay: (date: string) => `Ein Urteil vom ${date} kann es nicht geben.`,

  libraryAsOf: (date: string) => `Stand Ihrer Bibliothek: ${date}.`,
  noArticle: (article: string) => `${article} gibt es im geltenden Text nicht.`,
  repealed: (article: string) => `${article} ist aufgehoben.`,
  noParagraph: (number: string, article: string, numbers: string) =>
    `${article} hat keinen Abs. ${number}, nur Abs. ${numbers}.`,
  repealedAct: (article: string, date: string) => `${article}: Der Erlass ist per ${date} aufgehoben.`,
  repealedParagraph: (number: string, article: string) => `Abs. ${number} von ${article} ist aufgehoben.`,

  quoteDiffers: (source: string, wording: string) => `Das Zitat weicht von ${source} ab. Dort steht: ${wording}`,
  quoteElsewhere: (source: string) => `Dieser Wortlaut steht nicht in der zitierten Erwägung, sondern in ${source}.`,
  quoteAbsent: (source: string) =>
    `Dieser Wortlaut steht nicht in ${source}, und nichts Ähnliches im Text dieses Entscheids in Ihrer Bibliothek.`,
  trueWording: "Wortlaut der Quelle übernehmen",

  replaceBy: (words: string) => `Ersetzen durch: ${words}`,
  guess: "Vermutung",
  dismiss: (name: string) => `Diesen Befund ausblenden (${name})`,
  turnOff: (name: string) => `Prüfung «${name}» ausschalten`,
  showAgain: (name: string) => `Ausgeblendeten Befund wieder zeigen (${name})`,
  turnOn: (name: string) => `Prüfung «${name}» wieder einschalten`,
  /** The way back comes first, since VS Code shows only one line of a message. */
  turnedOff: (name: string) =>
    `Wieder einschalten: Schnellkorrektur auf einem Zitat. Bis dahin ist die Prüfung «${name}» in allen Entwürfen ausgeschaltet, ausser für Bericht und kommentierte Kopie.`,
  notSaved: (reason: string) => `Das gilt nur bis zum Neustart, denn es liess sich nicht speichern: ${reason}`,
  checkFailed: (reason: string) => `Die Zitate liessen sich nicht prüfen: ${reason}`,
};

export type CheckMessages = typeof de;

const fr: CheckMessages = {
  impossible: (ruling) => `${ruling} ne peut pas exister.`,
  noVolume: (newest) => `Les volumes vont de 1 à ${newest}.`,
  noPart: (volume, parts) => `Le volume ${volume} comprend les parties ${parts}.`,
  noPage: "Aucun volume n’a cette page.",
  firstStart: (page) => `Le premier arrêt de cette partie commence à la p. ${page}.`,
  lastStart: (page) => `Le dernier arrêt de cette partie commence à la p. ${page}.`,
  perhapsMeant: (rulings) => `Peut-être : ${rulings}.`,
  innerPage: (cited, ruling) => `Aucun arrêt ne commence à ${cited}. La page appartient à ${ruling}.`,
  behindLastStart: (cited, ruling) => `Aucun arrêt ne commence à ${cited}. Le dernier de cette partie est ${ruling}.`,
  innerPageUnsure: (cited, ruling) =>
    `D’après la liste de votre bibliothèque, qui peut être lacunaire, aucun arrêt ne commence à ${cited}. Le précédent est ${ruling}.`,
  pageOutside: (page, ruling) => `La p. ${page} ne fait pas partie de ${ruling}.`,
  notInLibrary: (ruling) => `${ruling} n’est pas dans votre bibliothèque et n’a pas été vérifié.`,
  listedOnly: (ruling) => `${ruling} existe. Son texte n’est pas dans votre bibliothèque et n’a pas été vérifié.`,

  noConsideration: (number, ruling) => `Dans le texte de votre bibliothèque, ${ruling} n’a pas de consid. ${number}.`,
  endsWith: (last) => `Le dernier est le consid. ${last}.`,
  partEndsWith: (parent, last) => `Le consid. ${parent} se termine par le consid. ${last}.`,
  undivided: (parent) => `Le consid. ${parent} n’est pas subdivisé.`,
  considerationNotInLibrary: (number, ruling) =>
    `Le consid. ${number} de ${ruling} ne figure pas dans le texte de votre bibliothèque, qui peut être lacunaire, et n’a pas été vérifié.`,
  notInExcerpt: (number, ruling, printed) =>
    `Le consid. ${number} ne figure pas dans le texte publié de ${ruling} (consid. ${printed}). L’arrêt complet n’est pas dans votre bibliothèque.`,
  unpublished: (number, ruling) => `Le consid. ${number} n’est pas publié in ${ruling}. Citez l’arrêt par son numéro.`,
  published: (docket, ruling) => `${docket} est publié in ${ruling}.`,
  publishedWithout: (docket, ruling) => `${docket} est publié in ${ruling}, mais sans le considérant cité.`,
  otherDate: (docket, stored, written) => `Dans votre bibliothèque, ${docket} date du ${stored}, et non du ${written}.`,
  beforeFiling: (docket, date) => `Le ${date} précède l’année où la procédure ${docket} a été ouverte.`,
  noSuchDay: (date) => `Il ne peut pas y avoir d’arrêt du ${date}.`,

  libraryAsOf: (date) => `État de votre bibliothèque : ${date}.`,
  noArticle: (article) => `L’${article} n’existe pas dans le texte en vigueur.`,
  repealed: (article) => `L’${article} est abrogé.`,
  repealedAct: (article, date) => `L’acte de l’${article} est abrogé avec effet au ${date}.`,
  noParagraph: (number, article, numbers) => `L’${article} n’a pas d’al. ${number}, seulement les al. ${numbers}.`,
  repealedParagraph: (number, article) => `L’al. ${number} de l’${article} est abrogé.`,

  quoteDiffers: (source, wording) => `La citation s’écarte de ${source}. On y lit : ${wording}`,
  quoteElsewhere: (source) => `Ce passage ne figure pas dans le considérant cité, mais dans ${source}.`,
  quoteAbsent: (source) =>
    `Ce passage ne figure pas dans ${source}, et rien de semblable dans le texte de cet arrêt dans votre bibliothèque.`,
  trueWording: "Reprendre les termes de la source",

  replaceBy: (words) => `Remplacer par : ${words}`,
  guess: "supposition",
  dismiss: (name) => `Masquer ce constat (${name})`,
  turnOff: (name) => `Désactiver la vérification « ${name} »`,
  showAgain: (name) => `Réafficher le constat masqué (${name})`,
  turnOn: (name) => `Réactiver la vérification « ${name} »`,
  turnedOff: (name) =>
    `Pour réactiver : correction rapide sur une citation. D’ici là, la vérification « ${name} » est désactivée dans tous les projets, sauf pour le rapport et la copie commentée.`,
  notSaved: (reason) => `Cela ne vaut que jusqu’au redémarrage, faute d’avoir pu être enregistré : ${reason}`,
  checkFailed: (reason) => `Les références n’ont pas pu être vérifiées : ${reason}`,
};

const it: CheckMessages = {
  impossible: (ruling) => `${ruling} non può esistere.`,
  noVolume: (newest) => `I volumi vanno da 1 a ${newest}.`,
  noPart: (volume, parts) => `Il volume ${volume} comprende le parti ${parts}.`,
  noPage: "Nessun volume ha questa pagina.",
  firstStart: (page) => `La prima sentenza di questa parte inizia a pag. ${page}.`,
  lastStart: (page) => `L’ultima sentenza di questa parte inizia a pag. ${page}.`,
  perhapsMeant: (rulings) => `Forse si intende: ${rulings}.`,
  innerPage: (cited, ruling) => `Nessuna sentenza inizia a ${cited}. La pagina appartiene a ${ruling}.`,
  behindLastStart: (cited, ruling) => `Nessuna sentenza inizia a ${cited}. L’ultima di questa parte è ${ruling}.`,
  innerPageUnsure: (cited, ruling) =>
    `Secondo l’elenco della Sua biblioteca, che può avere lacune, nessuna sentenza inizia a ${cited}. La precedente è ${ruling}.`,
  pageOutside: (page, ruling) => `La pag. ${page} non fa parte di ${ruling}.`,
  notInLibrary: (ruling) => `${ruling} non è nella Sua biblioteca e non è stata verificata.`,
  listedOnly: (ruling) => `${ruling} esiste. Il testo non è nella Sua biblioteca e non è stato verificato.`,

  noConsideration: (number, ruling) => `Nel testo della Sua biblioteca, ${ruling} non ha un consid. ${number}.`,
  endsWith: (last) => `L’ultimo è il consid. ${last}.`,
  partEndsWith: (parent, last) => `Il consid. ${parent} termina con il consid. ${last}.`,
  undivided: (parent) => `Il consid. ${parent} non è suddiviso.`,
  considerationNotInLibrary: (number, ruling) =>
    `Il consid. ${number} di ${ruling} non figura nel testo della Sua biblioteca, che può avere lacune, e non è stato verificato.`,
  notInExcerpt: (number, ruling, printed) =>
    `Il consid. ${number} non figura nel testo pubblicato di ${ruling} (consid. ${printed}). La sentenza integrale non è nella Sua biblioteca.`,
  unpublished: (number, ruling) =>
    `Il consid. ${number} non è pubblicato in ${ruling}. Citi la sentenza con il suo numero.`,
  published: (docket, ruling) => `${docket} è pubblicata in ${ruling}.`,
  publishedWithout: (docket, ruling) => `${docket} è pubblicata in ${ruling}, ma senza il considerando citato.`,
  otherDate: (docket, stored, written) => `Nella Sua biblioteca ${docket} porta la data ${stored}, non ${written}.`,
  beforeFiling: (docket, date) => `La data ${date} precede l’anno in cui è stata aperta la procedura ${docket}.`,
  noSuchDay: (date) => `Non può esistere una sentenza con la data ${date}.`,

  libraryAsOf: (date) => `Stato della Sua biblioteca: ${date}.`,
  noArticle: (article) => `L’${article} non esiste nel testo in vigore.`,
  repealed: (article) => `L’${article} è abrogato.`,
  repealedAct: (article, date) => `L’atto dell’${article} è abrogato con effetto dal ${date}.`,
  noParagraph: (number, article, numbers) => `L’${article} non ha un cpv. ${number}, solo i cpv. ${numbers}.`,
  repealedParagraph: (number, article) => `Il cpv. ${number} dell’${article} è abrogato.`,

  quoteDiffers: (source, wording) => `La citazione si scosta da ${source}. Vi si legge: ${wording}`,
  quoteElsewhere: (source) => `Questo passo non figura nel considerando citato, bensì in ${source}.`,
  quoteAbsent: (source) =>
    `Questo passo non figura in ${source}, e nulla di simile nel testo di questa sentenza nella Sua biblioteca.`,
  trueWording: "Riprendere il tenore della fonte",

  replaceBy: (words) => `Sostituire con: ${words}`,
  guess: "ipotesi",
  dismiss: (name) => `Nascondere questo rilievo (${name})`,
  turnOff: (name) => `Disattivare la verifica «${name}»`,
  showAgain: (name) => `Mostrare di nuovo il rilievo nascosto (${name})`,
  turnOn: (name) => `Riattivare la verifica «${name}»`,
  turnedOff: (name) =>
    `Per riattivare: correzione rapida su una citazione. Fino ad allora la verifica «${name}» è disattivata in tutte le bozze, tranne che per il rapporto e la copia commentata.`,
  notSaved: (reason) => `Vale solo fino al riavvio, perché non è stato possibile salvarlo: ${reason}`,
  checkFailed: (reason) => `Non è stato possibile verificare le citazioni: ${reason}`,
};

const en: CheckMessages = {
  impossible: (ruling) => `${ruling} cannot exist.`,
  noVolume: (newest) => `The volumes run from 1 to ${newest}.`,
  noPart: (volume, parts) => `Volume ${volume} has the parts ${parts}.`,
  noPage: "No volume has this page.",
  firstStart: (page) => `The first ruling of this part begins on page ${page}.`,
  lastStart: (page) => `The last ruling of this part begins on page ${page}.`,
  perhapsMeant: (rulings) => `Perhaps you mean: ${rulings}.`,
  innerPage: (cited, ruling) => `No ruling begins at ${cited}. The page belongs to ${ruling}.`,
  behindLastStart: (cited, ruling) => `No ruling begins at ${cited}. The last of this part is ${ruling}.`,
  innerPageUnsure: (cited, ruling) =>
    `By your library’s list, which may have gaps, no ruling begins at ${cited}. The one before is ${ruling}.`,
  pageOutside: (page, ruling) => `Page ${page} lies outside ${ruling}.`,
  notInLibrary: (ruling) => `${ruling} is not in your library, and was not checked.`,
  listedOnly: (ruling) => `${ruling} exists. Its text is not in your library, and was not checked.`,

  noConsideration: (number, ruling) => `In your library’s text, ${ruling} has no consideration ${number}.`,
  endsWith: (last) => `The last is ${last}.`,
  partEndsWith: (parent, last) => `Consideration ${parent} ends with ${last}.`,
  undivided: (parent) => `Consideration ${parent} has no parts.`,
  considerationNotInLibrary: (number, ruling) =>
    `Consideration ${number} of ${ruling} is not in your library’s text, which may have gaps, and was not checked.`,
  notInExcerpt: (number, ruling, printed) =>
    `Consideration ${number} is not in the printed text of ${ruling} (${printed}). The full judgment is not in your library.`,
  unpublished: (number, ruling) => `${ruling} does not print consideration ${number}. Cite the judgment for it.`,
  published: (docket, ruling) => `${docket} is published as ${ruling}.`,
  publishedWithout: (docket, ruling) => `${docket} is published as ${ruling}, but without the cited consideration.`,
  otherDate: (docket, stored, written) => `In your library, ${docket} is dated ${stored}, not ${written}.`,
  beforeFiling: (docket, date) => `${date} is before the year in which the case ${docket} was opened.`,
  noSuchDay: (date) => `There can be no ruling of ${date}.`,

  libraryAsOf: (date) => `Your library’s version: ${date}.`,
  noArticle: (article) => `There is no ${article} in the text in force.`,
  repealed: (article) => `${article} is repealed.`,
  repealedAct: (article, date) => `${article}: the act is repealed as of ${date}.`,
  noParagraph: (number, article, numbers) => `${article} has no paragraph ${number}, only ${numbers}.`,
  repealedParagraph: (number, article) => `Paragraph ${number} of ${article} is repealed.`,

  quoteDiffers: (source, wording) => `The quotation differs from ${source}, which reads: ${wording}`,
  quoteElsewhere: (source) => `These words are not in the cited consideration, but in ${source}.`,
  quoteAbsent: (source) =>
    `These words are not in ${source}, and nothing like them is in your library’s text of the ruling.`,
  trueWording: "Use the source’s wording",

  replaceBy: (words) => `Replace with: ${words}`,
  guess: "a guess",
  dismiss: (name) => `Dismiss this finding (${name})`,
  turnOff: (name) => `Turn off the check “${name}”`,
  showAgain: (name) => `Show the dismissed finding again (${name})`,
  turnOn: (name) => `Turn the check “${name}” on again`,
  turnedOff: (name) =>
    `To turn it on again: Quick Fix on any citation. Until then the check “${name}” is off in all drafts, except for the report and the commented copy.`,
  notSaved: (reason) => `This holds only until a restart, since it could not be saved: ${reason}`,
  checkFailed: (reason) => `The citations could not be checked: ${reason}`,
};

export const SAY: Record<Locale, CheckMessages> = { de, fr, it, en };
