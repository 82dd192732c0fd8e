import { escapeText } from "../draft/escape";
import type { Action, Card, Inline, Line } from "../features/card";

/** A card as Markdown. Its texts come from drafts and rulings, and none of them can become markup or a link. */
export function markdown(card: Card, commandUrl: (action: Action) => string): string {
  const inline = (item: Inline): string => {
    if (typeof item === "string") return text(item);
    const label = text(item.text).trim();
    if (item.kind === "link") return `[${label}](${destination(item.url)})`;
    if (item.kind === "insert" || item.kind === "open" || item.kind === "compare")
      return `[${label}](${destination(commandUrl(item))})`;
    const mark = item.kind === "strong" ? "**" : "*";
    return label && `${mark}${label}${mark}`;
  };
  const line = (items: Line): string => withoutBlockMarker(items.map(inline).join("").trim());
  return card.map((block) => (block === "rule" ? "---" : block.map(line).join("  \n"))).join("\n\n");
}

/** VS Code follows `[label](command:…)` in a message, and knows no escape there. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}

function text(content: string): string {
  return escapeText(content, "markdown");
}

/** Keeps a line that starts with `1.`, `-` or `#` from becoming a list or a heading. */
function withoutBlockMarker(line: string): string {
  return line.replace(/^[-+#=:]/, "\\$&").replace(/^(\d+)([.)])(?=\s|$)/, "$1\\$2");
}

function destination(url: string): string {
  return url.replace(/[ ()<>\\`*[\]]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}
