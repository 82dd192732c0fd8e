import type { Locale } from "../text/types";
import type { Kinds } from "./checks/kinds";

export type Stance = "supports" | "contradicts";

/** Why a question has no verdict. */
export type Problem = keyof (typeof de)["problems"];

const de = {
  action: "Für oder gegen mich?",
  supports: "stützt",
  contradicts: "spricht dagegen",
  neither: "weder dafür noch dagegen",
  regeste: "Regeste",
  off: "Es ist kein Leser eingerichtet. Nennen Sie ein Sprachmodell in Ihren Benutzereinstellungen (consid.reader).",
  badSetting:
    "Der Leser bleibt aus. consid.reader braucht eine Adresse wie http://127.0.0.1:8080 (ohne Passwort), für Anthropic https und ein Modell, und eine Wartezeit von 1 bis 3600 Sekunden.",
  contradicted: (cited: string, words: string) => `${cited} spricht laut Ihrem Leser gegen diesen Satz: ${words}`,
  verdict: (stance: string) => `Leser: ${stance}`,
  planned: (requests: number, reader: string) => `Anfragen an den Leser (${reader}): ${requests}.`,
  caveat: "«Stützt» und «spricht dagegen» sind Urteile eines Sprachmodells. Lesen Sie die Stelle selbst.",
  noVerdict: (count: number, why: string) => `Ohne Urteil des Lesers: ${count}. ${why}`,
  problems: {
    "own-file": "Ein Entscheid aus Ihrer eigenen Datei wird nicht gesendet.",
    "no-consent": "Sie haben dem Senden nicht zugestimmt.",
    key: "Er verlangt einen gültigen Schlüssel oder ein Guthaben. Prüfen Sie den Schlüssel für diese Adresse.",
    address: "Er kennt die Adresse oder das Modell nicht, oder er leitet weiter. Prüfen Sie beide.",
    unreachable: "Er ist nicht erreichbar. Prüfen Sie, ob er läuft, und Netzwerk, Proxy und Zertifikat.",
    busy: "Er ist überlastet oder gestört, oder Ihr Kontingent ist erschöpft. Versuchen Sie es später.",
    timeout: "Er hat nicht rechtzeitig geantwortet. Geben Sie ihm mehr Zeit.",
    "too-long": "Der Text ist für ihn zu lang. Geben Sie dem Modell mehr Kontext.",
    rejected: "Er hat die Anfrage zurückgewiesen. Prüfen Sie Modell und Konto.",
    refusal: "Das Modell hat die Antwort verweigert.",
    "cut-off": "Die Antwort brach ab.",
    nonsense: "Die Antwort war unverständlich.",
    "not-verbatim": "Die Antwort zitiert keine Stelle, die wörtlich im Entscheid steht.",
    "other-voice": "Die zitierte Stelle gibt nicht erkennbar die Ansicht des Gerichts wieder.",
    elsewhere: "Die zitierte Stelle betrifft eine andere Erwägung.",
    interrupted: "Die Anfrage wurde abgebrochen.",
  },
  consent: {
    question: (host: string) => `Darf Consid Sätze Ihres Entwurfs an ${host} senden?`,
    what: "Eine Anfrage enthält Ihren Satz, den Satz davor, den öffentlichen Text des Gerichts und eine feste Anweisung. Namen werden nicht entfernt. Prüfen Sie, ob Ihr Berufsgeheimnis das erlaubt.",
    unencrypted: "Die Verbindung ist nicht verschlüsselt.",
    yours: "Aus Ihrem Entwurf:",
    courts: "Vom Gericht, mit der Regeste:",
    stored: (file: string) => `Eine dauerhafte Zustimmung widerrufen Sie, indem Sie ihre Zeile in ${file} löschen.`,
    once: "Diesmal senden",
    always: "Immer an diese Adresse senden",
    no: "Nicht senden",
  },
};

/** What is said of a reader, and of its verdicts. */
export const READER: Record<Locale, typeof de> = {
  de,
  fr: {
    action: "Pour ou contre moi ?",
    supports: "appuie",
    contradicts: "va à l’encontre",
    neither: "ni pour ni contre",
    regeste: "regeste",
    off: "Aucun lecteur n’est configuré. Indiquez un modèle de langage dans vos paramètres utilisateur (consid.reader).",
    badSetting:
      "Le lecteur reste désactivé. consid.reader demande une adresse telle que http://127.0.0.1:8080 (sans mot de passe), pour Anthropic https et un modèle, et un délai de 1 à 3600 secondes.",
    contradicted: (cited, words) => `Selon votre lecteur, ${cited} va à l’encontre de cette phrase : ${words}`,
    verdict: (stance) => `Lecteur : ${stance}`,
    planned: (requests, reader) => `Requêtes au lecteur (${reader}) : ${requests}.`,
    caveat: "« Appuie » et « va à l’encontre » sont les avis d’un modèle de langage. Lisez le passage vous-même.",
    noVerdict: (count, why) => `Sans avis du lecteur : ${count}. ${why}`,
    problems: {
      "own-file": "Un arrêt tiré de votre propre fichier n’est pas envoyé.",
      "no-consent": "Vous n’avez pas consenti à l’envoi.",
      key: "Il exige une clé valable ou du crédit. Vérifiez la clé pour cette adresse.",
      address: "Il ne connaît pas l’adresse ou le modèle, ou il redirige. Vérifiez les deux.",
      unreachable: "Il est injoignable. Vérifiez qu’il fonctionne, ainsi que le réseau, le proxy et le certificat.",
      busy: "Il est surchargé ou en panne, ou votre quota est épuisé. Réessayez plus tard.",
      timeout: "Il n’a pas répondu à temps. Accordez-lui un délai plus long.",
      "too-long": "Le texte est trop long pour lui. Donnez plus de contexte au modèle.",
      rejected: "Il a rejeté la requête. Vérifiez le modèle et le compte.",
      refusal: "Le modèle a refusé de répondre.",
      "cut-off": "La réponse s’est interrompue.",
      nonsense: "La réponse était incompréhensible.",
      "not-verbatim": "La réponse ne cite aucun passage qui figure mot pour mot dans l’arrêt.",
      "other-voice": "Le passage cité n’exprime pas clairement l’avis du tribunal.",
      elsewhere: "Le passage cité concerne un autre considérant.",
      interrupted: "La requête a été interrompue.",
    },
    consent: {
      question: (host) => `Consid peut-il envoyer des phrases de votre projet à ${host} ?`,
      what: "Une requête contient votre phrase, celle qui la précède, le texte public du tribunal et une consigne fixe. Les noms ne sont pas retirés. Vérifiez que votre secret professionnel le permet.",
      unencrypted: "La connexion n’est pas chiffrée.",
      yours: "De votre projet :",
      courts: "Du tribunal, avec le regeste :",
      stored: (file) => `Pour révoquer un consentement durable, supprimez sa ligne dans ${file}.`,
      once: "Envoyer cette fois",
      always: "Toujours envoyer à cette adresse",
      no: "Ne pas envoyer",
    },
  },
  it: {
    action: "A favore o contro di me?",
    supports: "a sostegno",
    contradicts: "in senso contrario",
    neither: "né a favore né contro",
    regeste: "regesto",
    off: "Non è configurato alcun lettore. Indichi un modello linguistico nelle sue impostazioni utente (consid.reader).",
    badSetting:
      "Il lettore resta spento. consid.reader richiede un indirizzo come http://127.0.0.1:8080 (senza password), per Anthropic https e un modello, e un’attesa da 1 a 3600 secondi.",
    contradicted: (cited, words) => `Secondo il suo lettore, ${cited} contraddice questa frase: ${words}`,
    verdict: (stance) => `Lettore: ${stance}`,
    planned: (requests, reader) => `Richieste al lettore (${reader}): ${requests}.`,
    caveat:
      "«A sostegno» e «in senso contrario» sono giudizi di un modello linguistico. Legga il passaggio di persona.",
    noVerdict: (count, why) => `Senza giudizio del lettore: ${count}. ${why}`,
    problems: {
      "own-file": "Una sentenza tratta da un suo file non viene inviata.",
      "no-consent": "Non ha acconsentito all’invio.",
      key: "Richiede una chiave valida o del credito. Verifichi la chiave per questo indirizzo.",
      address: "Non conosce l’indirizzo o il modello, oppure reindirizza. Li verifichi entrambi.",
      unreachable: "Non è raggiungibile. Verifichi che sia in funzione, e la rete, il proxy e il certificato.",
      busy: "È sovraccarico o guasto, oppure la sua quota è esaurita. Riprovi più tardi.",
      timeout: "Non ha risposto in tempo. Gli conceda più tempo.",
      "too-long": "Il testo è troppo lungo. Dia più contesto al modello.",
      rejected: "Ha respinto la richiesta. Verifichi il modello e il conto.",
      refusal: "Il modello ha rifiutato di rispondere.",
      "cut-off": "La risposta si è interrotta.",
      nonsense: "La risposta era incomprensibile.",
      "not-verbatim": "La risposta non cita alcun passaggio che figuri alla lettera nella sentenza.",
      "other-voice": "Il passaggio citato non esprime chiaramente l’opinione del tribunale.",
      elsewhere: "Il passaggio citato riguarda un altro considerando.",
      interrupted: "La richiesta è stata interrotta.",
    },
    consent: {
      question: (host) => `Consid può inviare frasi della sua bozza a ${host}?`,
      what: "Una richiesta contiene la sua frase, quella precedente, il testo pubblico del tribunale e un’istruzione fissa. I nomi non vengono tolti. Verifichi che il suo segreto professionale lo consenta.",
      unencrypted: "La connessione non è cifrata.",
      yours: "Dalla sua bozza:",
      courts: "Dal tribunale, con il regesto:",
      stored: (file) => `Per revocare un consenso duraturo, cancelli la sua riga in ${file}.`,
      once: "Invia questa volta",
      always: "Invia sempre a questo indirizzo",
      no: "Non inviare",
    },
  },
  en: {
    action: "For or against me?",
    supports: "supports",
    contradicts: "speaks against",
    neither: "neither for nor against",
    regeste: "Regeste",
    off: "No reader is set up. Name a language model in your user settings (consid.reader).",
    badSetting:
      "The reader stays off. consid.reader needs an address such as http://127.0.0.1:8080 (without a password), for Anthropic https and a model, and a timeout of 1 to 3600 seconds.",
    contradicted: (cited, words) => `According to your reader, ${cited} speaks against this sentence: ${words}`,
    verdict: (stance) => `Reader: ${stance}`,
    planned: (requests, reader) => `Requests to the reader (${reader}): ${requests}.`,
    caveat: "“Supports” and “speaks against” are a language model’s verdicts. Read the passage yourself.",
    noVerdict: (count, why) => `Without the reader’s verdict: ${count}. ${why}`,
    problems: {
      "own-file": "A ruling from your own file is not sent.",
      "no-consent": "You have not consented to sending.",
      key: "It wants a valid key, or credit. Check the key for this address.",
      address: "It does not know the address or the model, or it redirects. Check both.",
      unreachable: "It cannot be reached. Check that it runs, and the network, proxy and certificate.",
      busy: "It is overloaded or failing, or your quota is spent. Try again later.",
      timeout: "It did not answer in time. Give it a longer timeout.",
      "too-long": "The text is too long for it. Give the model a larger context.",
      rejected: "It rejected the request. Check the model and the account.",
      refusal: "The model refused to answer.",
      "cut-off": "The answer broke off.",
      nonsense: "The answer made no sense.",
      "not-verbatim": "The answer quotes nothing that is verbatim in the ruling.",
      "other-voice": "The quoted words are not recognisably the Court’s own view.",
      elsewhere: "The quoted words concern another consideration.",
      interrupted: "The request was interrupted.",
    },
    consent: {
      question: (host) => `May Consid send sentences of your draft to ${host}?`,
      what: "A request holds your sentence, the one before it, the Court’s public text and a fixed instruction. Names are not removed. Check that your professional secrecy allows this.",
      unencrypted: "The connection is not encrypted.",
      yours: "From your draft:",
      courts: "From the Court, with the Regeste:",
      stored: (file) => `To withdraw a lasting consent, delete its line in ${file}.`,
      once: "Send this time",
      always: "Always send to this address",
      no: "Do not send",
    },
  },
};

/** A sentence for each reason for which verdicts are missing. */
export function problemsIn(verdicts: readonly { problem?: Problem }[], locale: Locale): string[] {
  const say = READER[locale];
  const problems = verdicts.flatMap(({ problem }) => problem ?? []);
  return [...new Set(problems)].map((problem) =>
    say.noVerdict(problems.filter((each) => each === problem).length, say.problems[problem]),
  );
}

export const CONTRADICTED = {
  contradicted: {
    group: "opposite",
    de: ["Spricht dagegen", "Der zitierte Entscheid spricht laut Ihrem Leser gegen den Satz."],
    fr: ["Arrêt contraire", "Selon votre lecteur, l’arrêt cité va à l’encontre de la phrase."],
    it: ["Sentenza contraria", "Secondo il suo lettore, la sentenza citata contraddice la frase."],
    en: ["Speaks against", "According to your reader, the cited ruling speaks against the sentence."],
  },
} satisfies Kinds;
