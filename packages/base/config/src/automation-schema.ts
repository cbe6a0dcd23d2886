import { lazy } from "@codex/protocol";
import * as z from "zod";
import { flag, list, text } from "./fields.ts";

export const BrowserConfig = lazy(() =>
  z
    .object({
      enabled: flag("Offer `browser_action` and `browser_batch`. Default true."),
      command: text("Chromium or Chrome, as a name on PATH or a path. By default, the one that is installed."),
      args: list("More arguments for the browser."),
      headless: flag("False shows the browser's window. Default true."),
    })
    .partial(),
);

export const DesktopConfig = lazy(() =>
  z
    .object({
      enabled: flag("Offer `computer_use`. Default false."),
      display: text("The X display, such as `:99`. By default, `$DISPLAY`."),
    })
    .partial(),
);

export const CodeModeConfig = lazy(() =>
  z
    .object({
      enabled: flag(
        "Have the model call its tools from JavaScript. By default, on only for models that were trained for code mode.",
      ),
      max_busy_ms: z
        .number()
        .int()
        .min(1000)
        .describe("How long a script may compute, not counting waits. Default 30000."),
      max_memory_mib: z.number().int().min(16).max(2048).describe("A script's memory, from 16 to 2048. Default 256."),
    })
    .partial(),
);
