import { explainIssues, errorMessage, lazy, UserError } from "@codex/protocol";
import * as z from "zod";

const MAX_FRONT_MATTER_LENGTH = 64 * 1024;
/** A line whose value YAML would read as it stands. Lazy, since `\p` loads Unicode tables. */
const plainLine = lazy(() => /^([a-z][\w-]*): +([\p{L}\d][^#]*)$/iu);

const FrontMatter = lazy(() => {
  const oneLine = z.string().transform((text) => text.replaceAll(/\s+/g, " ").trim());
  const word = oneLine.transform((text) => text.toLowerCase());
  return z.object({
    name: oneLine.pipe(z.string().max(64)).optional(),
    description: oneLine.pipe(z.string().min(1, "expected some text")),
    metadata: z.object({ "short-description": oneLine.optional() }).optional().catch(undefined),
    keywords: z
      .union([z.array(word), word.transform((text) => text.split(/ ?, ?/))])
      .optional()
      .catch(undefined),
    activation: word.optional().catch(undefined),
    "disable-model-invocation": word.optional().catch(undefined),
  });
});

export interface SkillHeader {
  name: string | undefined;
  description: string;
  shortDescription: string | undefined;
  /** Words that bring the skill in unasked. In lower case. */
  triggers: string[];
  /** False for one that only the user may call up. */
  isOffered: boolean;
}

/** `yaml` is null where there is no front matter. */
export function splitFrontMatter(text: string): { yaml: string | null; body: string } {
  const trimmed = text.trimStart().replaceAll("\r", "\n");
  const [first = "", ...lines] = trimmed.slice(0, MAX_FRONT_MATTER_LENGTH).split("\n");
  const end = lines.findIndex((line) => line.trimEnd() === "---");
  if (first.trimEnd() !== "---" || end === -1) return { yaml: null, body: text.trim() };
  const headLength = [first, ...lines.slice(0, end + 1)].join("\n").length;
  return { yaml: lines.slice(0, end).join("\n").replaceAll("\u00a0", " "), body: trimmed.slice(headLength).trim() };
}

/** People write `description: Use when: …` and `argument-hint: [a] [b]`, which YAML takes only in quotes. */
function withQuotedProse(yaml: string): string {
  const quoted = (_: string, key: string, value: string): string => `${key}: ${JSON.stringify(value)}`;
  const proseLine = /^(name|description|argument-hint| +short-description): +([^"'|>\s].*)$/gim;
  const lineWithColon = /^([\w-]+): +([^"'|>[{#\s].*: .*)$/gm;
  return yaml.replaceAll(proseLine, quoted).replaceAll(lineWithColon, quoted);
}

/** Each line that begins with a key starts a field, and all others go on with the one before. */
function fieldsByLine(yaml: string): Record<string, string> {
  const fields = yaml.split(/^(?=[a-z][\w-]*:(?:\s|$))/m).flatMap((field) => {
    const [, key, value = ""] = /^([a-z][\w-]*):([^]*)/.exec(field) ?? [];
    const text = value
      .replaceAll(/^[ \t]+- /gm, "")
      .trim()
      .replace(/^[|>][+-]?\s+/, "")
      .replace(/^(["'])([^]*)\1$/, "$2");
    return key === undefined ? [] : [[key, text] as const];
  });
  // A description may quote an example with a key of its own, so the first of a name counts.
  return Object.fromEntries(fields.toReversed());
}

async function parseYaml(yaml: string, isLenient: boolean): Promise<unknown> {
  const { parse } = await import("./yaml.lazy.ts");
  const options = { schema: "failsafe", logLevel: "error", prettyErrors: false } as const;
  let firstError: unknown;
  for (const attempt of [yaml, withQuotedProse(yaml)]) {
    try {
      return parse(attempt, options) as unknown;
    } catch (error) {
      firstError ??= error;
    }
  }
  if (isLenient) return fieldsByLine(yaml);
  throw new UserError(`Its front matter is not valid YAML: ${errorMessage(firstError)}.`);
}

/**
 * Keys are in lower case, and every value is read as text, so that `name: 2048` is a name. Most front matter is a few
 * plain lines, and is read without loading the YAML parser before a thread's first request. With `isLenient`,
 * what is not YAML is read line by line, since Claude Code loads such files too.
 */
export async function readFields(yaml: string, isLenient = false): Promise<Record<string, unknown>> {
  const lines = yaml.split("\n").filter((line) => line.trim() !== "");
  const plain = lines.map((line) => plainLine().exec(line.trimEnd())).filter((match) => match !== null);
  const entries: [string, unknown][] =
    plain.length === lines.length
      ? plain.map(([, key = "", value]) => [key, value])
      : Object.entries((await parseYaml(yaml, isLenient)) ?? {});
  return Object.fromEntries(entries.map(([key, value]) => [key.toLowerCase(), value]));
}

/** Throws a `UserError` that says what is wrong with the file. With `isLenient`, its first line can be its description. */
export async function readHeader(text: string, isLenient = false): Promise<SkillHeader> {
  const { yaml, body } = splitFrontMatter(text);
  if (yaml === null && !isLenient) {
    throw new UserError(
      'It has no front matter. Begin it with a description between two lines of "---", within 64 KB.',
    );
  }
  const fields = await readFields(yaml ?? "", isLenient);
  if (isLenient && Array.isArray(fields.description)) fields.description = fields.description.join(", ");
  if (isLenient) fields.description ||= /[^#\s].{0,300}/.exec(body)?.[0];
  const result = FrontMatter().safeParse(fields);
  if (!result.success) throw new UserError(`Its front matter is not valid: ${explainIssues(result.error)}.`);
  const { name, description, metadata, keywords = [], activation } = result.data;
  return {
    name,
    description,
    shortDescription: metadata?.["short-description"],
    triggers: activation === "auto" ? keywords.filter(Boolean) : [],
    isOffered: result.data["disable-model-invocation"] !== "true",
  };
}
