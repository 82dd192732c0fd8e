import type { SideView } from "../../server/features/side-view";
import type { Filter } from "../../server/library/read/filter";
import type { Language } from "../../server/text/types";
import { t } from "../l10n";
import { element } from "./dom";

const LANGUAGES = { de: "Deutsch", fr: "Français", it: "Italiano" };

export interface Form {
  root: HTMLFormElement;
  search: HTMLInputElement;
  read(): { text: string; filter: Filter };
  /** With one court there is nothing to choose. */
  offer(courts: NonNullable<SideView["courts"]>): void;
}

/** The search box and the filters. */
export function createForm(onChange: () => void): Form {
  const label = t("Search for a sentence, words or a BGE");
  const search = element("input", { type: "search", placeholder: label, ariaLabel: label, maxLength: 2000 });
  const year = (name: string): HTMLInputElement =>
    element("input", {
      placeholder: name,
      ariaLabel: name,
      inputMode: "numeric",
      pattern: " *\\d{4} *",
      className: "year",
    });
  const [first, last] = [year(t("From year")), year(t("To year"))];
  const language = element(
    "select",
    { ariaLabel: t("Language of the ruling") },
    element("option", { value: "" }, t("All languages")),
    ...Object.entries(LANGUAGES).map(([value, name]) => element("option", { value }, name)),
  );
  const court = element("select", { ariaLabel: t("Court"), hidden: true });
  const bgeOnly = element("input", { type: "checkbox" });
  const filters = element(
    "div",
    { className: "filters" },
    first,
    last,
    language,
    court,
    element("label", {}, bgeOnly, t("BGE only")),
  );
  const root = element("form", { role: "search", autocomplete: "off", onchange: onChange }, search, filters);
  // Emptying the box returns to the cursor at once; other text waits for Enter.
  search.oninput = () => search.value === "" && onChange();

  const yearOf = ({ value, validity }: HTMLInputElement): number | undefined =>
    value && validity.valid ? Number(value) : undefined;
  return {
    root,
    search,
    read: () => ({
      text: search.value.trim(),
      filter: {
        firstYear: yearOf(first),
        lastYear: yearOf(last),
        language: (language.value || undefined) as Language | undefined,
        bgeOnly: bgeOnly.checked,
        court: court.value || undefined,
      },
    }),
    offer(courts) {
      const options = [{ code: "", name: t("All courts") }, ...courts];
      if (options.map(({ name }) => name).join() === [...court.options].map(({ text }) => text).join()) return;
      const chosen = court.value;
      court.replaceChildren(
        ...options.map(({ code, name }) => element("option", { value: code, selected: code === chosen }, name)),
      );
      court.hidden = courts.length < 2;
      if (court.value !== chosen) onChange();
    },
  };
}
