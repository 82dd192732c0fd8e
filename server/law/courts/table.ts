// The courts besides the Federal Supreme Court, one line each.
import type { Language } from "../../text/types";
import type { Court } from "../ruling-id";

/** What a text calls a kind of court, in any canton. A German name also matches with its genitive's ending. */
const CALLED: Readonly<Record<string, string>> = {
  bvger:
    "Bundesverwaltungsgericht|BVGer|BVwGer|BVGE|A?TAF|DTAF|Tribunal administratif fédéral|Tribunale amministrativo federale",
  bstger: "Bundesstrafgericht|BStGer|BstGer|TPF|Tribunal pénal fédéral|Tribunale penale federale",
  bpatger: "Bundespatentgericht|BPatGer|TFB|Tribunal fédéral des brevets|Tribunale federale dei brevetti",
  egmr: "EGMRE?|E[Uu]GMR|ECt?HR|Cour ?EDH|Corte ?EDU|ACEDH|Menschenrechte|droits de l'[hH]omme|diritti dell'uomo|diritti umani",
  high: "Obergericht|OGer|OGE?|Cour suprême|Tribunale superiore",
  cantonal: "Kantonsgericht|KGer|KGE?|TC|Tribunal cantonal|Tribunale cantonale",
  appeal: "Appellationsgericht|AppGer|APG|AGE|APE|AKE|RKE",
  administrative:
    "Verwaltungsgericht|V(?:w|erw)?Ger|VGE|VGr|VwGE|Tribunal administratif|Tribunale (?:cantonale )?amministrativo|TRAM",
  social:
    "Sozialversicherungsgericht|Versicherungsgericht|SVGer|SozVGer|SozVersGer|VersGer|SVGE?|Tribunal des assurances|Tribunale cantonale delle assicurazioni|TCA",
  commercial: "Handelsgericht|HGer|Tribunal de commerce",
  civil: "Zivilgericht|ZivGer",
  cassation: "Kassationsgericht|KassGer",
  building: "Baurekursgericht|BRGE?",
  tax: "Steuerrekursgericht|StRG",
  geneva: "Cour de [jJ]ustice|CJ",
  vaud: "CDAP|CACI|CASSO|CAPE|CREC|CREP|CCUR|CPF",
  ticino: "Tribunale d(?:'|i )appello|I{1,2} ?CCA|CARP|CEF",
};

// Columns: OpenCaseLaw's code, which some cantons' courts share; the key's prefix; the name; what stands before a number
// in the customary form; the keys of CALLED; the court's docket numbers. `de/fr/it` gives a text in three languages.
// In a number, <y> is a year, <yy> its last two digits and <n> a number without leading zeros.
// A number behind "!" is so unlike any other text that it needs no name before it.
const LINES = String.raw`
bvger ; BVGer ; Bundesverwaltungsgericht/Tribunal administratif fédéral/Tribunale amministrativo federale ; Urteil des BVGer/arrêt du TAF/sentenza del TAF ; bvger ; ![A-F]-<n>/<y>
bstger ; BStGer ; Bundesstrafgericht/Tribunal pénal fédéral/Tribunale penale federale ; Entscheid des BStGer/décision du TPF/decisione del TPF ; bstger ; !(?:BB|BG|BH|BP|CA|CN|CR|RH|RP|RR|SK|SN)\.<y>\.<n> ; (?:BA|BE|BK|BV)\.<y>\.<n>
bpatger ; BPatGer ; Bundespatentgericht/Tribunal fédéral des brevets/Tribunale federale dei brevetti ; Urteil des BPatGer/arrêt du TFB/sentenza del TFB ; bpatger ; ![OS]<y>_\d{3}
egmr ; EGMR ; Europäischer Gerichtshof für Menschenrechte/Cour européenne des droits de l’homme/Corte europea dei diritti dell’uomo ; Urteil des EGMR Nr./arrêt de la CourEDH n°/sentenza della CorteEDU n. ; egmr ; <n>/<yy>
ag_gerichte ; AG ; Obergericht Aargau ; OGer AG ; high ; !(?:ZOR|ZSU|ZVE|XBE|SST|SBK|KBE)\.<y>\.<n>
ag_gerichte ; AG ; Handelsgericht Aargau ; HGer AG ; commercial ; !(?:HOR|HSU)\.<y>\.<n>
ag_gerichte ; AG ; Verwaltungsgericht Aargau ; VGer AG ; administrative ; !(?:WBE|WKL|WPR|WNO)\.<y>\.<n>
ag_gerichte ; AG ; Versicherungsgericht Aargau ; VersGer AG ; social ; !(?:VBE|VKL)\.<y>\.<n>
ai_gerichte ; AI ; Kantonsgericht Appenzell Innerrhoden ; KGer AI ; cantonal administrative ; (?:K|KE|V) <n>-<y>
ar_gerichte ; AR ; Obergericht Appenzell Ausserrhoden ; OGer AR ; high ; (?:O\d[A-Z]|ER[A-Z]) <yy> <n>
be_verwaltungsgericht ; BE ; Verwaltungsgericht Bern ; VGE ; administrative ; (?:100|200) <y> <n>
be_zivilstraf ; BE ; Obergericht Bern ; OGer BE ; high commercial ; (?:ZK|SK|BK|ABS|KES|HG) <y> <n>
bl_gerichte ; BL ; Kantonsgericht Basel-Landschaft ; KGer BL ; cantonal administrative social ; [478]\d[05] <yy> <n>
bs_appellationsgericht ; BS ; Appellationsgericht Basel-Stadt ; AGE ; appeal ; !(?:SB|BES|BEZ|ZB|AUS|HB|DG|DGS|DGZ|ZS|ZK)\.<y>\.<n> ; (?:AK|BO|KR|BE|AZ|AS)\.<y>\.<n>
bs_appellationsgericht ; BS ; Appellationsgericht Basel-Stadt ; VGE ; appeal administrative ; !(?:VD|VG|KE|DGV)\.<y>\.<n> ; [679]\d\d/(?:199|200)\d
bs_sozialversicherungsgericht ; BS ; Sozialversicherungsgericht Basel-Stadt ; SVGer BS ; social ; !(?:IV|UV|AL|AH|EL|KV|FZ|EO|MV|ZV)\.<y>\.<n> ; (?:BV|SG)\.<y>\.<n>
bs_zivilgericht ; BS ; Zivilgericht Basel-Stadt ; ZivGer BS ; civil ; (?:K\d|F|V|EA|GS|MG)\.<y>\.<n>
fr_gerichte ; FR ; Tribunal cantonal de Fribourg ; KGer FR/TC FR/TC FR ; cantonal administrative ; [156]0\d <y> <n>
ge_gerichte ; GE ; Cour de justice de Genève ; ; geneva ; !(?:ACJC|ATA|ATAS|AARP|ACPR|ACST|ACOM|DCSO|DAS|DAAJ|CAPH)/<n>/<y>
ge_gerichte ; GE ; Tribunal de première instance de Genève ; ; ; !(?:JTPI|OTPI)/<n>/<y>
ge_gerichte ; GE ; Tribunal administratif de première instance de Genève ; ; ; !JTAPI/<n>/<y>
ge_gerichte ; GE ; Tribunal des baux et loyers de Genève ; ; ; !JTBL/<n>/<y>
gl_gerichte ; GL ; Obergericht Glarus ; OGer GL ; high ; OG\.<y>\.\d{5}
gl_gerichte ; GL ; Verwaltungsgericht Glarus ; VGer GL ; administrative ; VG\.<y>\.\d{5}
gr_gerichte ; GR ; Obergericht Graubünden ; OGer GR ; high ; (?:(?:ZR|SR|VR|SV)\d|SBK) <y> <n>
gr_gerichte ; GR ; Kantonsgericht Graubünden ; KGer GR ; cantonal ; (?:(?:ZK|SK)\d|KSK) <y> <n>
gr_gerichte ; GR ; Verwaltungsgericht Graubünden ; VGer GR ; administrative ; [ARSUV] <y> <n>
ju_gerichte ; JU ; Tribunal cantonal du Jura ; TC JU ; cantonal ; (?:CC|CP|CPR|ADM|ASS|CST|CPF) (?:<n>/<y>|<y> <n>)
lu_gerichte ; LU ; Kantonsgericht Luzern ; KGer LU ; cantonal high administrative ; \d[A-Z] <yy> <n>
ne_gerichte ; NE ; Tribunal cantonal de Neuchâtel ; TC NE ; cantonal ; !(?:CDP|ARMC|ARMP|CACIV|CPEN|CMPEA|ASSLP)\.<y>\.<n>
nw_gerichte ; NW ; Obergericht Nidwalden ; OGer NW ; high ; (?:ZA|SA|BAZ|BAS) <yy> <n>
nw_gerichte ; NW ; Verwaltungsgericht Nidwalden ; VGer NW ; administrative ; (?:VA|SV|ST) <yy> <n>
ow_gerichte ; OW ; Obergericht Obwalden ; OGer OW ; high administrative ; [A-Z]{1,3} <yy>/\d{3}
sg_gerichte ; SG ; Kantonsgericht St. Gallen ; KGer SG ; cantonal ; (?:BO|BE|BR|BS|FO|FE|FS|ST|AK|ZV|KES)\.<y>\.<n>
sg_gerichte ; SG ; Handelsgericht St. Gallen ; HGer SG ; commercial ; HG\.<y>\.<n>
sg_gerichte ; SG ; Verwaltungsgericht St. Gallen ; VGer SG ; administrative ; [BK] <y>/<n>
sg_gerichte ; SG ; Versicherungsgericht St. Gallen ; VersGer SG ; social ; (?:IV|UV|BV|EL|KV|AHV|AVI|EO|MV|FZG) <y>/<n>
sh_gerichte ; SH ; Obergericht Schaffhausen ; OGer SH ; high ; \d\d/<y>/<n>
so_gerichte ; SO ; Obergericht Solothurn ; OGer SO ; high ; !(?:ZKBER|ZKBES|STBER|BKBES|SCBES)\.<y>\.<n>
so_gerichte ; SO ; Verwaltungsgericht Solothurn ; VGer SO ; administrative ; !(?:VWBES|VWKLA)\.<y>\.<n>
so_gerichte ; SO ; Versicherungsgericht Solothurn ; VersGer SO ; social ; !(?:VSBES|VSKLA)\.<y>\.<n>
sz_gerichte ; SZ ; Kantonsgericht Schwyz ; KGer SZ ; cantonal ; (?:ZK\d|STK|BEK|GPR) <y> <n>
sz_verwaltungsgericht ; SZ ; Verwaltungsgericht Schwyz ; VGer SZ ; administrative ; (?:I{1,3}|IV) <y> <n>
tg_gerichte ; TG ; Obergericht Thurgau ; OGer TG ; high ; (?:ZBR|ZBS|ZR|SBR|SW|KES|BR|BS)\.<y>\.<n>
tg_gerichte ; TG ; Verwaltungsgericht Thurgau ; VGer TG ; administrative social ; (?:VG|VV)\.<y>\.<n>
ti_gerichte ; TI ; Tribunale d’appello del Ticino ; Tribunale d'appello TI ; ticino administrative social ; \d\d\.<y>\.<n>
ur_gerichte ; UR ; Obergericht Uri ; OGer UR ; high ; OG [A-Z]{1,2} <yy> <n>
vd_gerichte ; VD ; Tribunal cantonal vaudois ; CDAP ; vaud cantonal administrative ; !(?:AC|PE|GE|FI|PS|CR|BO|MPU|RE|FO)\.<y>\.0\d{3} ; (?:AC|PE|GE|FI|PS|CR)\.<y>\.\d{4}
vd_gerichte ; VD ; Tribunal cantonal vaudois ; TC VD ; vaud cantonal ; (?:HC|ML|Jug|Décision|Arrêt|Plainte|Faillite)/<y>/<n> ; [A-Z]{2}<yy>\.\d{6} ; (?:CACI|CAPE|CREC|CREP|CCUR|CPF) <y>/<n>
vs_gerichte ; VS ; Tribunal cantonal du Valais ; KGer VS/TC VS/TC VS ; cantonal ; (?:[ACFPS]\d|LP) <yy> <n>
zg_obergericht ; ZG ; Obergericht Zug ; OGer ZG ; high ; (?:[ZS]\d|B[AZS]) <y> <n>
zg_verwaltungsgericht ; ZG ; Verwaltungsgericht Zug ; VGer ZG ; administrative ; [AFSV] <y> <n>
zh_obergericht ; ZH ; Obergericht Zürich ; OGer ZH ; high ; (?:[LNPRUV][A-Z]|S[BFRU]|TB|KD)\d{6}
zh_handelsgericht ; ZH ; Handelsgericht Zürich ; HGer ZH ; commercial ; H[EG]\d{6}
zh_kassationsgericht ; ZH ; Kassationsgericht Zürich ; KassGer ZH ; cassation ; A[AC]\d{6}
zh_verwaltungsgericht ; ZH ; Verwaltungsgericht Zürich ; VGer ZH ; administrative ; !(?:VB|SB|SR|PB|AN|VK|VR|RG)\.<y>\.\d{5}
zh_sozialversicherungsgericht ; ZH ; Sozialversicherungsgericht Zürich ; SVGer ZH ; social ; !(?:IV|UV|AL|AB|AK|BV|KV|KK|ZL|EE|KA|MV|OH)\.<y>\.\d{5}
zh_baurekursgericht ; ZH ; Baurekursgericht Zürich ; BRG ZH ; building ; R\dS?\.<y>\.\d{5}
zh_steuerrekursgericht ; ZH ; Steuerrekursgericht Zürich ; StRG ZH ; tax ; (?:ST|DB|GR|QS)\.<y>\.<n>
`;

export interface CourtRow {
  code: Court;
  /** What its keys begin with: a canton's two letters, or `BVGer`. */
  place: string;
  name: Record<Language, string>;
  citedAs: Record<Language, string>;
  /** Finds its name among the words before a number. */
  called: RegExp;
  /** Its docket numbers as `courtNumber` spells them, and those that tell the court by themselves. */
  numbers: RegExp;
  telling: RegExp;
}

const NEVER = "(?!)";

function inLanguages(text: string): Record<Language, string> {
  const [de, fr = de, it = de] = text.split("/");
  return { de, fr, it };
}

function whole(patterns: readonly string[]): RegExp {
  const source = (patterns.join("|") || NEVER)
    .replaceAll("<y>", String.raw`(?:19|20)\d\d`)
    .replaceAll("<yy>", String.raw`\d\d`)
    .replaceAll("<n>", String.raw`[1-9]\d{0,4}`);
  return new RegExp(`^(?:${source})$`);
}

function names(kinds: readonly string[]): string {
  return kinds.map((kind) => CALLED[kind].replaceAll("gericht", String.raw`gericht\p{Ll}{0,13}`)).join("|") || NEVER;
}

export const COURTS: readonly CourtRow[] = LINES.trim()
  .split("\n")
  .map((line) => {
    const [code, place, name, citedAs, kinds, ...numbers] = line.split(";").map((cell) => cell.trim());
    return {
      code,
      place,
      name: inLanguages(name),
      citedAs: inLanguages(citedAs),
      called: new RegExp(String.raw`(?<!\p{L})(?:${names(kinds.split(" ").filter(Boolean))})(?!\p{L})`, "u"),
      numbers: whole(numbers.map((each) => each.replace(/^!/, ""))),
      telling: whole(numbers.flatMap((each) => (each.startsWith("!") ? each.slice(1) : []))),
    };
  });

/** Any of the names in the table, as a pattern's source. */
export const COURT_NAMES: string = names(Object.keys(CALLED));
