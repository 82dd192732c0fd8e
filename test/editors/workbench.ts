/// <reference lib="dom" />

import { join } from "node:path";
import { type Browser, chromium, type FrameLocator, type Locator, type Page } from "playwright-core";
import { expect, vi } from "vitest";
import { PATIENCE } from "../../scripts/patience";
import { chromiumPath, ROOT } from "./tools";

/** Waits until the element's text matches, and gives the text. */
export function expectText(element: Locator, pattern: RegExp, timeout = PATIENCE): Promise<string> {
  return vi.waitFor(
    async () => {
      const text = (await element.allInnerTexts()).join("\n").replaceAll(/[\u00a0\u202f]/g, " ");
      expect(text).toMatch(pattern);
      return text;
    },
    { timeout, interval: 100 },
  );
}

/** The VS Code window, worked by mouse and keyboard as a user would. */
export class Workbench {
  readonly statusItem: Locator;
  readonly hoverBox: Locator;
  readonly notifications: Locator;
  readonly editor: Locator;
  readonly quickInput: Locator;

  private constructor(
    private readonly browser: Browser,
    readonly page: Page,
  ) {
    this.statusItem = page.locator('[id="consid.consid.status"]');
    this.hoverBox = page.locator(".editor-instance .monaco-hover:visible");
    this.notifications = page.locator(".notifications-toasts .notification-list-item");
    this.editor = page.locator(".editor-group-container.active .editor-instance .view-lines");
    this.quickInput = page.locator(".quick-input-widget");
  }

  static async open(address: string, folder: string, language?: string): Promise<Workbench> {
    const browser = await chromium.launch({
      executablePath: chromiumPath(),
      // The window may reach nothing but the server under test.
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    const page = await browser.newPage({
      viewport: { width: 1280, height: 680 },
      // code-server would compress its megabytes of script anew for each window.
      extraHTTPHeaders: { "accept-encoding": "identity" },
    });
    page.setDefaultTimeout(PATIENCE);
    // What a language pack sets. VS Code's own words stay English, as the packs are not installed.
    if (language)
      await page.addInitScript((name) => Object.assign(globalThis, { _VSCODE_NLS_LANGUAGE: name }), language);
    await page.goto(`${address}/?folder=${encodeURIComponent(folder)}`);
    await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
    // The extension's menus and commands come with its icon.
    await page.locator(".activitybar").getByRole("tab", { name: "Consid" }).waitFor();
    return new Workbench(browser, page);
  }

  close(): Promise<void> {
    return this.browser.close();
  }

  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: join(ROOT, "work", "screenshots", `${name}.png`), animations: "disabled" });
  }

  async run(command: string): Promise<void> {
    await this.leaveWebview();
    await this.page.keyboard.press("F1");
    await this.quickInput.locator("input[type=text]").fill(`>${command}`);
    // Before it is filtered, the list holds the command in another row; and one that she used lately may start alike.
    const label = this.page.locator(".label-name:has(.highlight)", { hasText: new RegExp(`^${command}($|[.…]| \\()`) });
    await this.quickInput.locator(".monaco-list-row", { has: label }).first().click();
  }

  /**
   * A webview hands its keys on by message, and takes the keyboard back by another when the palette closes. Either may
   * arrive in the middle of the next step, so no step of the workbench starts in one.
   */
  async leaveWebview(): Promise<void> {
    if (!(await this.page.evaluate(() => document.activeElement instanceof HTMLIFrameElement))) return;
    await this.page.locator(".part.statusbar").focus();
  }

  /** Waits until what she types goes into a draft or a ruling. */
  async keyboardInEditor(): Promise<void> {
    await this.page.locator(".editor-instance .monaco-editor :is(.native-edit-context, .inputarea):focus").waitFor();
  }

  async pick(label: string | RegExp): Promise<void> {
    await this.quickInput.locator(".monaco-list-row", { hasText: label }).first().click();
  }

  /** Puts the cursor where the words stand in the open draft, also if they are out of sight. */
  async goTo(words: string): Promise<void> {
    await this.run("View: Focus First Editor Group");
    await this.keyboardInEditor();
    await this.page.keyboard.press("Control+f");
    await this.page.locator(".find-widget.visible .find-part textarea").fill(words);
    await expectText(this.page.locator(".find-widget.visible .matchesCount"), /1 of \d/);
    // Escape would first close a notification that has come meanwhile.
    await this.page.locator(".find-widget.visible .codicon-widget-close").click();
    await this.keyboardInEditor();
    await this.page.keyboard.press("ArrowRight");
    await this.page.keyboard.press("ArrowLeft");
  }

  /** The page inside the side view, or inside an editor such as the report. */
  webview(kind: "view" | "editor" = "view"): FrameLocator {
    const purpose = kind === "editor" ? ':not([src*="purpose=webviewView"])' : '[src*="purpose=webviewView"]';
    return this.page
      .frameLocator(`iframe.webview[src*="extensionId=consid.consid"]${purpose}`)
      .frameLocator("#active-frame");
  }

  async showStep(title: string): Promise<void> {
    await this.page.locator(".getting-started-step").getByText(title).click();
  }

  /** The picture of the walkthrough's present step. */
  picture(): Locator {
    return this.page.frameLocator(".getting-started-media iframe").frameLocator("#active-frame").locator("svg");
  }

  async useTheme(theme: string): Promise<void> {
    await this.run("Preferences: Color Theme");
    await this.quickInput.getByPlaceholder(/Select Color Theme/).fill(theme);
    await this.pick(theme);
  }

  /** Opens the menu again if a new file has shifted the list under the mouse. It ignores a quick click, but not the key. */
  async chooseInExplorer(file: string, command: string): Promise<void> {
    await this.leaveWebview();
    await vi.waitFor(
      async () => {
        await this.page.keyboard.press("Escape");
        await this.page.locator(".explorer-folders-view").getByText(file, { exact: true }).click({ button: "right" });
        await this.page.getByRole("menuitem", { name: command }).hover({ timeout: 5000 });
      },
      { timeout: PATIENCE },
    );
    await this.page.keyboard.press("Enter");
  }

  /** Presses a button of a notification, in the list of all if its toast has timed out. */
  async answer(button: string): Promise<void> {
    const wanted = { name: button, exact: true };
    try {
      await this.notifications.getByRole("button", wanted).click({ timeout: 15_000 });
    } catch {
      await this.run("Notifications: Show Notifications");
      await this.page.locator(".notifications-center").getByRole("button", wanted).click();
      await this.page
        .locator(".notifications-center")
        .waitFor({ state: "hidden", timeout: 2000 })
        .catch(() => this.page.locator('[id="status.notifications"]').click());
    }
  }

  async pickFile(name: string): Promise<void> {
    await this.leaveWebview();
    await this.page.keyboard.press("F1");
    await this.quickInput.locator("input[type=text]").fill(name);
    await this.pick(name);
  }

  async openFile(name: string): Promise<void> {
    await this.pickFile(name);
    await this.page.locator(`.editor-instance .monaco-editor[data-uri$="/${encodeURIComponent(name)}"]`).waitFor();
    await this.keyboardInEditor();
  }

  /** Answers the dialog that VS Code shows in place of the system's when it runs in a browser. */
  async choosePath(path: string): Promise<void> {
    const input = this.quickInput.locator("input[type=text]");
    await expect.poll(() => input.inputValue(), { timeout: PATIENCE }).toMatch(/^\//);
    // The dialog writes its own folder over what is typed too early, and ignores the button until it has listed the new one.
    await this.quickInput.locator(".monaco-list-row", { hasText: ".." }).first().waitFor();
    await input.fill(path);
    await vi.waitFor(
      async () => {
        await this.quickInput
          .getByRole("button", { name: "Add", exact: true })
          .click({ timeout: 2000 })
          .catch(() => {});
        await this.quickInput.waitFor({ state: "hidden", timeout: 2000 });
      },
      { timeout: PATIENCE },
    );
  }

  /** Hovers again until the hover matches, as a user does when the first one is provisional. */
  hover(words: string, pattern: RegExp): Promise<string> {
    return vi.waitFor(
      async () => {
        await this.page.mouse.move(0, 0);
        await this.hoverBox.waitFor({ state: "hidden", timeout: 5000 });
        await this.page.mouse.move(...(await this.middleOf(words)), { steps: 2 });
        return expectText(this.hoverBox, pattern, 5000);
      },
      { timeout: PATIENCE },
    );
  }

  /** VS Code opens a hover 250 pixels high, and keeps the size to which its edge is dragged. */
  async enlargeHover(): Promise<void> {
    const box = await this.hoverBox.boundingBox();
    if (!box) throw new Error("No hover is open.");
    const [x, bottom] = [box.x + box.width / 2, box.y + box.height];
    await this.page.mouse.move(x, box.y + 10);
    await this.page.mouse.move(x, bottom - 1, { steps: 4 });
    await this.page.mouse.down();
    await this.page.mouse.move(x, bottom + 220, { steps: 4 });
    await this.page.mouse.up();
  }

  async placeCursor(words: string): Promise<void> {
    await this.page.mouse.move(0, 0);
    await this.leaveWebview();
    await this.page.keyboard.press("Escape");
    await this.page.mouse.click(...(await this.middleOf(words)));
  }

  /** Opens the menu of code actions at the cursor, and gives its rows that match. */
  async codeActions(pattern: RegExp): Promise<Locator> {
    const rows = this.page.locator(".action-widget .monaco-list-row.action", { hasText: pattern });
    await vi.waitFor(
      async () => {
        await this.page.keyboard.press("Escape");
        await this.page.keyboard.press("Control+.");
        await rows.first().waitFor({ timeout: 5000 });
      },
      { timeout: PATIENCE },
    );
    return rows;
  }

  /** The menu lies under a cover that ignores clicks until the mouse has moved. */
  async chooseAction(row: Locator): Promise<void> {
    await row.hover({ force: true });
    await row.click();
  }

  middleOf(words: string): Promise<[number, number]> {
    return this.editor.evaluate((lines, wanted): [number, number] => {
      const walker = document.createTreeWalker(lines, NodeFilter.SHOW_TEXT);
      const characters: [Node, number][] = [];
      let text = "";
      while (walker.nextNode()) {
        const content = walker.currentNode.textContent ?? "";
        for (let offset = 0; offset < content.length; offset++) characters.push([walker.currentNode, offset]);
        text += content.replaceAll("\u00a0", " ");
      }
      if (!text.includes(wanted)) throw new Error(`The editor does not show "${wanted}".`);
      const [node, offset] = characters[text.indexOf(wanted) + (wanted.length >> 1)];
      const range = document.createRange();
      range.setStart(node, offset);
      range.setEnd(node, offset + 1);
      const { x, y, width, height } = range.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, words);
  }
}
