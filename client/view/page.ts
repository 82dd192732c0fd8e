// The side view's script. It keeps no state with VS Code, which would write the user's search to disk.
import { t, useLanguage } from "../l10n";
import { element } from "./dom";
import { entryElement } from "./entry";
import { createForm } from "./form";
import type { FromPage, ToPage } from "./messages";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const host = acquireVsCodeApi();
useLanguage(document.documentElement.lang);

const form = createForm(() => ask());
const header = element("div", { className: "header", role: "status" });
const list = element("main");
let asked = form.read();
let shown = "";
let awaitsKeyboard = false;

function ask(isFirst = false): void {
  asked = form.read();
  host.postMessage({ kind: "ask", ...asked, isFirst });
}

function render({ serial, answer, needsLaw }: Extract<ToPage, { kind: "answer" }>): void {
  const { sentence, notes, entries, courts } = answer;
  if (courts) form.offer(courts);
  const isFiltered = Object.values(asked.filter).some(Boolean);
  const [strong, weak] = [false, true].map((wanted) =>
    entries.flatMap((entry, index) =>
      (entry.weak && !entry.nearest) === wanted
        ? [
            entryElement(entry, (action, byKey = false) =>
              host.postMessage({ kind: "act", action, serial, index, byKey }),
            ),
          ]
        : [],
    ),
  );
  const lead = asked.text ? t("Inserts into:") : t("Your sentence:");
  const addLaw = { type: "button", className: "primary", onclick: () => host.postMessage({ kind: "addLaw" }) } as const;
  header.replaceChildren(
    sentence ? element("p", { className: "sentence", title: sentence }, element("b", {}, lead), ` ${sentence}`) : "",
    ...notes.map((note) => element("p", { className: "note" }, note)),
    isFiltered && strong.length === 0 && !needsLaw ? element("p", { className: "note" }, t("Filters are set.")) : "",
    needsLaw ? element("button", addLaw, `${t("Add Law to the Library")}…`) : "",
  );

  // After an insertion the same entries come again, and she keeps her place among them.
  const keys = entries.map(({ passage }) => passage.id).join();
  const isSame = keys === shown;
  const place = isSame ? stops().findIndex((stop) => stop.contains(document.activeElement)) : -1;
  const open = isSame && list.querySelector("details")?.open === true;
  const summary = element("summary", {}, t("Weaker matches: {0}", weak.length));
  list.replaceChildren(...strong, weak.length > 0 ? element("details", { open }, summary, ...weak) : "");
  shown = keys;
  if (!isSame) scrollTo(0, 0);
  makeCurrent(list.querySelector("article"));
  stops()[place]?.focus({ preventScroll: true });
}

/** Where the arrow keys stop. */
function stops(): HTMLElement[] {
  return [...list.querySelectorAll<HTMLElement>("main > article, summary, details[open] > article")];
}

/** Tab visits one entry and its buttons; the arrow keys choose which. */
function makeCurrent(current: Element | null): void {
  for (const each of list.querySelectorAll<HTMLElement>("article, article button")) {
    each.tabIndex = current?.contains(each) ? 0 : -1;
  }
}

function onKey(event: KeyboardEvent): void {
  const all = stops();
  const at = all.findIndex((stop) => stop.contains(document.activeElement));
  const inSearch = event.target === form.search;
  const inList = {
    ArrowDown: all[at + 1],
    ArrowUp: all[at - 1] ?? form.search,
    Home: all[0],
    End: all.at(-1),
    "/": form.search,
  };
  const targets: Record<string, HTMLElement | undefined> = at >= 0 ? inList : inSearch ? { ArrowDown: all[0] } : {};
  if (event.key === "Escape" && !(inSearch && form.search.value)) host.postMessage({ kind: "leave" });
  else if (event.key === "Enter" && form.root.contains(event.target as Node)) ask();
  else if (targets[event.key]) targets[event.key]?.focus();
  else return;
  event.preventDefault();
}

/**
 * VS Code hands the page the keyboard a moment after it shows it, so the results may come before or after that.
 * Late ones must not take the keys from wherever she has moved or begun to type since.
 */
function takeFocus(): void {
  awaitsKeyboard = !document.hasFocus();
  const isTyping = document.activeElement === form.search && form.search.value !== asked.text;
  if (!awaitsKeyboard && !isTyping && !list.contains(document.activeElement)) (stops()[0] ?? form.search).focus();
}

addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data.kind === "focus") return takeFocus();
  document.body.ariaBusy = String(data.kind === "busy");
  if (data.kind === "answer") render(data);
});
addEventListener("focus", () => awaitsKeyboard && takeFocus());
addEventListener("pointerdown", () => {
  awaitsKeyboard = false;
});
document.addEventListener("keydown", onKey);
// The second click of a double click would take the keyboard back, and may fall on a button that has moved up.
for (const type of ["mousedown", "click"] as const) {
  list.addEventListener(
    type,
    (event) => {
      if (event.detail < 2 || !(event.target as Element).closest(".actions")) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
}
list.addEventListener("focusin", ({ target }) => {
  const entry = (target as Element).closest("article");
  if (entry) makeCurrent(entry);
});
document.body.append(form.root, header, list);
ask(true);
