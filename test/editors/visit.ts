import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach } from "vitest";
import { vsixPath } from "../../scripts/targets";
import { CodeServer } from "./code-server";
import { required } from "./tools";
import { Workbench } from "./workbench";

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Light Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.wordWrap": "on",
  "remote.autoForwardPorts": false,
  "files.autoSave": "off",
  // The most talkative log that a user can ask for.
  "consid.trace.server": "verbose",
};

interface Preparation {
  user?: Record<string, unknown>;
  machine?: Record<string, unknown>;
  /** The display language. */
  language?: string;
}

/** A new user's VS Code for one test file, whose tests are the steps of her visit: it takes too long to start for each. */
export class Visit {
  readonly home = mkdtempSync(join(tmpdir(), "consid-vscode-"));
  private running: CodeServer | undefined;
  private window: Workbench | undefined;

  constructor() {
    afterEach(async ({ task }) => {
      if (task.result?.state === "fail") await this.window?.screenshot(`failed-${task.name.replaceAll(/\W+/g, "-")}`);
      await this.window?.leaveWebview();
      await this.window?.page.keyboard.press("Escape");
      await this.window?.run("Notifications: Clear All Notifications");
    });
    afterAll(async () => {
      await this.window?.close();
      await this.running?.stop();
      rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  async begin(
    drafts: Record<string, string | Uint8Array>,
    { user = {}, machine = {}, language }: Preparation = {},
  ): Promise<[CodeServer, Workbench]> {
    this.running = new CodeServer(this.home, { ...SETTINGS, ...user });
    this.running.configure("Machine", machine);
    await this.running.install(required(vsixPath(), "Run `npm run package`."));
    this.window = await Workbench.open(await this.running.start(), this.writeFolder("Mandat", drafts), language);
    return [this.running, this.window];
  }

  writeFolder(name: string, files: Record<string, string | Uint8Array>): string {
    mkdirSync(join(this.home, name));
    for (const [file, content] of Object.entries(files)) writeFileSync(join(this.home, name, file), content);
    return join(this.home, name);
  }
}
