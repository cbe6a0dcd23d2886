import { describeIssues, type Infer, lazy, parseJson } from "@codex/protocol";
import { ToolError } from "@codex/tools";
import * as z from "zod";

const PRAGMA_LINE = /^\s*\/\/ @exec:(.*)/;

const Pragma = lazy(() =>
  z.strictObject({
    yield_time_ms: z.number().nonnegative().optional(),
    max_output_tokens: z.number().nonnegative().optional(),
  }),
);

/** The options in a script's first line. That line is a comment, so it can stay in the source. */
export function readPragma(source: string): Infer<typeof Pragma> {
  const written = PRAGMA_LINE.exec(source)?.[1];
  if (written === undefined) return {};
  const parsed = Pragma().safeParse(parseJson(written));
  if (parsed.success) return parsed.data;
  throw new ToolError(
    `The @exec line is wrong: ${describeIssues(parsed.error)}. It takes a JSON object of yield_time_ms and max_output_tokens.`,
  );
}
