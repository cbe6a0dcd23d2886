import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";

const MAX_STEPS = 50;
const MAX_TIMEOUT_MS = 120_000;

/** The parameters that each action requires. */
const NEEDS: Record<string, ("url" | "selector" | "text")[] | undefined> = {
  navigate: ["url"],
  click: ["selector"],
  hover: ["selector"],
  type: ["text"],
  fill: ["selector", "text"],
  select: ["selector", "text"],
  press: ["text"],
};

export const Step = lazy(() =>
  z
    .strictObject({
      action: z.enum([
        "navigate",
        "click",
        "hover",
        "type",
        "fill",
        "select",
        "press",
        "scroll",
        "wait",
        "get_text",
        "get_state",
        "screenshot",
        "close",
      ]),
      url: z.string().trim().min(1).optional().describe("navigate: an http, https or file URL."),
      selector: z.string().min(1).optional().describe('CSS, text=Save, or a ref from get_state such as "e5".'),
      text: z
        .string()
        .optional()
        .describe(
          "type adds it and fill replaces with it. select: an option. press: a key, such as Control+a. wait: text to appear.",
        ),
      delta_x: z.number().optional(),
      delta_y: z.number().optional().describe("scroll: pixels down. Default 600."),
      full_page: z.boolean().optional().describe("screenshot: more than the window."),
      accept_dialog: z.boolean().optional().describe("Answer OK if this action opens a dialog."),
      timeout_ms: z
        .number()
        .int()
        .positive()
        .max(MAX_TIMEOUT_MS)
        .optional()
        .describe("For a wait with no selector or text, its length."),
    })
    .superRefine((step, context) => {
      for (const key of NEEDS[step.action] ?? []) {
        if (step[key] === undefined)
          context.addIssue({ code: "custom", path: [key], message: `${step.action} needs it` });
      }
    }),
);
export type Step = Infer<typeof Step>;

export const Batch = lazy(() =>
  z.strictObject({
    actions: z.array(Step()).min(1).max(MAX_STEPS),
    stop_on_error: z.boolean().optional().describe("Default true."),
  }),
);
