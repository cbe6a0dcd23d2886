// Drives the built page in a browser, against a real `codex web`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { overSocket } from "@codex/app-server-client";
import { type ProjectOptions, startCodex, TestApp, TestProject, until } from "@codex/testkit";
import { type BrowserContextOptions, type Locator, type Page } from "playwright-core";
import { expect, onTestFinished, type TestContext } from "vitest";
import { browserFor } from "./browsers.ts";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
export const FULL_ACCESS = 'sandbox_mode = "danger-full-access"\n';

export async function serve(project: TestProject, args = ["--no-open", "--port", "0"], env = {}) {
  const run = startCodex(project, ["web", ...args], { env });
  const printed = () => {
    if (run.status !== null) throw new Error(`The server has ended: ${run.stderr}`);
    return /^(http\S+)\n/.exec(run.stdout)?.[1];
  };
  const url = new URL(await until(printed, "the address"));
  return { run, url, socketUrl: `ws://${url.host}/rpc${url.search}` };
}

/** One tab, with what a user would do in it. */
export class Tab {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  get isFirefox() {
    return this.page.context().browser()?.browserType().name() === "firefox";
  }

  get composer() {
    return this.page.getByRole("textbox", { name: "Message", exact: true });
  }

  /** The topmost dialog if one is open, and else the page. */
  async #front(): Promise<Page | Locator> {
    const dialogs = this.page.getByRole("dialog");
    return (await dialogs.count()) > 0 ? dialogs.last() : this.page;
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  region(name: string) {
    return this.page.getByRole("region", { name, exact: true });
  }

  click(name: string | RegExp) {
    return this.button(name).first().click();
  }

  follow(name: string | RegExp) {
    return this.page.getByRole("link", { name }).first().click();
  }

  /** In Firefox, Playwright's `fill` sets the value in a way that React does not notice. */
  async write(field: Locator, text: string) {
    if (!this.isFirefox) return field.fill(text);
    // Unlike `fill`, a key press does not wait until the field is enabled.
    await field.click({ trial: true });
    await field.press("ControlOrMeta+a");
    await field.pressSequentially(text);
  }

  async fill(fields: Record<string, string>) {
    const front = await this.#front();
    for (const [label, value] of Object.entries(fields))
      await this.write(front.getByLabel(label, { exact: true }), value);
  }

  /** Presses a button of the open dialog, and waits for that dialog to close. */
  async confirm(name: string) {
    const button = this.page.getByRole("dialog").getByRole("button", { name, exact: true });
    await button.click();
    await button.waitFor({ state: "detached" });
  }

  async send(text: string) {
    await this.write(this.composer, text);
    await this.composer.press("Enter");
    await this.page.waitForFunction(() => document.querySelector<HTMLTextAreaElement>("#composer")?.value === "");
  }

  shows(text: string | RegExp, within: Page | Locator = this.page) {
    return within.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Shows `text`, with no turn running. */
  async settles(text: string | RegExp) {
    await this.shows(text);
    await this.button("Stop").waitFor({ state: "detached" });
  }

  /** The keys of the drafts that have attachments. It waits for the writes under way, which a reload would drop. */
  storedAttachments() {
    return this.page.evaluate(async () => {
      const resultOf = (request: IDBRequest) =>
        new Promise<never>((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database: IDBDatabase = await resultOf(indexedDB.open("keyval-store"));
      return resultOf(database.transaction("keyval").objectStore("keyval").getAllKeys());
    });
  }

  async expectAccessible() {
    if (!(await this.page.evaluate(() => "axe" in window))) await this.page.evaluate(AXE);
    const findings = await this.page.evaluate(async () => {
      const { violations } = await window["axe"].run({ resultTypes: ["violations"], preload: false });
      return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    });
    assert.deepEqual(findings, []);
  }
}

/** A test fails if a tab logs an error, or asks another host for anything. */
export async function startWorkbench(
  context: TestContext,
  options: ProjectOptions = {},
  screen: BrowserContextOptions = {},
) {
  const launching = browserFor(context);
  const project = await TestProject.create(options);
  const [server, browser] = await Promise.all([serve(project), launching]);
  const profile = await browser.newContext({
    viewport: { width: 1360, height: 850 },
    reducedMotion: "reduce",
    ...screen,
  });
  const faults: string[] = [];
  profile.setDefaultTimeout(15_000);
  profile.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  profile.on("weberror", (error) => faults.push(String(error.error().stack)));
  profile.on("request", (request) => request.url().startsWith(server.url.origin) || faults.push(request.url()));
  onTestFinished(async () => {
    await profile.close();
    expect(faults).toEqual([]);
  });

  const open = async (hash = "") => {
    const page = await profile.newPage();
    await page.goto(server.url.href + hash);
    return new Tab(page);
  };
  /** Another client, which leaves approvals to the page. */
  const connect = async () => {
    const app = await TestApp.open(project, { transport: overSocket({ address: { url: server.socketUrl } }) });
    app.client.respondTo("item/commandExecution/requestApproval", () => new Promise(() => {}));
    app.client.respondTo("item/tool/requestUserInput", () => new Promise(() => {}));
    return app;
  };
  return { project, model: project.model, server, profile, faults, open, connect };
}
