import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";

export const POSITION_OPERATIONS = ["definition", "references", "hover", "completion"] as const;

export const LspInput = lazy(() =>
  z.strictObject({
    operation: z.enum([...POSITION_OPERATIONS, "symbols", "workspace_symbols", "diagnostics"]),
    path: z.string().min(1).describe("A source file. For workspace_symbols, any file in the language."),
    line: z.number().int().positive().optional().describe("From 1."),
    column: z.number().int().positive().optional().describe("In characters, from 1."),
    query: z.string().optional().describe("Part of a name, for workspace_symbols and completion."),
  }),
);
export type LspInput = Infer<typeof LspInput>;
