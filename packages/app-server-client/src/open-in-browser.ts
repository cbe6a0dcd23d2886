import { join } from "node:path";
import { planLaunch } from "@codex/config";
import { IS_WINDOWS, startDetached } from "@codex/host";

function opener(): string[] {
  const { BROWSER, SystemRoot = "C:\\Windows" } = process.env;
  if (BROWSER) return [BROWSER];
  // Unlike cmd's `start`, this takes an address as plain text.
  if (IS_WINDOWS) return [join(SystemRoot, "System32/rundll32.exe"), "url.dll,FileProtocolHandler"];
  return [process.platform === "darwin" ? "open" : "xdg-open"];
}

/** With `$BROWSER`, or the system's opener. It may do nothing, so show the address too. */
export function openInBrowser(url: string): void {
  if (!/^https?:\/\//.test(url)) return;
  const [name = "", ...args] = opener();
  const { env, held } = planLaunch([name], { env: process.env });
  if (held.length > 0) return;
  startDetached(name, [...args, url], { env }).catch(() => {});
}
