// Playwright removes a browser's profile when the browser closes, which it cannot do if we are killed.
import { lstatSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { errorCode } from "@codex/protocol";
import type { Browser } from "playwright-core";

const PROFILE_PREFIX = "playwright_chromiumdev_profile-";
const PROFILE_FLAG = "--user-data-dir=";
/** Other programs' profiles have the same prefix, so only one that holds this file is ours. */
const OWNER_FILE = "codex-owner";

/** The browser tells its command line only if it was started with `--enable-automation`. */
export async function claimProfile(browser: Browser): Promise<void> {
  const session = await browser.newBrowserCDPSession();
  const { arguments: args } = await session.send("Browser.getBrowserCommandLine");
  const profile = args.find((arg) => arg.startsWith(PROFILE_FLAG))?.slice(PROFILE_FLAG.length);
  if (profile) writeFileSync(join(profile, OWNER_FILE), `${process.pid}@${hostname()}`, { flag: "wx" });
  await session.detach();
}

function isAbandoned(profile: string): boolean {
  try {
    const file = join(profile, OWNER_FILE);
    if (!lstatSync(file).isFile()) return false;
    const [pid, host] = readFileSync(file, "utf8").split("@");
    if (host === hostname() && Number(pid) > 0) process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}

export function removeAbandonedProfiles(): void {
  const names = readdirSync(tmpdir()).filter((name) => name.startsWith(PROFILE_PREFIX));
  for (const profile of names.map((name) => join(tmpdir(), name)).filter(isAbandoned))
    rmSync(profile, { recursive: true, force: true });
}
