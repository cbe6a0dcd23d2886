import { trustedProgram } from "@codex/config";
import type { HelperPlace } from "@codex/tools";

const SCREENSHOT_PROGRAMS = ["scrot", "maim", "import"];

/** `input` moves the mouse and types, and `screenshotProgram` takes screenshots. */
export type DesktopPrograms = { input: string; screenshotProgram: string } & (
  | { system: "macos" }
  | { system: "x11"; display: string }
);

export function locateDesktop(place: HelperPlace): DesktopPrograms | { problem: string; fix: string } {
  const { env, loaded } = place;
  const chosen = loaded.config.desktop?.display;
  if (process.platform === "darwin" && !chosen)
    return { system: "macos", input: "/usr/bin/osascript", screenshotProgram: "/usr/sbin/screencapture" };
  const display = chosen || env.DISPLAY;
  const useX = 'Use an X11 session, or start Xvfb and set desktop.display, such as ":99".';
  if (!chosen && env.WAYLAND_DISPLAY)
    return { problem: "This is a Wayland desktop, which is not supported.", fix: useX };
  if (!display) return { problem: "There is no display: DISPLAY is not set.", fix: useX };
  const input = trustedProgram(["xdotool"], place)?.program;
  const screenshotProgram = trustedProgram(SCREENSHOT_PROGRAMS, place)?.program;
  if (input && screenshotProgram) return { system: "x11", input, screenshotProgram, display };
  const missing = [...(input ? [] : ["xdotool"]), ...(screenshotProgram ? [] : ["scrot"])];
  return {
    problem: `${missing.join(" and ")} could not be found.`,
    fix: `Install with: apt install ${missing.join(" ")}`,
  };
}
