import { homedir } from "node:os";
import { join } from "node:path";
import { trustedProgram } from "@codex/config";
import { isExecutable, resolvePath, withSlashes } from "@codex/host";
import type { HelperPlace } from "@codex/tools";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const MAC_APPS = ["Google Chrome", "Chromium"];

function inApplications(home: string): string | undefined {
  return ["/Applications", join(home, "Applications")]
    .flatMap((folder) => MAC_APPS.map((app) => join(folder, `${app}.app/Contents/MacOS`, app)))
    .find(isExecutable);
}

export function locateBrowser(place: HelperPlace): { program: string } | { problem: string; fix: string } {
  const command = place.loaded.config.browser?.command;
  if (command) {
    const program = withSlashes(command).includes("/")
      ? [resolvePath(place.cwd, command)].find(isExecutable)
      : trustedProgram([command], place)?.program;
    if (program) return { program };
    return { problem: `The browser ${command} was not found.`, fix: "Install it, or correct browser.command." };
  }
  const program = trustedProgram(NAMES, place)?.program ?? inApplications(place.env.HOME ?? homedir());
  if (program) return { program };
  return {
    problem: "Neither Chromium nor Chrome was found.",
    fix: "Install one (apt install chromium, or brew install --cask google-chrome), or set browser.command.",
  };
}
