import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";

export const DebugInput = lazy(() =>
  z.strictObject({
    action: z.enum([
      "launch",
      "attach",
      "set_breakpoints",
      "continue",
      "step_over",
      "step_into",
      "step_out",
      "pause",
      "stack",
      "variables",
      "evaluate",
      "disconnect",
    ]),
    program: z
      .string()
      .min(1)
      .optional()
      .describe("launch: a script, an executable with debug information, or a Go package's folder or test file."),
    args: z.array(z.string()).optional(),
    breakpoints: z
      .array(z.strictObject({ path: z.string(), line: z.number().int().positive(), condition: z.string().optional() }))
      .optional()
      .describe("launch, attach and set_breakpoints: all of them. They replace earlier ones."),
    adapter: z.string().optional().describe("Such as python, go, lldb or gdb. By default, by the program's ending."),
    port: z.number().int().min(1).max(65_535).optional().describe("attach: where a debugger listens on this machine."),
    pid: z.number().int().min(2).optional().describe("attach: a running process."),
    expression: z.string().min(1).optional(),
    frame: z.number().int().nonnegative().optional().describe("variables and evaluate: its number in the stack."),
    reference: z.number().int().positive().optional().describe("variables: list the members of this value."),
    timeout_ms: z.number().int().positive().max(300_000).optional().describe("Wait for a stop. Default 20000."),
  }),
);
export type DebugInput = Infer<typeof DebugInput>;
