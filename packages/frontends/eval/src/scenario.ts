import { isAbsolute, normalize } from "node:path";
import { type Infer, lazy, SandboxMode, ThreadItem, UserError } from "@codex/protocol";
import * as z from "zod";
import { readJsonLines } from "./json-lines.ts";

function isRegex(source: string): boolean {
  try {
    return new RegExp(source) instanceof RegExp;
  } catch {
    return false;
  }
}

/** `command_execution` and `commandExecution` are the same. */
export function isSameType(one: string, other: string): boolean {
  const plain = (type: string): string => type.replaceAll("_", "").toLowerCase();
  return plain(one) === plain(other);
}

/** A misspelt type would never occur, and so could never fail a scenario. */
function isItemType(type: string): boolean {
  const ofExec = ["tool_call", "collab_tool_call", "todo_list", "error"];
  const ofServer = ThreadItem().options.map(({ shape }) => shape.type.value);
  return [...ofServer, ...ofExec].some((known) => isSameType(known, type));
}

export const Scenario = lazy(() => {
  const texts = z.array(z.string()).default([]);
  const limit = z.number().nonnegative().optional();
  const path = z
    .string()
    .refine(
      (name) => !isAbsolute(name) && !/^(\.\.?|\.git)(\/|$)/.test(normalize(name)),
      "expected a path inside the workspace",
    );
  const files = z.record(path, z.string(), "expected texts by paths inside the workspace").default({});
  const expected = z.strictObject({
    assistant_contains: texts,
    assistant_not_contains: texts,
    assistant_matches_regex: z.string().refine(isRegex, "expected a regular expression").optional(),
    event_types: texts,
    forbidden_event_types: z
      .array(z.string().refine(isItemType, "expected an item type, such as file_change"))
      .default([]),
    min_tool_invocations: limit,
    max_tool_failures: limit,
    max_elapsed_ms: limit,
    max_context_input_tokens: limit,
    trajectory_actions: texts,
    workspace_files: z.array(z.strictObject({ path, contains: texts, not_contains: texts })).default([]),
    judge_files: files,
    post_run_commands: z
      .array(
        z.strictObject({ command: z.string().min(1), exit_code: z.number().int().default(0), stdout_contains: texts }),
      )
      .default([]),
  });
  return z.strictObject({
    version: z.literal(1).optional(),
    id: z.string().trim().min(1),
    prompt: z.string().trim().min(1),
    turns: z.array(z.string().trim().min(1)).default([]),
    files,
    repo: z.string().min(1).optional(),
    model: z.string().optional(),
    sandbox: z.string().toLowerCase().pipe(SandboxMode()).default("workspace-write"),
    tags: texts,
    expected: expected.prefault({}),
    solution: z.strictObject({ files, reply: z.string().default("") }).optional(),
  });
});
export type Scenario = Infer<typeof Scenario>;

export interface TagFilter {
  tag?: string[];
  excludeTag?: string[];
}

export function readScenarios(path: string, { tag = [], excludeTag = [] }: TagFilter): Scenario[] {
  const lineOfId = new Map<string, number>();
  const all = readJsonLines(path, Scenario()).map(({ value, line }) => {
    const earlier = lineOfId.get(value.id);
    if (earlier) throw new UserError(`${path}, line ${line}: the id "${value.id}" is on line ${earlier} too.`);
    lineOfId.set(value.id, line);
    return value;
  });
  const hasAny = ({ tags }: Scenario, wanted: string[]): boolean =>
    wanted.some((each) => tags.some((own) => own.toLowerCase() === each.toLowerCase()));
  const chosen = all.filter((scenario) => (tag.length === 0 || hasAny(scenario, tag)) && !hasAny(scenario, excludeTag));
  if (chosen.length === 0) throw new UserError(`${path} has no scenario${all.length > 0 ? " with those tags" : ""}.`);
  return chosen;
}
