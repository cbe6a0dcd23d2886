import { readFileOrPipe } from "@codex/host";
import { decodeText, describeIssues, fileErrorReason, parseJson, UserError } from "@codex/protocol";
import type * as z from "zod";

export const MAX_FILE_BYTES = 256 * 1024 * 1024;

export function readText(path: string): string {
  try {
    return decodeText(readFileOrPipe(path, MAX_FILE_BYTES));
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${fileErrorReason(error)}.`);
  }
}

/** Blank lines are skipped, and a mistake names its line. */
export function readJsonLines<Value>(
  path: string,
  schema: z.ZodType<Value>,
  text = readText(path),
): { value: Value; line: number }[] {
  return text.split(/\r\n?|\n/).flatMap((source, index) => {
    if (source.trim() === "") return [];
    const json = parseJson(source.trim());
    const parsed = schema.safeParse(json);
    if (parsed.success) return [{ value: parsed.data, line: index + 1 }];
    throw new UserError(
      `${path}, line ${index + 1}: ${json === undefined ? "this is not JSON" : describeIssues(parsed.error)}.`,
    );
  });
}
