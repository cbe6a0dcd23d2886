// The machine's own browsers, each started once for a test file, and kept from every host but loopback.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { needsProgram } from "@codex/testkit";
import { type Browser, chromium } from "playwright-core";
import { afterAll, test, type TestContext } from "vitest";

const CHROMIUM_ARGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];
const FIREFOX_PREFS = {
  "network.dns.disabled": true,
  "ui.prefersReducedMotion": 1,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};

let firefoxHome: string | undefined;

const LAUNCHERS = {
  chromium: (executablePath: string) => chromium.launch({ executablePath, args: CHROMIUM_ARGS }),
  async "firefox-esr"(executablePath: string) {
    // An older release of Playwright, since later ones send a command that Firefox ESR 153 does not know.
    const { firefox } = await import("playwright-for-firefox");
    firefoxHome = mkdtempSync(join(tmpdir(), "codex-firefox-"));
    // With the last variable, Firefox stops rather than connect to an address that is not local.
    const env = { PATH: process.env.PATH, HOME: firefoxHome, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" };
    // This channel speaks WebDriver BiDi, which needs no patched Firefox.
    return firefox.launch({ channel: "moz-firefox", executablePath, env, firefoxUserPrefs: FIREFOX_PREFS });
  },
};

const launched = new Map<string, Promise<Browser>>();
const inFirefox = new WeakSet<TestContext>();

afterAll(async () => {
  for (const browser of launched.values()) await (await browser).close();
  if (firefoxHome) rmSync(firefoxHome, { recursive: true, force: true });
});

export function browserFor(context: TestContext): Promise<Browser> {
  const program = inFirefox.has(context) ? "firefox-esr" : "chromium";
  needsProgram(context, program);
  if (!launched.has(program)) {
    const path = spawnSync("sh", ["-c", 'command -v "$0"', program], { encoding: "utf8" }).stdout.trim();
    launched.set(program, LAUNCHERS[program](path));
  }
  return launched.get(program)!;
}

/** A test that runs in Chromium, as all do, and again in Firefox. */
export function testInBoth(name: string, body: (context: TestContext) => Promise<void>) {
  // oxlint-disable-next-line vitest/expect-expect -- The assertions are in `body`.
  test.for(["Chromium", "Firefox"])(`%s: ${name}`, (browser, context) => {
    if (browser === "Firefox") inFirefox.add(context);
    return body(context);
  });
}
