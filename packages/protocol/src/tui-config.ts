import * as z from "zod";
import { type Infer, lazy } from "./lazy.ts";

/** The `[tui]` table. The server validates it with the rest of the config, and the chat acts on it. */
export const TuiConfig = lazy(() => {
  const keys = z.union([z.string(), z.array(z.string())]);
  return z
    .object({
      theme: z.string().describe("`terminal` (default), which follows the background, `dark`, `light` or `none`."),
      vim_mode_default: z.boolean().describe("Start the composer in Vim mode."),
      screen_reader: z.boolean().describe("Words in place of symbols, and no redrawn output, as with `--plain`."),
      animations: z.boolean().describe("False stops the spinner."),
      set_title: z.boolean().describe("False leaves the terminal's title alone."),
      notifications: z
        .union([z.boolean(), z.array(z.string())])
        .describe(
          "Call for attention while the terminal is not in focus. Default true. A list picks from `agent-turn-complete`, `approval-requested` and `async-question`.",
        ),
      notification_method: z
        .enum(["auto", "osc9", "osc777", "bel"])
        .describe("A desktop notice (`osc9` or `osc777`), the bell (`bel`), or `auto`."),
      status_line_command: z.string().describe("A shell command whose first line of output replaces the footer."),
      keymap: z
        .record(z.string(), z.union([keys, z.record(z.string(), keys)]))
        .describe("Keys by action. See [the chat](chat.md#keys)."),
    })
    .partial();
});
export type TuiConfig = Infer<typeof TuiConfig>;
