/** For each canton, the names and adjectives that mark an act as its own. */
const NAMES: Readonly<Record<string, string>> = {
  AG: "Aargau Aargauer aargauisch aargau Argovie argovien argovienne Argovia",
  AI: "Innerrhoden",
  AR: "Ausserrhoden",
  BE: "Bern Berner bernisch bern Berne bernois bernoise Berna bernese",
  BL: "Baselbieter basellandschaftlich",
  BS: "baselstädtisch",
  FR: "Freiburg Freiburger freiburgisch Fribourg fribourgeois fribourgeoise Friburgo",
  GE: "Genf Genfer Genève genevois genevoise Ginevra ginevrino ginevrina",
  GL: "Glarus Glarner glarnerisch Glaris",
  GR: "Graubünden Bündner bündnerisch Grisons Grigioni grigionese",
  JU: "Jura jurassisch jurassien jurassienne Giura",
  LU: "Luzern Luzerner luzernisch Lucerne lucernois lucernoise Lucerna",
  NE: "Neuenburg Neuenburger Neuchâtel neuchâtelois neuchâteloise",
  NW: "Nidwalden Nidwaldner Nidwald",
  OW: "Obwalden Obwaldner Obwald",
  SG: "Gallen Galler",
  SH: "Schaffhausen Schaffhauser Schaffhouse",
  SO: "Solothurn Solothurner solothurnisch solothurn Soleure soleurois soleuroise",
  SZ: "Schwyz Schwyzer schwyzerisch",
  TG: "Thurgau Thurgauer thurgauisch Thurgovie",
  TI: "Tessin Tessiner tessinois tessinoise Ticino ticinese",
  UR: "Uri Urner",
  VD: "Waadt Waadtländer waadtländisch Vaud vaudois vaudoise",
  VS: "Wallis Walliser Valais valaisan valaisanne Vallese vallesano vallesana",
  ZG: "Zug Zuger zugerisch Zoug Zugo",
  ZH: "Zürich Zürcher zürcherisch zürch Zurich zurichois zurichoise Zurigo zurighese",
};

export const CANTONS: ReadonlySet<string> = new Set(Object.keys(NAMES));

const BY_NAME: ReadonlyMap<string, string> = new Map(
  Object.entries(NAMES).flatMap(([canton, names]) => names.split(" ").map((name) => [name, canton] as const)),
);

export function cantonNamed(word: string): string | undefined {
  return BY_NAME.get(word) ?? (word.endsWith("ischen") ? BY_NAME.get(word.slice(0, -2)) : undefined);
}

const COMPOUND_NAMES: Readonly<Record<string, string>> = {
  AI: "Appenzell Innerrhoden",
  AR: "Appenzell Ausserrhoden",
  BL: "Basel-Landschaft",
  BS: "Basel-Stadt",
  SG: "St. Gallen",
};

/** In German. */
export function cantonName(canton: string): string {
  return COMPOUND_NAMES[canton] ?? NAMES[canton].split(" ")[0];
}
