import type { Card, Inline } from "../features/card";
import { webLink } from "../features/links";
import { PALETTE } from "./palette";

/** Markup. Only `html` makes it, so any plain string in a template is escaped. */
class Html {
  constructor(readonly source: string) {}
}

export type { Html };

type Content = Html | string | number | false | null | undefined | Content[];

export function html(markup: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(markup.reduce((source, next, index) => source + render(contents[index - 1]) + next));
}

function render(content: Content): string {
  if (content instanceof Html) return content.source;
  if (Array.isArray(content)) return content.map(render).join("");
  if (content === false || content === null || content === undefined) return "";
  // A direction override in a draft must not reverse the verdict beside it.
  return String(content)
    .replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, " ")
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export function cardHtml(card: Card): Html {
  const blocks = card.map((block) =>
    block === "rule"
      ? html`<hr>`
      : html`<div class="block">${block.map((line) => html`<p>${line.map(inline)}</p>`)}</div>`,
  );
  return html`${blocks}`;
}

function inline(item: Inline): Content {
  if (typeof item === "string") return item;
  if (item.kind === "strong") return html`<strong>${item.text}</strong>`;
  if (item.kind === "aside") return html`<span class="aside">${item.text}</span>`;
  const url = item.kind === "link" && webLink(item.url);
  return url ? html`<a href="${url}" rel="noreferrer">${item.text}</a>` : item.text;
}

export const STYLE = html`<style>
:root { ${PALETTE.light} }
@media screen and (prefers-color-scheme: dark) { :root { ${PALETTE.dark} } }
body { font: 15px/1.4 system-ui, sans-serif; max-width: 62rem; margin: 1.2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { font-size: 1.45em; margin: 0; }
h2 { font-size: 1.05em; margin: .8em 0 .15em; color: var(--tone); border-bottom: 1px solid var(--tone); }
h3 { font-size: 1em; margin: 0; }
p, header ul { margin: .3em 0; }
header .aside:not(span) { font-size: .9em; }
hr { border: 0; border-top: 1px solid var(--line); }
mark { background: var(--mark); color: inherit; }
blockquote { margin: .35em 0; font-family: Georgia, serif; }
summary { cursor: pointer; color: var(--soft); }
article { border-left: 4px solid var(--tone, var(--line)); padding: .1em 0 .1em 1em; margin: 1.4em 0; }
.aside { color: var(--soft); font-weight: normal; }
.block { margin: .6em 0; }
.source { font-size: .93em; border: 1px solid var(--line); border-radius: 6px; padding: 0 .8em; margin-top: .4em; }
.verdict { color: var(--tone); font-weight: 600; }
.counts { display: flex; flex-wrap: wrap; gap: .4em; list-style: none; padding: 0; margin: .6em 0; font-size: .93em; }
.counts li { border: 1px solid var(--tone); border-radius: 6px; padding: .1em .6em; }
.counts a { color: inherit; text-decoration: none; } .counts strong { color: var(--tone); }
.point > summary { display: grid; grid-template-columns: 9.5em 1fr 1em; gap: .7em; padding: .15em 0; color: inherit; }
.point > summary::after { content: "▸"; color: var(--soft); } .point[open] > summary::after { content: "▾"; }
.point > summary:hover .place { text-decoration: underline; }
.point > div { margin: 0 0 .8em 10.2em; padding-left: .8em; border-left: 2px solid var(--line); }
.place { font-weight: 600; }
.names { margin: .15em 0; } .names ul, .names li { display: inline; padding: 0; } .names li + li::before { content: "· "; }
.rest { margin-top: .7em; } section + .rest, .clean + .rest { margin-top: 1.6em; } .rest > summary { font-weight: 600; }
.error, .absent, .misquoted { --tone: var(--error); } .warning, .skipped, .voice, .opposite, .overtaken { --tone: var(--warning); }
.info, .unrelated { --tone: var(--info); } .unverified, .partial { --tone: var(--soft); } .found, .omitted { --tone: var(--found); }
@media (max-width: 36rem) { .point > summary { grid-template-columns: 6em 1fr 1em; } .point > div { margin-left: 0; } }
@page { size: A4; margin: 15mm 17mm; }
@media print {
  body { font-size: 9pt; line-height: 1.3; max-width: none; margin: 0; padding: 0; }
  a { color: inherit; text-decoration: none; }
  h2, h3, .rest > summary { break-after: avoid; } .point > summary, blockquote { break-inside: avoid; }
  .point > summary { grid-template-columns: 9.5em 1fr; } summary { list-style: none; }
  .point > summary::after, .rest:not([open], .printed) { display: none; }
  .printed::details-content { content-visibility: visible; } .rest[open] { break-before: page; }
  @supports selector(::details-content) { .more.printed > summary { display: none; } }
}
</style>`;
