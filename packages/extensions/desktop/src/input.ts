import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";

const MAX_TEXT_LENGTH = 5000;

/** The parameters that each action requires. */
const NEEDS: Record<string, ("x" | "y" | "to_x" | "to_y" | "text" | "key" | "direction")[] | undefined> = {
  mouse_move: ["x", "y"],
  mouse_drag: ["x", "y", "to_x", "to_y"],
  type: ["text"],
  key: ["key"],
  scroll: ["direction"],
};

export const DesktopInput = lazy(() => {
  const coordinate = z.number().nonnegative().optional();
  return z
    .strictObject({
      action: z.enum([
        "screenshot",
        "mouse_move",
        "mouse_click",
        "mouse_drag",
        "type",
        "key",
        "scroll",
        "wait",
        "screen_size",
        "cursor_position",
      ]),
      x: coordinate.describe("In the screenshot's pixels. A click or scroll without x and y is where the pointer is."),
      y: coordinate,
      to_x: coordinate.describe("mouse_drag: where it ends."),
      to_y: coordinate,
      button: z.enum(["left", "middle", "right"]).optional(),
      count: z
        .number()
        .int()
        .min(1)
        .max(50)
        .optional()
        .describe("Clicks (default 1), or notches to scroll (default 3)."),
      text: z.string().min(1).max(MAX_TEXT_LENGTH).optional(),
      key: z.string().min(1).optional().describe("Such as Enter or ctrl+shift+t."),
      direction: z.enum(["up", "down", "left", "right"]).optional(),
      duration_ms: z.number().int().positive().max(60_000).optional().describe("wait: default 1000."),
    })
    .superRefine((input, context) => {
      const pair = input.x === undefined && input.y === undefined ? [] : (["x", "y"] as const);
      for (const key of new Set([...(NEEDS[input.action] ?? []), ...pair])) {
        if (input[key] === undefined)
          context.addIssue({ code: "custom", path: [key], message: `${input.action} needs it` });
      }
    });
});
export type DesktopInput = Infer<typeof DesktopInput>;
