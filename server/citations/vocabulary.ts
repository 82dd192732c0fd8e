import type { Provision, Subdivision } from "../law/types";
import { Phrases } from "../text/phrases";
import type { Read, Tokens } from "../text/tokens";

export type Marker = Pick<Provision, "marker" | "version">;

export const MARKER: Phrases<Marker> = Phrases.of<Marker>(
  ["art. | artt. | arts. | ART. | Artikel | Artikeln | Artikels | article | articles", { marker: "Art." }],
  ["articolo | articoli", { marker: "Art." }],
  ["aArt. | altArt. | alt Art. | aart. | ancien art. | anciens art. | anc. art.", { marker: "Art.", version: "old" }],
  ["ancien article | anciens articles | vArt. | vart. | vecchio art.", { marker: "Art.", version: "old" }],
  ["nArt. | neuArt. | revArt.", { marker: "Art.", version: "new" }],
  ["§ | §§ | Paragraf | Paragraph", { marker: "§" }],
);

/** `par.` is a treaty's paragraph, whose German name depends on the treaty. */
export type Level = Subdivision["level"] | "par.";

export const LEVEL: Phrases<Level> = Phrases.of<Level>(
  ["Abs. | abs. | aAbs. | Absatz | Absätze | Absätzen | Absatzes | al. | alinéa | alinéas", "Abs."],
  ["cpv. | capoverso | capoversi | ABS. | AL. | CPV.", "Abs."],
  ["lit. | litt. | litera | Bst. | Buchst. | Buchstabe | Buchstaben | Buchstabens | let. | lettre | lettres", "lit."],
  ["lett. | lettera | lettere", "lit."],
  [
    "Ziff. | ziff. | Zif. | Z. | Ziffer | Ziffern | Nr. | Nrn. | Nummer | ch. | chif. | chiff. | chiffre | chiffres",
    "Ziff.",
  ],
  ["n. | n° | nº | no. | num. | numero | numeri | cifra | cifre | ZIFF.", "Ziff."],
  ["par. | para. | paragraphe | paragraphes | paragrafo | paragrafi | § | §§", "par."],
);

export const FOLLOWING: Phrases<"f." | "ff."> = Phrases.of<"f." | "ff.">(
  ["f. | s. | sv. | seg. | e seg. | et s. | et suivant | e seguente", "f."],
  [
    "ff. | fg. | ss. | sqq. | et seq. | et seqq. | segg. | e segg. | e ss. | et ss. | et suiv. | et suivants | e seguenti | und folgende",
    "ff.",
  ],
);

/** `with` reads one article together with another, so a bare number behind it is an article. */
export type Connector = "and" | "with";

export const CONNECTOR: Phrases<Connector> = Phrases.of<Connector>(
  ["und | u. | & | + | / | sowie | oder | und/oder | bzw. | beziehungsweise | resp. | respektive | noch", "and"],
  ["als auch | wie auch | und auch | aber auch | insb. | insbesondere | namentlich | evtl. | eventuell", "and"],
  ["et | ou | et/ou | ainsi que | ainsi qu' | respectivement | ni | voire | notamment", "and"],
  ["e | ed | o | od | e/o | oppure | nonché | rispettivamente | risp. | né | come pure", "and"],
  ["i.V.m. | iVm. | i.V. mit | in Verbindung mit | in Verb. mit | in Verb. m. | im Zusammenhang mit", "with"],
  ["en relation avec | en rel. avec | en lien avec | en liaison avec | en corrélation avec | cum", "with"],
  ["combiné avec | combinés avec | combiné à | en combinaison avec | mis en relation avec", "with"],
  ["in relazione con | in relazione | in rel. con | combinato con | in combinazione con | unitamente", "with"],
  ["in combinato disposto con", "with"],
  ["applicable par renvoi | applicables par renvoi | applicable par le renvoi | par renvoi", "with"],
  ["applicable en vertu | applicables en vertu | applicabile in virtù | applicabili in virtù", "with"],
  ["applicabile per rinvio | applicabile per il rinvio | applicabile su rinvio | per rinvio | su rinvio", "with"],
  ["anwendbar gemäss | anwendbar nach | anwendbar aufgrund | anwendbar kraft", "with"],
);

/** What may stand between a connector and the next marker: `et de l'art. 9`. */
export const DETERMINER: Phrases<true> = Phrases.set(
  `der | die | den | dem | des | l' | les | de l' | à l' | aux | du | le | dell' | all' | dall' | gli | degli | agli |
  dagli | sull' | nell' | par l' | sur l' | dans l' | auch | gegen | nach | auf | aus | von | in`,
);

/** What may qualify an item of a list: `und ggf. 52 ZPO`. */
export const QUALIFIER: Phrases<true> = Phrases.set(
  `ggf. | gegebenenfalls | allenfalls | allenf. | eventualiter | evtl. | eventuell | ev. | subsidiär | hilfsweise | ferner |
  insb. | insbes. | insbesondere | namentlich | vor allem | v.a. | zudem | ausserdem | sodann | schliesslich | sinngemäss |
  le cas échéant | cas échéant | éventuellement | subsidiairement | notamment | en particulier | surtout | aussi | enfin |
  se del caso | eventualmente | in subordine | subordinatamente | segnatamente | in particolare | soprattutto | anche | infine`,
);

/** What may close a list before its act. */
export const AND_SO_ON: Phrases<true> = Phrases.set(
  `etc. | usw. | usf. | u.a. | u.a.m. | u.ä. | und andere | und weitere | und so weiter | et cetera | entre autres |
  notamment | ecc. | eccetera`,
);

/** What may lead from an article to its act. */
export const OF_THE: Phrases<true> = Phrases.set(
  `des | der | zum | zur | du | de la | de l' | au | à la | à l' | del | della | dell' | dello | delle | al | alla |
  all'`,
);

export const RANGE: Phrases<true> = Phrases.set("- | -- | bis | bis und mit | à | a | all'");

const LATIN =
  "bis|ter|quater|quinquies|sexies|septies|octies|novies|nonies|(?:un|duo|ter|quater|quin|se|sex|septies|octies)?decies|vicies";

export const ORDINAL: RegExp = new RegExp(`^(?:${LATIN})$`);
/** What may hang on a number: a letter, an ordinal or both. */
export const SUFFIX: RegExp = new RegExp(`^(?:[a-z]|[a-z]?(?:${LATIN}))$`);

export const ROMAN: ReadonlyMap<string, number> = new Map(
  "I II III IV V VI VII VIII IX X XI XII".split(" ").map((numeral, index) => [numeral, index + 1]),
);

/** Units of an article that are read but are no part of a citation's key. */
export const FINE_UNIT: Phrases<true> = Phrases.set(
  `Satz | Sätze | Halbsatz | Teilsatz | Satzteil | Hs. | Lemma | Spiegelstrich | Strich | Unterabs. | Unterabsatz |
  Variante | Var. | Alternative | Alt. | phrase | phrases | phr. | tiret | hypothèse | hyp. | cas | partie | sous-par. | point |
  periodo | frase | trattino | ipotesi | parte`,
);

export const NTH: RegExp = new RegExp(
  "^(?:(?:erst|zweit|dritt|viert|fünft|letzt)e[rsmn]?|premier|première|deuxième|seconde?|troisième|quatrième|" +
    "dernier|dernière|(?:prim|second|terz|quart|ultim)[oa])$",
);
export const NTH_SUFFIX: Phrases<true> = Phrases.set(
  "e | er | re | ère | ere | ème | eme | è | nde | de | a | o | ° | º",
);

export const POSITION: Phrases<true> = Phrases.set(
  `in fine | i.f. | a.E. | am Ende | a.A. | am Anfang | in initio | ab initio | i.i. | Ingress | Einleitungssatz |
  phrase introductive | frase introduttiva | a contrario | e contrario | analog | par analogie`,
);

export const MARGIN_NUMBER: Phrases<true> = Phrases.set("N. | Rz. | Rn. | Randziffer | n. | n° | nº | no. | nos");

export const OLD_WORDING: Phrases<true> = Phrases.set("a.F. | aF | alte Fassung | alter Fassung");

export const PART: Phrases<string> = Phrases.of(
  ["SchlT. | SchlTit. | Schlusstitel | Schlusstitels | tit. fin. | titre final | titolo finale", "SchlT"],
  ["ÜbBest. | ÜBest. | UebBest. | Übergangsbestimmungen | disp. trans. | dispositions transitoires", "ÜbBest."],
  ["disposizioni transitorie", "ÜbBest."],
  ["SchlBest. | SchlB. | Schlussbestimmungen | disp. fin. | dispositions finales | disposizioni finali", "SchlBest."],
  ["Anhang | Anhangs | Anhanges | Anh. | annexe | allegato", "Anhang"],
  ["Prot. | Protokoll | Protokolls | Zusatzprotokoll | Zusatzprotokolls | ZP | protocole | protocollo", "Prot."],
  ["protocole additionnel | protocollo addizionale", "Prot."],
);

export type KindOfAct = "statute" | "ordinance" | "any";

export const SAME_ACT: Phrases<KindOfAct> = Phrases.of<KindOfAct>(
  ["dieses Gesetzes | desselben Gesetzes | de cette loi | de la même loi | de ladite loi", "statute"],
  [
    "dudit code | du même code | di questa legge | di tale legge | della stessa legge | della medesima legge",
    "statute",
  ],
  ["dieser Verordnung | de cette ordonnance | di questa ordinanza | di tale ordinanza", "ordinance"],
  ["leg. cit.", "any"],
);

export const CONSIDERATION: Phrases<true> = Phrases.set(
  `E. | Erw. | Erwägung | Erwägungen | consid. | consids. | cons. | c. | considérant | considérants | considerando |
  considerandi | ERW. | CONSID.`,
);

export const PAGE: Phrases<true> = Phrases.set("S. | Seite | Seiten | p. | pp. | page | pages | pag. | pagg. | pagina");

export const WITH_REFERENCES: Phrases<true> = Phrases.set(
  "mit Hinweis | mit Hinweisen | m.H. | m.w.H. | et les références | et les références citées | con rinvii",
);

/** A comma, a connector, or both. */
export function readSeparator(tokens: Tokens, index: number): Read<Connector> | undefined {
  const behindComma = tokens.skip(index, ",");
  return CONNECTOR.read(tokens, behindComma) ?? (behindComma > index ? { value: "and", next: behindComma } : undefined);
}
