// LexWork's XHTML is flat: a division's heading, an article's head, its paragraphs and their items are siblings.
import { Parser } from "htmlparser2";
import type { ActRecord } from "../../library/types";
import { isStruck } from "../files/records";

type Block = { kind: string; level: number; symbol: string; number: string; text: string };

const KINDS = ["article", "paragraph", "paragraph_post", "enumeration_item", "enumeration_tabular", "title"];
/** The parser's time grows with the square of the depth. */
const DEEPEST = 200;
const NUMBER = /^(\d+[a-z]*)(?:[-–](\d+[a-z]*))?\.?$/;

/** An act's articles. It is `complete` only if each of them has a plain number of its own. */
export function articlesIn(xhtml: string): Pick<ActRecord, "articles" | "complete" | "marker"> {
  const articles: ActRecord["articles"] = [];
  const divisions: string[] = [];
  const numbers = new Set<string>();
  let open: ActRecord["articles"][number] | undefined;
  let complete = true;
  let marker: "§" | undefined;
  for (const { kind, level, symbol, number: written, text } of blocksOf(xhtml)) {
    const label = written.replace(/[\s*]/g, "");
    if (kind === "title") {
      open = undefined;
      divisions.splice(level - 1, Infinity, `${written.replace(/ ?\*/, "")} ${text}`.trim());
    } else if (kind === "article") {
      const [, number, through = null] = NUMBER.exec(label) ?? [];
      const title = /\p{L}/u.test(text) ? [text] : [];
      // An asterisk marks what was amended. It is repealed unless a paragraph follows.
      const head = { part: null, anchor: null, repealed: written.includes("*") || text === "…" };
      open =
        number && !numbers.has(number)
          ? { ...head, number, through, headings: [...divisions, ...title], paragraphs: [] }
          : undefined;
      if (open) articles.push(open);
      else complete = false;
      numbers.add(number);
      if (symbol === "§") marker = symbol;
    } else if (open && (text || label)) {
      const last = open.paragraphs.at(-1);
      const words = kind === "enumeration_item" ? `${label.replace(/\)$/, ".")} ${text || "…"}`.trim() : text;
      if (kind !== "paragraph" && last) last.text = `${last.text}\n${words}`.trim();
      else open.paragraphs.push({ number: (kind === "paragraph" && label) || null, text: words });
    }
  }
  for (const article of articles) if (article.paragraphs.length > 0) article.repealed = isStruck(article.paragraphs);
  return { articles, complete, ...(marker && { marker }) };
}

function blocksOf(xhtml: string): Block[] {
  const blocks: Block[] = [];
  const open: { block?: Block; field: "symbol" | "number" | "text" | null }[] = [];
  const parser = new Parser({
    onopentag(name, { class: written = "" }) {
      if (open.length > DEEPEST) throw new RangeError("Its markup is nested too deeply");
      const classes = written.split(" ");
      const level = Number(/\blevel_(\d+)/.exec(written)?.[1] ?? 0);
      const kind = KINDS.find((each) => classes.includes(each) && (each !== "title" || level > 0));
      let { block, field = null } = open.at(-1) ?? {};
      if (kind) {
        [block, field] = [{ kind, level, symbol: "", number: "", text: "" }, "text"];
        blocks.push(block);
      } else if (classes.includes("footnote") || classes.includes("footnotes")) field = null;
      else if (field && classes.includes("number")) field = "number";
      else if (field && classes.includes("article_symbol")) field = "symbol";
      else if (block && /^(?:p|tr|br|td|th)$/.test(name)) block.text += /^t[dh]$/.test(name) ? " " : "\n";
      open.push({ block, field });
    },
    ontext(data) {
      const { block, field } = open.at(-1) ?? {};
      if (block && field) block[field] += data.replace(/\s+/g, " ");
    },
    onclosetag: () => void open.pop(),
  });
  parser.end(xhtml);
  return blocks.map((block) => ({
    ...block,
    symbol: block.symbol.trim(),
    number: block.number.trim(),
    text: block.text
      .normalize("NFC")
      .split("\n")
      .map((line) =>
        line
          .replace(/(?:^| )\*(?= |$)/g, "")
          .replace(/ +/g, " ")
          .trim(),
      )
      .filter(Boolean)
      .join("\n"),
  }));
}
