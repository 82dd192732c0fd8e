// What an editor says of a failure. The command line has each failure's own English message, with its particulars.
import { type Failure, type FailureCode, failureOf } from "../errors";
import type { Language, Locale } from "../text/types";

export const RUNTIME_ADDRESS = `https://aka.ms/vc14/vc_redist.${process.arch}.exe`;

/** `en` stands in where the failure's own message speaks of flags, variables or commands of the shell. */
type Advice = Record<Language, string> & { en?: string };

const ADVICE = {
  input: {
    de: "Consid kann diese Eingabe nicht verwenden. Prüfen Sie sie und die Einstellungen.",
    fr: "Consid ne peut pas utiliser ces données. Vérifiez-les, ainsi que les paramètres.",
    it: "Consid non può usare questi dati. Li verifichi, insieme alle impostazioni.",
  },
  unexpected: {
    de: "Ein unerwarteter Fehler ist aufgetreten. Versuchen Sie es nochmals.",
    fr: "Une erreur inattendue s’est produite. Réessayez.",
    it: "Si è verificato un errore imprevisto. Riprovi.",
  },
  "disk-full": {
    de: "Der Datenträger ist voll. Schaffen Sie Platz oder wählen Sie in der Einstellung consid.library einen anderen Ordner.",
    fr: "Le disque est plein. Libérez de l’espace ou choisissez un autre dossier dans le paramètre consid.library.",
    it: "Il disco è pieno. Liberi spazio o scelga un’altra cartella nell’impostazione consid.library.",
    en: "The disk is full. Free some space, or choose another folder in the setting consid.library.",
  },
  "no-access": {
    de: "Kein Zugriff. Prüfen Sie den freien Speicherplatz und Ihre Berechtigungen.",
    fr: "Accès impossible. Vérifiez l’espace libre et vos droits d’accès.",
    it: "Accesso impossibile. Verifichi lo spazio libero e i suoi permessi.",
  },
  "library-missing": {
    de: "Sie haben noch keine Bibliothek. Fügen Sie zuerst Gesetze und Entscheide hinzu.",
    fr: "Vous n’avez pas encore de bibliothèque. Ajoutez d’abord des lois et des arrêts.",
    it: "Non ha ancora una biblioteca. Aggiunga prima leggi e sentenze.",
    en: "You have no library yet. Use the command “Consid: Add Law to the Library…”.",
  },
  "library-damaged": {
    de: "Ihre Daten sind beschädigt. Verschieben Sie den Ordner und fügen Sie Gesetze und Entscheide neu hinzu.",
    fr: "Vos données sont endommagées. Déplacez le dossier et ajoutez de nouveau les lois et les arrêts.",
    it: "I suoi dati sono danneggiati. Sposti la cartella e aggiunga di nuovo leggi e sentenze.",
  },
  "library-newer": {
    de: "Ihre Daten stammen von einem neueren Consid. Aktualisieren Sie Consid.",
    fr: "Vos données proviennent d’un Consid plus récent. Mettez Consid à jour.",
    it: "I suoi dati provengono da un Consid più recente. Aggiorni Consid.",
  },
  "library-foreign": {
    de: "Die Daten gehören zu einem anderen Programm oder zum Beispiel. Wählen Sie einen anderen Ordner.",
    fr: "Les données appartiennent à un autre programme ou à l’exemple. Choisissez un autre dossier.",
    it: "I dati appartengono a un altro programma o all’esempio. Scelga un’altra cartella.",
  },
  "library-busy": {
    de: "Ein anderer Import schreibt gerade in die Bibliothek. Versuchen Sie es danach nochmals.",
    fr: "Une autre importation écrit dans la bibliothèque. Réessayez quand elle sera terminée.",
    it: "Un’altra importazione sta scrivendo nella biblioteca. Riprovi quando sarà terminata.",
  },
  "library-read-only": {
    de: "Sie dürfen diese Bibliothek nur lesen. Wenden Sie sich an jemanden mit Schreibrecht oder verwenden Sie eine Kopie.",
    fr: "Vous ne pouvez que lire cette bibliothèque. Adressez-vous à qui peut y écrire ou utilisez une copie.",
    it: "Può soltanto leggere questa biblioteca. Si rivolga a chi può scrivervi o usi una copia.",
  },
  network: {
    de: "Die Quelle ist nicht erreichbar. Prüfen Sie Ihr Netzwerk und, falls es einen Proxy hat, die Einstellung http.proxy.",
    fr: "La source est injoignable. Vérifiez votre réseau et, s’il a un proxy, le paramètre http.proxy.",
    it: "La fonte non è raggiungibile. Verifichi la rete e, se ha un proxy, l’impostazione http.proxy.",
    en: "The source cannot be reached. Check your network, and the setting http.proxy if it has a proxy.",
  },
  proxy: {
    de: "Der Proxy lässt Consid nicht durch. Prüfen Sie die Einstellung http.proxy.",
    fr: "Le proxy ne laisse pas passer Consid. Vérifiez le paramètre http.proxy.",
    it: "Il proxy non lascia passare Consid. Verifichi l’impostazione http.proxy.",
    en: "The proxy does not let Consid through. Check the setting http.proxy.",
  },
  certificate: {
    de: "Dem Zertifikat der Quelle wird nicht vertraut. Ihr Netzwerk prüft vielleicht den Verkehr; fragen Sie Ihre Informatik.",
    fr: "Le certificat de la source n’est pas reconnu. Votre réseau inspecte peut-être le trafic ; demandez à son administrateur.",
    it: "Il certificato della fonte non è attendibile. Forse la rete ispeziona il traffico; chieda al suo amministratore.",
    en: "The source’s certificate is not trusted. Your network may inspect traffic; ask its administrator.",
  },
  "web-page": {
    de: "Die Quelle hat statt der Daten eine Webseite geschickt. Vielleicht verlangt Ihr Netzwerk eine Anmeldung.",
    fr: "La source a envoyé une page web au lieu des données. Votre réseau demande peut-être une connexion.",
    it: "La fonte ha inviato una pagina web al posto dei dati. Forse la rete richiede un accesso.",
    en: "The source sent a web page in place of the data. Your network may want you to sign in.",
  },
  "source-down": {
    de: "Die Quelle ist überlastet oder gestört. Versuchen Sie es später nochmals.",
    fr: "La source est surchargée ou en panne. Réessayez plus tard.",
    it: "La fonte è sovraccarica o fuori servizio. Riprovi più tardi.",
    en: "The source is busy or down. Try again later.",
  },
  "source-address": {
    de: "Prüfen Sie die Adresse der Quelle in den Einstellungen unter consid.sources.",
    fr: "Vérifiez l’adresse de la source dans les paramètres, sous consid.sources.",
    it: "Verifichi l’indirizzo della fonte nelle impostazioni, sotto consid.sources.",
    en: "Check the source’s address in the settings under consid.sources.",
  },
  "source-data": {
    de: "Die Quelle hat beschädigte oder unerwartete Daten geschickt. Versuchen Sie es später nochmals oder aktualisieren Sie Consid.",
    fr: "La source a envoyé des données endommagées ou inattendues. Réessayez plus tard ou mettez Consid à jour.",
    it: "La fonte ha inviato dati danneggiati o inattesi. Riprovi più tardi o aggiorni Consid.",
    en: "The source sent damaged or unexpected data. Try again later, or update Consid.",
  },
  "law-file": {
    de: "Prüfen Sie die Dateien. Consid liest Entscheide, als PDF, Word oder HTML gespeichert oder ab der ersten Zeile kopiert, Erlasse als XML von Fedlex und JSON Lines.",
    fr: "Vérifiez les fichiers. Consid lit les arrêts, enregistrés en PDF, Word ou HTML ou copiés dès la première ligne, les actes en XML de Fedlex et le JSON Lines.",
    it: "Verifichi i file. Consid legge le sentenze, salvate in PDF, Word o HTML o copiate dalla prima riga, gli atti in XML di Fedlex e JSON Lines.",
  },
  "draft-file": {
    de: "Die Datei lässt sich nicht lesen. Öffnen Sie sie in Word und speichern Sie sie als .docx, ohne Passwort.",
    fr: "Le fichier est illisible. Ouvrez-le dans Word et enregistrez-le en .docx, sans mot de passe.",
    it: "Il file non è leggibile. Lo apra in Word e lo salvi come .docx, senza password.",
  },
  "pdf-locked": {
    de: "Das PDF ist verschlüsselt. Öffnen Sie es mit seinem Passwort und speichern oder drucken Sie eine Kopie ohne Passwort.",
    fr: "Le PDF est chiffré. Ouvrez-le avec son mot de passe et enregistrez ou imprimez une copie sans mot de passe.",
    it: "Il PDF è cifrato. Lo apra con la sua password e salvi o stampi una copia senza password.",
  },
  "pdf-comments": {
    de: "Das PDF ist gegen Änderungen geschützt oder beschädigt und nimmt keine Kommentare auf. Lassen Sie einen Bericht erstellen.",
    fr: "Le PDF est protégé contre les modifications ou endommagé, et n’accepte pas de commentaires. Demandez un rapport.",
    it: "Il PDF è protetto dalle modifiche o danneggiato e non accetta commenti. Chieda un rapporto.",
    en: "The PDF is protected against changes, or damaged, and takes no comments. Ask for a report.",
  },
  "pdf-damaged": {
    de: "Die Datei ist beschädigt oder kein PDF. Lassen Sie sie sich nochmals senden.",
    fr: "Le fichier est endommagé ou n’est pas un PDF. Demandez qu’on vous le renvoie.",
    it: "Il file è danneggiato o non è un PDF. Se lo faccia inviare di nuovo.",
  },
  "too-large": {
    de: "Die Datei oder der Satz ist zu gross. Teilen Sie sie auf.",
    fr: "Le fichier ou la phrase est trop long. Scindez-le.",
    it: "Il file o la frase è troppo grande. Lo suddivida.",
  },
  "output-file": {
    de: "Das Ergebnis lässt sich nicht neben der Datei speichern. Kopieren Sie die Datei in einen eigenen Ordner.",
    fr: "Le résultat ne peut pas être enregistré à côté du fichier. Copiez le fichier dans un dossier à vous.",
    it: "Il risultato non può essere salvato accanto al file. Copi il file in una sua cartella.",
    en: "The result cannot be saved beside the file. Copy the file to a folder of your own.",
  },
  installation: {
    de: "Ein Teil von Consid fehlt oder ist beschädigt. Installieren Sie Consid neu, mit dem Paket für dieses System.",
    fr: "Une partie de Consid manque ou est endommagée. Réinstallez Consid, avec le paquet pour ce système.",
    it: "Una parte di Consid manca o è danneggiata. Reinstalli Consid, con il pacchetto per questo sistema.",
  },
  // Only licensees of Visual Studio may pass the runtime on, so Consid names it.
  "visual-cpp": {
    de: `Für die Bewertung braucht Consid die Visual-C++-Laufzeit von Microsoft, Version 14.44 oder neuer. Installieren Sie sie von ${RUNTIME_ADDRESS} und starten Sie Consid neu.`,
    fr: `Pour l’évaluation, Consid a besoin du runtime Visual C++ de Microsoft, version 14.44 ou ultérieure. Installez-le depuis ${RUNTIME_ADDRESS} et redémarrez Consid.`,
    it: `Per la valutazione Consid richiede il runtime Visual C++ di Microsoft, versione 14.44 o successiva. Lo installi da ${RUNTIME_ADDRESS} e riavvii Consid.`,
    en: `For ranking, Consid needs Microsoft's Visual C++ runtime, release 14.44 or later. Install it from ${RUNTIME_ADDRESS} and start Consid again.`,
  },
  model: {
    de: "Das Modell läuft nicht. Es startet mit einer späteren Suche neu; sonst wählen Sie in der Einstellung consid.device «cpu».",
    fr: "Le modèle ne fonctionne pas. Il redémarre avec une prochaine recherche ; sinon, choisissez « cpu » dans le paramètre consid.device.",
    it: "Il modello non funziona. Si riavvia con una prossima ricerca; altrimenti scelga «cpu» nell’impostazione consid.device.",
  },
} satisfies Record<FailureCode, Advice>;

export const INSTALL_RUNTIME = ADVICE["visual-cpp"].en;

/** What to do, in her language, and the file, folder or address that is concerned. */
export function failureText({ code, message, subject }: Failure, locale: Locale): string {
  const advice = (ADVICE[code] as Advice)[locale];
  return advice === undefined ? message : subject ? `${advice} (${subject})` : advice;
}

export function reasonOf(error: unknown, locale: Locale): string {
  return failureText(failureOf(error), locale);
}
