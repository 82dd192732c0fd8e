import { hostLabel } from "../../server/features/host-label";
import type { SideViewEntry } from "../../server/features/side-view";
import { t } from "../l10n";
import { element } from "./dom";
import type { Action } from "./messages";

/** Characters shown on each side of the matching sentences, and of an Erwägung that has none. */
const CONTEXT = 50;
const OPENING = 240;

/** One Erwägung. Its keys work wherever the focus is inside it, except those with which a button is pressed. */
export function entryElement(entry: SideViewEntry, act: (action: Action, byKey?: boolean) => void): HTMLElement {
  const { citation, court, facts, warnings, holding, insert, cited, url, language } = entry;
  const button = (label: string, onclick: () => void, title = "", className = ""): HTMLButtonElement =>
    element("button", { type: "button", onclick, title, className, tabIndex: -1 }, label);

  const text = element("blockquote", { lang: language });
  const more = button("", () => unfold(more.ariaExpanded !== "true"), t("Space"), "quiet");
  const unfold = (whole: boolean): void => {
    text.replaceChildren(...passageOf(entry, whole));
    more.textContent = whole ? t("Less") : t("Whole text");
    more.ariaExpanded = String(whole);
  };
  unfold(false);

  const browse =
    url && button(hostLabel(url), () => act("browse"), t("Open {0} in the browser", new URL(url).host), "quiet");
  if (browse) browse.ariaLabel = browse.title;

  const item = element(
    "article",
    { tabIndex: -1, ariaLabel: [citation, court, ...facts].join(", ") },
    element("h2", {}, citation, browse),
    element("p", { className: "facts" }, [court, ...facts, ...(cited ? [t("already cited")] : [])].join(" · ")),
    ...warnings.map((warning) => element("p", { className: "warning" }, `⚠ ${warning}`)),
    holding &&
      element(
        "p",
        { className: "holding", lang: holding.language },
        element("b", {}, holding.label),
        ` ${holding.text}`,
      ),
    element("div", { className: "passage" }, text, text.textContent !== entry.text.replace(/\n+/g, " ") && more),
    element(
      "div",
      { className: "actions" },
      insert && button(t("Insert"), () => act("insert"), "I", "primary"),
      insert?.quoted && button(t("With quotation"), () => act("quote"), "Q"),
      button(t("Open"), () => act("open"), t("Enter")),
    ),
  );

  const onItem = new Map([
    ["Enter", () => act("open")],
    [" ", () => more.click()],
  ]);
  const anywhere = new Map([
    ["i", () => act("insert", true)],
    ["q", () => act("quote", true)],
  ]);
  item.onkeydown = (event) => {
    const action = anywhere.get(event.key.toLowerCase()) ?? (event.target === item ? onItem.get(event.key) : undefined);
    if (!action || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    event.preventDefault();
    action();
  };
  return item;
}

function passageOf({ text, match: [start, end], reported }: SideViewEntry, whole: boolean): (Node | string)[] {
  const from = whole || start <= CONTEXT ? 0 : Math.min(start, text.indexOf(" ", start - CONTEXT) + 1);
  const limit = end + (end > start ? CONTEXT : OPENING);
  const to = whole || limit >= text.length ? text.length : Math.max(end, text.lastIndexOf(" ", limit));
  const part = (first: number, last: number): string => text.slice(first, last).replace(/\n+/g, whole ? "$&" : " ");
  const voiced = (first: number, last: number): (Node | string)[] => {
    const nodes: (Node | string)[] = [];
    let at = first;
    for (const view of reported.filter((each) => Math.max(first, each.start) < Math.min(last, each.end))) {
      const [opens, closes] = [Math.max(at, view.start), Math.min(last, view.end)];
      const words = element("span", { className: "reported", title: view.label }, part(opens, closes));
      // The style sheet shows it, so that it is not copied with the Court's text.
      if (opens === Math.max(view.start, from)) words.dataset.voice = view.label;
      nodes.push(part(at, opens), words);
      at = closes;
    }
    return [...nodes, part(at, last)];
  };
  return [
    from > 0 ? "… " : "",
    ...voiced(from, start),
    end > start ? element("mark", {}, ...voiced(start, end)) : "",
    ...voiced(end, to),
    to < text.length ? " …" : "",
  ];
}
