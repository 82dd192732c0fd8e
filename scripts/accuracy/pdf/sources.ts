// One brief as the source of each program.
import { strToU8, zipSync } from "fflate";
import { WORD_NAMESPACE } from "../../../server/draft/formats/word/xml";
import type { Block, Brief } from "./brief";

/** Where the Randziffern stand, and whether the text has two columns. */
export type Look = "list" | "left" | "right" | "columns";

interface Markup {
  text(words: string): string;
  raised(words: string): string;
  note(content: string): string;
}

function inline(text: string, markup: Markup): string {
  return text.replace(/\{([^}]*)\}|<([^>]*)>|[^{<]+/g, (words, note, raised) =>
    note ? markup.note(inline(note, markup)) : raised ? markup.raised(raised) : markup.text(words),
  );
}

function bodyOf(
  blocks: Block[],
  markup: Markup,
  forms: Record<Block["kind"], (text: string, number: number) => string>,
): string {
  let number = 0;
  return blocks
    .map(({ kind, text }) => forms[kind](inline(text, markup), kind === "paragraph" ? ++number : 0))
    .join("\n\n");
}

export function latexOf({ language, runningHead, blocks }: Brief, look: Look): string {
  const text = (words: string): string => words.replace(/[%_&#$]/g, "\\$&").replaceAll('"', "\\textquotedbl{}");
  const body = bodyOf(
    blocks,
    { text, raised: (words) => `\\textsuperscript{${words}}`, note: (content) => `\\footnote{${content}}` },
    {
      heading: (words) => `\\section*{${words}}`,
      paragraph: (words, number) =>
        look === "columns" ? `${number}. ${words}` : `\\noindent\\leavevmode\\marginpar{\\small ${number}}${words}`,
      plain: (words) => words,
      quotation: (words) => `\\begin{quote}\\small ${words}\\end{quote}`,
    },
  );
  return String.raw`\documentclass[a4paper,11pt${look === "columns" ? ",twocolumn" : ""}]{article}
\usepackage[T1]{fontenc}\usepackage{lmodern,fancyhdr}${language === "de" ? "\\usepackage[ngerman]{babel}" : ""}
\pagestyle{fancy}\fancyhead[L]{${text(runningHead)}}\sloppy\interfootnotelinepenalty=0
${look === "left" ? "\\reversemarginpar" : ""}
\begin{document}
${body}
\end{document}`;
}

export function typstOf({ language, runningHead, blocks }: Brief, look: Look): string {
  const text = (words: string): string => `#${JSON.stringify(words)};`;
  const body = bodyOf(
    blocks,
    { text, raised: (words) => `#super[${words}];`, note: (content) => `#footnote[${content}];` },
    {
      heading: (words) => `= ${words}`,
      paragraph: (words, number) =>
        look === "left"
          ? `#box(width: 0pt, move(dx: -1cm, box(width: 1cm)[${number}]));${words}`
          : `${number}. ${words}`,
      plain: (words) => words,
      quotation: (words) => `#quote(block: true)[${words}]`,
    },
  );
  return `#set page(paper: "a4", numbering: "1 / 1", header: [${text(runningHead)}], columns: ${look === "columns" ? 2 : 1})
#set text(lang: "${language}")
#set par(justify: true)
${body}`;
}

const escaped = (words: string): string => words.replaceAll("&", "&amp;");

/** A browser knows no footnotes, so they follow the text. */
export function htmlOf({ language, runningHead, blocks }: Brief, look: Look): string {
  const notes: string[] = [];
  const body = bodyOf(
    blocks,
    { text: escaped, raised: (words) => `<sup>${words}</sup>`, note: (content) => `<sup>${notes.push(content)}</sup>` },
    {
      heading: (words) => `<h2>${words}</h2>`,
      paragraph: (words, number) =>
        look === "right" ? `<p><span>${number}</span>${words}</p>` : `<ol start="${number}"><li>${words}</li></ol>`,
      plain: (words) => `<p>${words}</p>`,
      quotation: (words) => `<blockquote>${words}</blockquote>`,
    },
  );
  const style = `@page { size: A4; margin: 2cm } ${look === "right" ? "p { margin-right: 2cm; position: relative }" : ""} span { position: absolute; right: -1.5cm }`;
  return `<!doctype html><html lang="${language}"><meta charset="utf-8"><title>${runningHead}</title><style>${style}</style>
${body}<hr><ol>${notes.map((note) => `<li>${note}</li>`).join("")}</ol>`;
}

export function wordOf({ language, runningHead, blocks }: Brief, look: Look): Uint8Array {
  const run = (content: string, properties = ""): string => `<w:r><w:rPr>${properties}</w:rPr>${content}</w:r>`;
  const words = (text: string): string => `<w:t xml:space="preserve">${escaped(text)}</w:t>`;
  const paragraph = (content: string, properties: string): string =>
    `<w:p><w:pPr>${properties}</w:pPr>${content}</w:p>`;
  const styled = (name: string) => (content: string) => paragraph(content, `<w:pStyle w:val="${name}"/>`);
  const raised = '<w:vertAlign w:val="superscript"/>';
  const notes: string[] = [];
  const note = (content: string): string => {
    const id = notes.length + 2;
    const text = run("<w:footnoteRef/>", raised) + run(words(" ")) + content;
    notes.push(`<w:footnote w:id="${id}">${styled("FootnoteText")(text)}</w:footnote>`);
    return run(`<w:footnoteReference w:id="${id}"/>`, raised);
  };
  const body = bodyOf(
    blocks,
    { text: (text) => run(words(text)), raised: (text) => run(words(text), raised), note },
    {
      heading: styled("Title2"),
      paragraph: (content) => paragraph(content, '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>'),
      plain: styled("Normal"),
      quotation: styled("Quote"),
    },
  );
  const style = (id: string, name: string, size: number, properties: string, bold = ""): string =>
    `<w:style w:type="paragraph" w:styleId="${id}"${id === "Normal" ? ' w:default="1"' : ""}><w:name w:val="${name}"/><w:pPr>${properties}</w:pPr><w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial"/>${bold}<w:sz w:val="${size}"/><w:lang w:val="${language}-CH"/></w:rPr></w:style>`;
  const parts: Record<string, [root: string, content: string]> = {
    styles: [
      "styles",
      style("Normal", "Normal", 22, '<w:spacing w:after="160" w:line="340" w:lineRule="auto"/><w:jc w:val="both"/>') +
        style("Title2", "heading 2", 24, '<w:keepNext/><w:spacing w:before="300" w:after="160"/>', "<w:b/>") +
        style("Quote", "Quote", 20, '<w:spacing w:after="160"/><w:ind w:left="1100" w:right="600"/>') +
        style("FootnoteText", "footnote text", 18, ""),
    ],
    numbering: [
      "numbering",
      `<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1${look === "left" ? "" : "."}"/><w:pPr><w:ind w:left="${look === "left" ? 0 : 567}" w:hanging="567"/></w:pPr></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`,
    ],
    footnotes: [
      "footnotes",
      `<w:footnote w:type="separator" w:id="0"><w:p/></w:footnote><w:footnote w:type="continuationSeparator" w:id="1"><w:p/></w:footnote>${notes.join("")}`,
    ],
    header: ["hdr", styled("FootnoteText")(run(words(runningHead)))],
    footer: [
      "ftr",
      paragraph(`${run(words("Seite "))}<w:fldSimple w:instr="PAGE">${run(words("1"))}</w:fldSimple>`, ""),
    ],
  };
  const section = `<w:sectPr><w:headerReference w:type="default" r:id="header"/><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1700" w:right="1400" w:bottom="1500" w:left="1700" w:header="700" w:footer="600"/><w:cols w:num="${look === "columns" ? 2 : 1}" w:space="500"/></w:sectPr>`;
  return packaged({ document: ["document", `<w:body>${body}${section}</w:body>`], ...parts });
}

function packaged(parts: Record<string, [root: string, content: string]>): Uint8Array {
  const [office, schemas] = ["officeDocument/2006/relationships", "http://schemas.openxmlformats.org"];
  const names = Object.keys(parts);
  const link = (id: string, target: string): string =>
    `<Relationship Id="${id}" Type="${schemas}/${office}/${id}" Target="${target}.xml"/>`;
  const links = (content: string): string =>
    `<Relationships xmlns="${schemas}/package/2006/relationships">${content}</Relationships>`;
  const types = names.map(
    (name) =>
      `<Override PartName="/word/${name}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.${name.replace("document", "document.main")}+xml"/>`,
  );
  const files: Record<string, string> = {
    "[Content_Types].xml": `<Types xmlns="${schemas}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${types.join("")}</Types>`,
    "_rels/.rels": links(link("officeDocument", "word/document")),
    "word/_rels/document.xml.rels": links(
      names
        .slice(1)
        .map((name) => link(name, name))
        .join(""),
    ),
  };
  for (const [name, [root, content]] of Object.entries(parts))
    files[`word/${name}.xml`] =
      `<w:${root} xmlns:w="${WORD_NAMESPACE.transitional}" xmlns:r="${schemas}/${office}">${content}</w:${root}>`;
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])));
}
