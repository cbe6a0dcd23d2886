import { UserError } from "@codex/protocol";
import { diffLines } from "@codex/ui-model";
import { Select } from "../dialogs/select.ts";
import { drawDiff } from "../text/diff.ts";
import { highlight } from "../text/highlight.ts";
import { makeTheme, type RenderContext, type Theme, THEME_NAMES, type ThemeName } from "../text/theme.ts";
import type { SlashCommand } from "./command.ts";

const DETAILS: Record<ThemeName, string> = {
  terminal: "follows your terminal's background",
  dark: "for a dark background",
  light: "for a light background",
  none: "no colour",
};

function sample(theme: Theme, renderContext: RenderContext): string[] {
  const rows = diffLines({
    kind: { type: "update", move_path: null },
    diff: "@@ -1 +1 @@\n-retries = 2\n+retries = 3",
  });
  return [highlight('const name = "codex"; // 1', "js", theme), ...drawDiff(rows, "a.js", { ...renderContext, theme })];
}

export const themeCommand: SlashCommand<"terminal" | "preferences" | "dialogs" | "saveConfig"> = {
  name: "theme",
  summary: "choose the colours",
  argument: "[name]",
  async run(chat, given) {
    const choices = THEME_NAMES.map((value) => ({
      label: value,
      value,
      detail: DETAILS[value],
      isCurrent: value === chat.preferences.theme,
    }));
    const name =
      given === ""
        ? await chat.dialogs.show(
            new Select({
              title: "Theme",
              choices,
              preview: (each, renderContext) => sample(makeTheme(each, chat.terminal.colors), renderContext),
            }),
          )
        : THEME_NAMES.find((each) => each === given);
    if (name === undefined)
      throw new UserError(`There is no theme "${given}". Choose one of ${THEME_NAMES.join(", ")}.`);
    if (name === null) return;
    chat.preferences.theme = name;
    chat.terminal.painter.invalidate();
    await chat.saveConfig({ "tui.theme": name });
  },
};
