import { describeIssues, errorMessage, parseEmbeddedJson, UserError } from "@codex/protocol";
import type * as z from "zod";

/** Throws a `UserError` that says what is wrong. */
export function readJson<Answer>(text: string, schema: z.ZodType<Answer>): Answer {
  const json = parseEmbeddedJson(text);
  if (json === undefined) throw new UserError("It is not valid JSON.");
  const parsed = schema.safeParse(json);
  if (!parsed.success) throw new UserError(`${describeIssues(parsed.error)}.`);
  return parsed.data;
}

/** Asks, and if `read` refuses the answer, says why and asks once more. */
export async function askAndRead<Answer>(
  ask: (text: string) => Promise<string>,
  question: string,
  read: (answer: string, isRepair: boolean) => Answer,
  what: string,
): Promise<Answer> {
  const first = await ask(question);
  try {
    return read(first, false);
  } catch (error) {
    const second = await ask(`That answer cannot be used. ${errorMessage(error)} Answer again, with only the JSON.`);
    try {
      return read(second, true);
    } catch (again) {
      throw new UserError(`${what} cannot be used, even after a second try. ${errorMessage(again)}`);
    }
  }
}
