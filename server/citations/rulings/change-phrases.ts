// How the Court says that it gives up a ruling's practice. The patterns read a sentence in which each run of ruling
// citations is one character (see `changes.ts`), and capture the run that is given up. The word order tells it from
// the ruling that made the change: "die mit X begründete Praxis aufgegeben", but "mit X die Praxis aufgegeben".

export const FIRST_RUN = 0xe000;
export const RUNS = "\\ue000-\\ue0ff";

const RUN = `[${RUNS}]`;
const OLD = `(${RUN})`;
const upTo = (length: number): string => `[^${RUNS};]{0,${length}}?`;
const words = (most: number): string => `(?:[a-zß-ÿ'.-]+ ){0,${most}}?`;
/** Whole words only. Unicode's letter class would take a third of a second to compile. */
const pattern = (source: string): RegExp => new RegExp(`(?<![a-zß-ÿ])(?:${source})(?![a-zß-ÿ])`, "i");

// Any other words in front ("zusammengefasst in", "zu den Voraussetzungen") give the citation another role.
const SIGNALS =
  "vgl\\.|siehe|etwa|so|noch|insb\\.|insbesondere|namentlich|zuletzt|u\\.a\\.|z\\.b\\.|cf\\.|notamment|cfr\\.";
const BRACKETED = `\\((?:(?:${SIGNALS}):? )*${OLD}[^()${RUNS}]{0,60}\\)`;

const DE = "(?:rechtsprechung|praxis)";
const DE_VIEW = `(?:${DE}|auffassung|ansicht|sichtweise|auslegung|lösung|regel|vermutung|grundsatz|grundsätzen?)`;
const DE_FORMER = "(?:bisherigen?|früheren?|alten?|älteren?|vormaligen?|bis (?:dahin|anhin) [a-zß-ÿ]+)";
const DE_TOPIC = `(?: des bundesgerichts)?(?:(?:,? (?:wonach|nach der|gemäss der|nach welcher)| zu[mr]?| betreffend) ${upTo(350)})?`;
const DE_NAMED = `(?:die|der|den|dem|seiner?) (?:in|im|mit|seit) ${OLD} ${words(5)}${DE_VIEW}`;
const DE_OLD = `(?:${DE_NAMED}|(?:die|der|dieser?|seiner?) ${words(3)}${DE}(?: (?:gemäss|von|aus|nach) ${OLD}|${DE_TOPIC} ?${BRACKETED}))`;
const DE_NOT_KEPT = "nicht (?:(?:mehr|länger|weiter) )?(?:festgehalten|festzuhalten|festhalten|aufrechterhalten)";
const DE_ENDED = "(?:aufgegeben|aufzugeben|überholt|geändert|zu ändern|fallen ?gelassen)";
/** What may stand between a practice and its end: a relative clause, and the ruling that made the change. */
const DE_MIDDLE = `(?:, (?:wonach|nach der|gemäss der) ${upTo(350)},)?,? ${words(8)}(?:${RUN} ${words(4)})?`;

const FR = "(?:jurisprudence|pratique)";
const FR_SET = `(?:publiée|développée|posée|consacrée|retenue|adoptée|établie|instaurée|inaugurée|rendue|exprimée|issue|découlant|résultant)`;
const FR_THE = "(?:la|sa|cette|l'ancienne|son ancienne)";
const FR_NAMED = `(?:${FR_THE} |l')(?:${FR}|solution|interprétation|approche|conception) (?:[a-zß-ÿ]+ )?(?:${FR_SET} (?:à|aux|dans|par|in|des?)|des?) ${OLD}`;
const FR_OLD = `(?:${FR_NAMED}|${FR_THE} ${FR}(?: antérieure| actuelle| précitée)?(?:,? (?:selon laquelle|relative) ${upTo(350)})? ?${BRACKETED})`;
const FR_MIDDLE = `(?:,? (?:selon laquelle|qui|en tant qu)${upTo(350)})?,? `;
const FR_ENDED = `(?:ne (?:peut|saurait) ${words(3)}être maintenue?|(?:doit|a|est) ${words(4)}(?:abandonnée?|dépassée?|modifiée?|renversée?|obsolète))`;
const FR_ENDS = "(?:abandonner|revenir sur|modifier|renverser|s'écarter de)";

const IT = "(?:giurisprudenza|prassi)";
const IT_THE = `(?:la|della|dalla|questa|tale) ${words(2)}${IT}`;
const IT_NAMED = `${IT_THE} (?:di cui|pubblicata|sviluppata|stabilita|inaugurata|sancita|esposta) (?:alla|alle|in|nella|nelle|con(?: la)?) ${OLD}`;
const IT_OLD = `(?:${IT_NAMED}|${IT_THE} (?:secondo (?:cui|la quale) ${upTo(350)})?${BRACKETED})`;
const IT_ENDED = `(?:non può ${words(2)}essere (?:mantenuta|confermata)|(?:è|va|deve|dev'essere) ${words(3)}(?:abbandonata|superata|modificata))`;

export const CHANGES: readonly RegExp[] = [
  `(?:an ${DE_OLD}|a[nm] ${OLD})${upTo(400)}${DE_NOT_KEPT}`,
  `(?:soweit|sollte) (?:(?:${words(6)}(?:aus|in|im|dem|den) )?${OLD}|${upTo(120)} ${BRACKETED})[^;]{0,350}?(?:daran|hieran) ${upTo(90)}${DE_NOT_KEPT}`,
  `${DE_OLD}${DE_MIDDLE}${DE_ENDED}`,
  `^${OLD} (?:ist|sind) ${words(5)}überholt`,
  `${OLD},? [([]?(?:(?:insoweit|teilweise|inzwischen) )?(?:überholt|geändert|aufgegeben) (?:durch|mit|in) ${RUN}`,
  `in (?:änderung|aufgabe|abkehr von|abweichung von) (?:${DE_NAMED}|(?:der|seiner) ${words(3)}${DE} (?:gemäss|von) ${OLD}|(?:der|seiner) ${DE_FORMER} ${words(1)}${DE} ${BRACKETED}|${OLD})`,

  `(?:${FR_OLD}|^${OLD})${FR_MIDDLE}${FR_ENDED}`,
  // Behind the verb, a bracket holds the ruling that made the change.
  `(?:(?:il y a|il convient|il sied|commande|il se justifie|il s'impose|il faut|justifi(?:e|ent|ant)) ${words(4)}(?:de |d')?${FR_ENDS}|(?:a|est) ${words(2)}(?:abandonné|modifié|renversé|revenue? sur)) (?:${FR_NAMED}|${OLD})`,
  `dans la mesure où ${OLD}${upTo(350)}ne (?:peut|saurait) ${words(3)}être maintenue?`,

  `${IT_OLD}(?:,? secondo (?:cui|la quale)${upTo(350)})?,? ${IT_ENDED}`,
  `(?:(?:occorre|si giustifica di|si impone di) ${words(2)}(?:abbandonare|modificare|scostarsi)|ha ${words(2)}(?:abbandonato|modificato)) ${IT_NAMED}`,
].map(pattern);

/** The Court's own aside, whoever speaks in the sentence around it and whatever that denies. */
export const ONCE_OTHERWISE: RegExp = pattern(
  `(?<=[(;] ?(?:vgl\\. )?)(?:anders|dagegen|abweichend) (?:aber |jedoch )?noch:? (?:das nicht ${words(2)})?${OLD}`,
);

/** A Regeste speaks of its own ruling, so what it names beside a change is the old one. In the reasons it may be the new. */
export const CHANGES_IN_REGESTE: readonly RegExp[] = [
  `(?:änderung|aufgabe|abkehr von) (?:${DE_OLD}|(?:den )?${OLD})`,
  `praxisänderung (?:gegenüber|zu) ${OLD}`,
  `(?:changement|modification|revirement|abandon) de (?:${FR_OLD}|${FR} par rapport à ${OLD})`,
  `(?:cambiamento|modifica|abbandono) ${IT_OLD}`,
].map(pattern);

/** These give up what the sentence before has set out. */
export const CHANGES_OF_PREVIOUS: RegExp = pattern(
  [
    `^(?:an dieser ${words(1)}${DE}|daran|hieran) (?:kann|ist|wird) ${upTo(120)}${DE_NOT_KEPT}`,
    `diese ${words(1)}${DE} ${words(8)}(?:${RUN} ${words(4)})?${DE_ENDED}`,
    `^cette ${FR} ${FR_ENDED}`,
    `(?:a|est) ${words(2)}(?:abandonné|modifié|revenue? sur) cette ${FR}`,
    `^(?:questa|tale) ${IT} ${IT_ENDED}`,
  ].join("|"),
);

export const OF_THE_COURT: RegExp = pattern(
  `${DE}|${FR}|${IT}|bundesgericht|tribunal fédéral|tribunale federale|^(?:in|im|gemäss|nach|dans|selon|nella) ${RUN}`,
);

/** Someone else speaks, or the practice is someone else's. */
export const OTHER_VOICE: RegExp = pattern(
  [
    "beschwerde(?:führ|gegn)[a-zß-ÿ]+|vorinstanz[a-zß-ÿ]*|(?:ober|kantons|verwaltungs|handels|bundesverwaltungs|bundesstraf)gerichts?",
    "kantonalen? (?:gericht|praxis|rechtsprechung)[a-zß-ÿ]*|(?<!kritik (?:in |aus )?(?:der|dem) )(?:lehre|literatur|schrifttum)|autor(?:en|in)?",
    "recourante?s?|intimée?s?|(?:cour|instance|autorité|juridiction|juges?|tribunal|pratique) (?:cantona|précédent)[a-zß-ÿ]*",
    "(?<!critiques? de la )doctrine|auteure?s?|ricorrent[ei]|opponent[ei]|(?:corte|tribunale|giudici|prassi) cantonal[ei]|dottrina",
  ].join("|"),
);

/** In the words around a change, outside the clause that tells the old rule, these make it a wish, a question or a refusal. */
export const NOT_DECIDED: RegExp = pattern(
  [
    "sei|seien|könne|müsse|habe|werde|wäre|würde|solle|sollte|müsste|könnte|dürfte|ob|falls|wenn|offen[a-zß-ÿ]*|präzisier[a-zß-ÿ]+",
    "kein[a-zß-ÿ]*|nichts?|nie|weder|ohne|kaum|beantrag[a-zß-ÿ]+|verlang[a-zß-ÿ]+|abgelehnt|verneint|lehnte?|verzicht[a-zß-ÿ]*",
    "si|s'il|serait|devrait|aurait|pourrait|ouverte|indécise|précis(?:er|ée?|ion)|ne|n'[a-zß-ÿ]+|pas|aucune?|sans|refus[a-zß-ÿ]*",
    "se|sarebbe|dovrebbe|aperta|indecisa|precisa(?:re|ta|to|zione)|non|nessun[ao]?|senza",
  ].join("|"),
);

/** The negations that belong to a change. */
export const NOT_KEPT = new RegExp(
  `${DE_NOT_KEPT}|nicht (?:amtlich )?publ[a-zß-ÿ]+|ne (?:peut|saurait) ${words(3)}être maintenu|non può ${words(2)}essere`,
  "gi",
);

/** Each pattern of the reasons has one of these words, or pairs of words close together. The term index finds them. */
export const CUES: readonly string[] = `
  nicht festgehalten | nicht festzuhalten | nicht festhalten | nicht aufrechterhalten | aufgegeben | aufzugeben | überholt |
  geändert | ändern | fallengelassen | fallen gelassen | Abkehr | in Änderung | in Aufgabe | in Abweichung | anders noch |
  dagegen noch | abweichend noch | être maintenue | abandonné | abandonnée | abandonner | dépassée | obsolète | modifiée |
  modifier | renversée | renverser | revenir | revenu | écarter | mantenuta | essere confermata | abbandonata | abbandonare |
  superata | modificata | modificare | scostarsi`
  .trim()
  .split(/\s*\|\s*/);

/** A quick test that spares most sentences the reading of their citations. */
export const ANY_CUE =
  /nicht (?:\S+ )?(?:fest|aufrecht)|auf(?:ge|zu)geben|überholt|geändert|zu ändern|fallen ?gelassen|abkehr|änderung|aufgabe (?:der|seiner)|in abweichung|(?:anders|dagegen|abweichend) (?:\S+ )?noch|maintenu|abandon|dépassé|obsolète|modifi|renvers|reven(?:ir|ue?) sur|écarter de|revirement|changement de|mantenuta|essere confermata|abbandon|superata|scostarsi|cambiamento/i;

/** A Regeste's tag. A bare keyword of the heading may also introduce a refusal. */
export const ANNOUNCES: RegExp =
  /[(;] ?(?:Änderung der (?:Rechtsprechung|Praxis)|(?:Praxis|Rechtsprechungs)änderung|(?:changement|modification|revirement) de (?:la )?(?:jurisprudence|pratique)|(?:cambiamento|modifica) d(?:i|ella) (?:giurisprudenza|prassi)) ?[;).]|(?:Praxis|Rechtsprechung|Regel)\W? wird aufgegeben|(?:ans|anni)\W? (?:est abandonnée|è abbandonata)/i;

export const REFUSES: RegExp = pattern(
  [
    `kein[a-z]* ${words(6)}(?:praxis|rechtsprechungs)?änderung|änderung [^.]{0,80}(?:nicht (?:erfüllt|gegeben)|verneint|abgelehnt)`,
    "bestätigung der|festhalten an|confirmation de|pas (?:lieu )?de (?:changement|modifier|revenir)|conferma della|nessun cambiamento",
  ].join("|"),
);

/** The sentence tells of a change that was made before. */
export const REPORTS_CHANGE: RegExp = pattern(
  [
    `geändert[a-z]*|änderte|aufgegeben|fallen ?gelassen|(?:erfolgte|vorgenommene|eingeleitete|vollzogene)n? ${words(1)}[a-z]*änderung`,
    `(?:a|est) ${words(2)}(?:modifié|abandonné|revenu)|(?:changement|revirement|abandon) [^.]{0,200}(?:opéré|consacré|intervenu)`,
    `ha ${words(2)}(?:modificato|abbandonato)|(?:cambiamento|abbandono) [^.]{0,200}(?:operato|sancito|intervenuto)`,
  ].join("|"),
);

/** The practice is spoken of as a former one, in a draft. */
export const SPEAKS_OF_CHANGE: RegExp = pattern(
  [
    `(?:${DE_FORMER}|damaligen?|aufgegebenen?|überholten?|geänderten?) ${words(2)}${DE}|(?:praxis|rechtsprechungs)änderung[a-zß-ÿ]*`,
    `(?:änderung|aufgabe) (?:der|dieser) ${words(1)}${DE}|${DE} [^.]{0,200}(?:aufgegeben|geändert)|überholt|${DE_NOT_KEPT}`,
    `(?:anders|dagegen|abweichend|so) (?:aber )?noch|(?:geändert|aufgegeben) (?:durch|mit|in) (?:BGE|Urteil)`,
    `(?:ancienne|précédente) ${FR}|${FR} (?:antérieure|ancienne)|${FR} [^.]{0,200}(?:abandonnée|dépassée|modifiée)`,
    `(?:changement|modification|revirement|abandon) de (?:la |cette )?${FR}|(?:abandonné|modifié|revenu sur) (?:sa|cette) ${FR}`,
    `(?:precedente|vecchia|previgente) ${IT}|${IT} (?:precedente|anteriore)|${IT} [^.]{0,200}(?:abbandonata|superata|modificata)`,
    `(?:cambiamento|modifica) d(?:i|ella) ${IT}`,
    `(?:${DE_FORMER}|aufgegebenen?|abgelösten?|abkehr) [^.]{0,20}-(?:regel|praxis)|(?:ancienne|vecchia|abandon de la|abbandono della) (?:règle|regola)`,
    "(?:regel|règle|regola)[^.]{0,120}(?:aufgegeben|abgelöst|nicht mehr gilt|gilt nicht mehr|abandonnée?|abbandonata)",
  ].join("|"),
);

/** The Court sets out its own earlier practice. */
export const FORMER_PRACTICE: RegExp = pattern(
  `${DE_FORMER} ${words(2)}${DE}|(?:ancienne|précédente) ${FR}|${FR} antérieure|(?:precedente|vecchia) ${IT}`,
);

const FIGURES = "\\d\\d(?:[/-]\\d\\d)?";
/** A rule that goes by a name: "45er-Regel", "Dumont-Praxis", "règle des 10/16 ans". One group holds the name. */
export const NAMED_RULE = new RegExp(
  [
    `(${FIGURES})(?:er|-Jahres?)?-Regel|([A-Z][a-zß-ÿ]{3,20})-(?:Praxis|Rechtsprechung|Regel)(?![a-z])`,
    `(?:règle|regola)(?: dite| detta)? ["«]? ?(?:des|dei) ["«]? ?(${FIGURES})|(?:pratique|jurisprudence|prassi) ["«]? ?([A-Z][a-zß-ÿ]{3,20})`,
  ].join("|"),
  "g",
);

const NAMED = `(?:${NAMED_RULE.source})`;
const NO_DOUBT = "(?:(?! (?:nicht|kein|ob|sei|pas|non|si) )[^.;])";
/** Such a rule, and the words that end it. */
export const ENDS_NAMED_RULE = new RegExp(
  `(?:Abkehr (?:von|zur)|abandon de|abbandono della) ${NO_DOUBT}{0,30}${NAMED}|` +
    `${NAMED}${NO_DOUBT}{0,80}(?:abgelöst|aufgegeben|aufzugeben|abgeschafft|abandonnée|abbandonata)`,
);

/** The pairs of words by which the term index finds those. */
export const RULE_CUES: readonly string[] = [
  ["Regel Praxis Rechtsprechung", "Abkehr abgelöst aufgegeben aufzugeben abgeschafft"],
  ["règle pratique jurisprudence", "abandon abandonnée"],
  ["regola prassi", "abbandono abbandonata"],
].flatMap(([rules, ends]) => rules.split(" ").flatMap((rule) => ends.split(" ").map((end) => `${rule} ${end}`)));
