import { spawn } from "node:child_process";

/** With `$BROWSER`, or the system's opener. It may do nothing, so show the address too. */
export function openInBrowser(url: string): void {
  if (!/^https?:\/\//.test(url)) return;
  const program = process.env.BROWSER || (process.platform === "darwin" ? "open" : "xdg-open");
  spawn(program, [url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
