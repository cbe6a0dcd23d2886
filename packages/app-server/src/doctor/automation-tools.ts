import { locateBrowser } from "@codex/browser";
import { locateDesktop } from "@codex/desktop";
import type { DoctorCheck } from "@codex/protocol";
import type { HelperPlace } from "@codex/tools";
import { ok, skipped, warning } from "./check.ts";

function checkBrowser(place: HelperPlace): DoctorCheck {
  const { enabled, command } = place.loaded.config.browser ?? {};
  if (enabled === false) return skipped("chromium", "browser.enabled is false.");
  const found = locateBrowser(place);
  if ("program" in found) return ok("chromium", `Found, not tried: ${found.program}.`);
  return command ? warning("chromium", found.problem, found.fix) : skipped("chromium", `${found.problem} ${found.fix}`);
}

function checkDesktop(place: HelperPlace): DoctorCheck {
  if (!place.loaded.config.desktop?.enabled) return skipped("desktop", "Off. desktop.enabled = true turns it on.");
  const found = locateDesktop(place);
  if ("problem" in found) return warning("desktop", found.problem, found.fix);
  const display = found.system === "x11" ? `, for display ${found.display}` : "";
  return ok("desktop", `Found, not tried: ${found.input} and ${found.screenshotProgram}${display}.`);
}

function checkCodeMode({ loaded }: HelperPlace): DoctorCheck {
  const { enabled } = loaded.config.code_mode ?? {};
  if (enabled === false) return skipped("code mode", "code_mode.enabled is false.");
  return ok("code mode", `On for ${enabled ? "every model" : "GPT-5.6 and later"}. It needs no other program.`);
}

/** Starts no program. */
export function checkAutomationTools(place: HelperPlace): DoctorCheck[] {
  return [checkBrowser(place), checkDesktop(place), checkCodeMode(place)];
}
