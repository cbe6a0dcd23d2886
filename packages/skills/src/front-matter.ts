import { describeIssues, errorMessage, lazy, UserError } from "@codex/protocol";
import * as z from "zod";
import { parse } from "./yaml.apart.ts";

const MAX_FRONT_MATTER_LENGTH = 64 * 1024;

const FrontMatter = lazy(() => {
  const oneLine = z.string().transform((text) => text.replaceAll(/\s+/g, " ").trim());
  return z.object({
    name: oneLine.pipe(z.string().max(64)).optional(),
    description: oneLine.pipe(z.string().min(1, "expected some text")),
    metadata: z.object({ "short-description": oneLine.optional() }).optional().catch(undefined),
  });
});

export interface SkillHeader {
  name: string | undefined;
  description: string;
  shortDescription: string | undefined;
}

function frontMatterOf(text: string): string {
  const [first, ...lines] = text.trimStart().slice(0, MAX_FRONT_MATTER_LENGTH).split("\n");
  const end = lines.findIndex((line) => line.trimEnd() === "---");
  if (first?.trimEnd() === "---" && end !== -1) return lines.slice(0, end).join("\n");
  throw new UserError('It has no front matter. Begin it with a description between two lines of "---", within 64 KB.');
}

/** People write `description: Use when: …`, which YAML takes only in quotes. */
function withQuotedProse(yaml: string): string {
  const proseLine = /^(name|description): +([^"'|>\s].*)$/gm;
  return yaml.replaceAll(proseLine, (_, key: string, value: string) => `${key}: ${JSON.stringify(value)}`);
}

/** Every value is read as text, so that `name: 2048` is a name. */
function parseYaml(yaml: string): unknown {
  const options = { schema: "failsafe", logLevel: "error", prettyErrors: false } as const;
  let firstError: unknown;
  for (const attempt of [yaml, withQuotedProse(yaml)]) {
    try {
      return parse(attempt, options) as unknown;
    } catch (error) {
      firstError ??= error;
    }
  }
  throw new UserError(`Its front matter is not valid YAML: ${errorMessage(firstError)}.`);
}

/** Throws a `UserError` that says what is wrong with the file. */
export function readHeader(text: string): SkillHeader {
  const result = FrontMatter().safeParse(parseYaml(frontMatterOf(text)) ?? {});
  if (!result.success) throw new UserError(`Its front matter is not valid. ${describeIssues(result.error)}.`);
  const { name, description, metadata } = result.data;
  return { name, description, shortDescription: metadata?.["short-description"] };
}
