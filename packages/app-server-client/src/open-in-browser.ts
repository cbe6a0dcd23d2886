import { spawn } from "node:child_process";
import { planLaunch } from "@codex/config";

/** With `$BROWSER`, or the system's opener. It may do nothing, so show the address too. */
export function openInBrowser(url: string): void {
  if (!/^https?:\/\//.test(url)) return;
  const program = process.env.BROWSER || (process.platform === "darwin" ? "open" : "xdg-open");
  const { env, held } = planLaunch([program], { env: process.env });
  if (held.length > 0) return;
  spawn(program, [url], { env, stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
