import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { UserError } from "../../../server/errors";
import { hover, PATIENCE_AT_START_MS, PATIENCE_MS } from "../../../server/features/hover/hover";
import { courtLink, webLink } from "../../../server/features/links";
import { markdown } from "../../../server/lsp/markdown";
import { check, fixtureLibrary, type Setting, temporaryFolder } from "./fixture";

const library = fixtureLibrary();
const elsewhere = temporaryFolder();

function hoverOn(marked: string, setting: Setting = {}): Promise<string | null> {
  return check(library, marked, setting, async (context) => {
    const answer = await hover(context, { insertLinks: true });
    return answer && markdown(answer.card, () => "insert");
  });
}

afterEach(() => void vi.useRealTimers());

describe("a provision", () => {
  test("shows the article, then the Erwägungen that reach the threshold", async () => {
    expect(await hoverOn("Gemäss ‸Art. 22 Abs. 2 BV besteht ein Anspruch.")).toMatchInlineSnapshot(`
      "**Art. 22 Abs. 2 BV · Versammlungsfreiheit** · Stand 3.3.2024 · [Fedlex ↗](https://www.fedlex.admin.ch/eli/cc/1999/404/de#art_22)  
      *Grundrechte, Bürgerrechte und Sozialziele › Grundrechte*  
      ¹ Die Versammlungsfreiheit ist gewährleistet. **² Jede Person hat das Recht.**

      ---

      **BGE 148 I 33 E. 6.3** · 2021 · 87 % · 1× zitiert · [Einfügen](insert) · [example.org ↗](https://example.org/a%281%29)  
      *Regeste:* Tragweite (E. 6.3).  
      «Der Anspruch ist bedingt.»

      **Urteil 1C_9/2022 vom 4. Mai 2022 E. 2** · Bundesgericht · 60 % · [Einfügen](insert) · [bger.ch ↗](https://search.bger.ch/ext/eurospider/live/de/php/aza/http/index.php?highlight_docid=aza%3A%2F%2F04-05-2022-1C_9-2022&lang=de&type=show_document)  
      «Der Platz steht allen offen (BGE 148 I 33 E. 6.3).»"
    `);
  });

  test("is not found beside its citation, nor in code", async () => {
    expect(await hoverOn("Ge‸mäss Art. 22 BV gilt das.")).toBeNull();
    expect(await hoverOn("Siehe `‸Art. 22 BV`.")).toBeNull();
  });

  test.each([
    [
      "in the draft's language",
      "Selon l'‸art. 22 Cst., le droit existe.",
      ["La liberté est garantie", "ATF 148 I 33 consid. 6.3", "Insérer"],
      ["plus récente"],
    ],
    [
      "in another language, saying so",
      "Secondo l'‸art. 336c CO il congedo è nullo.",
      ["Nicht kündigen", "versione tedesca"],
      [],
    ],
    [
      "with word of a newer version",
      "Selon l'‸art. 336c CO, le congé est nul.",
      ["Ne pas résilier", "allemande", "1.1.2026"],
      [],
    ],
    [
      "in the language that has the paragraph",
      "Selon l'‸art. 336c al. 2 CO, il est nul.",
      ["**² Sie ist nichtig.**", "version allemande"],
      [],
    ],
    [
      "with the cited letter alone in bold",
      "Nach ‸Art. 336c Abs. 1 lit. b OR.",
      ["¹ Nicht kündigen: a. im Dienst; **b. bei Krankheit.** ²"],
      [],
    ],
    ["with a range of paragraphs in bold", "Nach ‸Art. 22 Abs. 1-2 BV.", ["**¹ Die", "**² Jede"], []],
    [
      "without a paragraph that the text lacks",
      "Nach ‸Art. 22 Abs. 7 BV.",
      ["Abs. 7 steht nicht im Text Ihrer Bibliothek"],
      [],
    ],
    ["as repealed", "Nach ‸Art. 48 OR gilt das.", ["Aufgehoben"], ["Besondere Fälle"]],
    ["as repealed though an older translation has it", "Selon l'‸art. 48 CO, il le faut.", ["Abrogé"], ["périmé"]],
    ["as not in the library", "Nach ‸Art. 999 OR gilt das.", ["nicht in Ihrer Bibliothek", "87 %"], ["existiert"]],
    ["as cantonal", "Nach ‸§ 230 StPO/AG gilt das.", ["Dieser kantonale Erlass ist nicht"], []],
    [
      "without today's text for old law",
      "Nach ‸Art. 22 aBV galt das.",
      ["Früheres"],
      ["Versammlungsfreiheit", "Fedlex"],
    ],
  ])("is shown %s", async (_, draft, present, absent) => {
    const text = await hoverOn(draft);
    for (const words of present) expect(text).toContain(words);
    for (const words of absent) expect(text).not.toContain(words);
  });

  test("is shortened around the cited paragraph", async () => {
    const [statute] = ((await hoverOn("Nach ‸Art. 1 Abs. 4 OR.")) as string).split("---");
    expect(statute).toContain("**⁴ Der vierte Absatz.**");
    expect(statute).toContain("…");
    expect(statute.length).toBeLessThan(800);
  });

  test("in a footnote is searched with the sentence on which the footnote hangs", async () => {
    const searched: string[] = [];
    await hoverOn("Der Anspruch ist bedingt.[^1]\n\n[^1]: Vgl. ‸Art. 22 BV.", { searched });
    expect(searched).toEqual(["Der Anspruch ist bedingt. (Art. 22 BV)"]);
  });
});

describe("the Erwägungen", () => {
  const draft = "Gemäss ‸Art. 22 BV besteht ein Anspruch.";

  test("follow the threshold and the number that the user sets", async () => {
    expect(await hoverOn(draft, { threshold: 0.1 })).toContain("E. 1.2, nicht publ. in: BGE 148 I 33");
    expect(await hoverOn(draft, { results: 1 })).not.toContain("1C_9/2022");
  });

  test("give way to what the library covers when none has a real chance", async () => {
    const text = await hoverOn(draft, { found: { "BGE 148 I 33 E. 6.3": 0.09 } });
    expect(text).toContain("Keine Erwägung gefunden");
    expect(text).toContain("2 Entscheide (2021–2022), davon 1 BGE");
    expect(text).not.toContain("Einfügen");
  });

  test("cannot be inserted twice", async () => {
    const text = await hoverOn("Nach ‸Art. 22 BV gilt das (BGE 148 I 33 E. 6).", { results: 1 });
    expect(text).toContain("bereits zitiert");
    expect(text).not.toContain("Einfügen");
  });

  test("are explained in the reader's language and cited in the draft's", async () => {
    const text = await hoverOn(draft, { locale: "fr" });
    expect(text).toContain("**BGE 148 I 33 E. 6.3** · 2021 · 87 % · cité 1×");
  });

  test.each([
    ["two seconds", PATIENCE_MS, true],
    ["a moment while the models load", PATIENCE_AT_START_MS, false],
  ])("are provisional after %s, without percentage or insert action", async (_, wait, started) => {
    vi.useFakeTimers();
    await check(library, draft, { rank: () => new Promise(() => {}) }, async (context) => {
      if (started) context.status.device = { state: "ready", provider: "cpu" };
      const answered = vi.fn();
      void hover(context, { insertLinks: true }).then((answer) =>
        answered(markdown(answer?.card ?? [], () => "insert")),
      );
      await vi.advanceTimersByTimeAsync(wait - 1);
      expect(answered).not.toHaveBeenCalled();
      await vi.advanceTimersByTimeAsync(1);
      const [text] = answered.mock.calls[0];
      expect(text).toMatch(/gewährleistet.*Vorläufige Treffer.*BGE 148 I 33 E\. 6\.3/s);
      expect(text).not.toMatch(/\d %|Einfügen/);
    });
  });

  test("come from the first stage, with the reason, when the reranker fails", async () => {
    const text = await hoverOn(draft, { rank: () => Promise.reject(new UserError("no model", "model")) });
    expect(text).toMatch(/gewährleistet.*Das Modell läuft nicht.*BGE 148 I 33 E\. 6\.3/s);
    expect(text).not.toMatch(/\d %|Einfügen/);
  });
});

describe("a ruling", () => {
  test("shows the cited Erwägung and the Regeste, and starts no search", async () => {
    const searched: string[] = [];
    expect(await hoverOn("So ‸BGE 148 I 33 E. 6.3.", { searched })).toMatchInlineSnapshot(`
      "**BGE 148 I 33** · 2C_308/2021 · 3.9.2021 · 1× zitiert · [example.org ↗](https://example.org/a%281%29)  
      *Art. 22 BV; Kundgebung.*

      ---

      **BGE 148 I 33 E. 6.3 S. 43 f.**  
      Der Anspruch ist bedingt. Mehr folgt.

      ---

      **Regeste**  
      Art. 22 BV; Kundgebung.  
      Tragweite (E. 6.3)."
    `);
    expect(searched).toEqual([]);
  });

  test.each([
    ["with the Regeste in the draft's language", "Voir l'‸ATF 148 I 33.", ["**ATF 148 I 33**", "manifestation"]],
    [
      "under its docket number too",
      "Vgl. ‸2C_308/2021 E. 1.2.",
      ["**BGE 148 I 33**", "nicht publ. in", "Die Frist ist gewahrt."],
    ],
    ["with the parts of the cited Erwägung", "Vgl. ‸BGE 148 I 33 E. 6.", ["Vorab zum Begriff.", "Mehr folgt."]],
    [
      "without an Erwägung that the text lacks",
      "Vgl. ‸BGE 148 I 33 E. 9.",
      ["E. 9 steht nicht im Text Ihrer Bibliothek"],
    ],
    [
      "through the rulings that cite it",
      "Vgl. ‸BGE 127 I 164 E. 3b.",
      ["nicht in Ihrer Bibliothek", "atf%3A%2F%2F127-I-164%3Ade", "Die Gebühr muss mässig sein"],
    ],
    [
      "with a search for its number alone",
      "Vgl. Urteil ‸2C_109/2025 vom 20. März 2025.",
      ["query_words=2C_109%2F2025&"],
    ],
    ["for a back reference", "Vgl. 1C_9/2022. Ebenso ‸a.a.O., E. 3.", ["**1C_9/2022**", "Rückverweis", "5 % von"]],
    ["as invented if it is the sample's", "Vgl. Urteil ‸0X_1/2020 vom 12. März 2020.", ["erfundenes Beispiel"]],
  ])("is shown %s", async (_, draft, present) => {
    const text = await hoverOn(draft);
    for (const words of present) expect(text).toContain(words);
  });

  test("keeps its text as text", async () => {
    expect(await hoverOn("Vgl. ‸1C_9/2022 E. 3.")).toContain(
      "5 % von \\*A\\_\\* & \\[B\\](command:x) \\<b\\>#1\\</b\\> \\\\input{x} \\$y\\$ \\@z // https\\://example.org  \n\\# Titel.",
    );
  });

  test("links to web addresses only, and never to an invented ruling", () => {
    for (const url of ["command:x", "javascript:alert(1)", "file:///etc", "no address"])
      expect(webLink(url)).toBeNull();
    expect(courtLink("0X_1/2020", "2020-03-12", "de")).toBeNull();
  });
});

describe("without a library", () => {
  test("a hover says how to add one", async () => {
    expect(await hoverOn("Nach ‸Art. 22 BV.", { folder: elsewhere })).toContain("consid library add");
    expect(await hoverOn("Nach ‸BGE 148 I 33.", { folder: elsewhere })).toContain("search.bger.ch");
  });

  test("a hover names the damage", async () => {
    const file = join(elsewhere, "library.sqlite");
    writeFileSync(file, "This is no database. ".repeat(100));
    expect(await hoverOn("Nach ‸Art. 22 BV.", { folder: elsewhere })).toMatch(
      /Art\. 22 BV.*sind beschädigt\. Verschieben/s,
    );
    expect(await hoverOn("Nach ‸Art. 22 BV.", { folder: elsewhere, locale: "en" })).toMatch(/cannot be read.*damaged/s);
    rmSync(file);
  });
});
