import type { ToolOffer } from "@codex/extension";
import { lazy } from "@codex/protocol";
import { defineTool, shownAction, type Tool, ToolError } from "@codex/tools";
import * as z from "zod";
import { declarationOf, identifierOf } from "./declarations.ts";
import execText from "./exec.md";
import { readPragma } from "./pragma.ts";
import type { Scripts } from "./scripts.ts";

const EXEC_WAIT_MS = 30_000;
const POLL_WAIT_MS = 10_000;
const OUTPUT_TOKENS = 10_000;
const MAX_LISTED_CHARACTERS = 3000;
const MAX_SOURCE_LENGTH = 4 * 1024 * 1024;
const ANY_TEXT = "start: SOURCE\nSOURCE: /[\\s\\S]+/\n";
/** A script has no access of its own. Each tool call that it makes is judged separately. */
const ACCESS = { kind: "none" } as const;

const ExecInput = lazy(() => z.strictObject({ input: z.string().max(MAX_SOURCE_LENGTH).describe("The JavaScript.") }));

const WaitInput = lazy(() =>
  z.strictObject({
    cell_id: z.coerce.string<string>(),
    yield_time_ms: z.number().nonnegative().optional().describe(`Default ${POLL_WAIT_MS}.`),
    max_tokens: z.number().nonnegative().optional().describe(`Default ${OUTPUT_TOKENS}.`),
    terminate: z.boolean().optional().describe("Stop the script."),
  }),
);

type InnerTools = Pick<ToolOffer, "shown" | "deferred">;

function describeExec({ shown, deferred }: InnerTools): string {
  const parts = [execText.trim(), ...shown.map((tool) => `### ${identifierOf(tool.name)}\n${declarationOf(tool)}`)];
  if (deferred.length === 0) return parts.join("\n\n");
  const names = deferred.map(({ name }) => identifierOf(name)).join(", ");
  const cutAt = names.lastIndexOf(",", MAX_LISTED_CHARACTERS);
  const listing = names.length > MAX_LISTED_CHARACTERS ? `${names.slice(0, cutAt)} and more` : names;
  return [...parts, `### More tools\nRead their entries in ALL_TOOLS before you call them: ${listing}.`].join("\n\n");
}

export function scriptTools(inner: InnerTools, open: () => Promise<Scripts>): Tool[] {
  const exec = defineTool({
    name: "exec",
    description: describeExec(inner),
    input: ExecInput,
    grammar: ANY_TEXT,
    readOnly: false,
    prepare({ input: source }, context) {
      if (source.trim() === "") throw new ToolError("The script is empty. Give the JavaScript to run.");
      const { yield_time_ms: waitMs = EXEC_WAIT_MS, max_output_tokens: maxTokens = OUTPUT_TOKENS } = readPragma(source);
      return shownAction({ tool: "exec", input: { input: source }, access: ACCESS }, context, async () => {
        const scripts = await open();
        const cellId = scripts.start(source, [...inner.shown, ...inner.deferred], context);
        return scripts.collect(cellId, { waitMs, maxTokens, signal: context.signal });
      });
    },
  });
  const wait = defineTool({
    name: "wait",
    description: "Wait for a script that exec reported as running, and get its new output.",
    input: WaitInput,
    readOnly: false,
    prepare(input, context) {
      const { cell_id, yield_time_ms: waitMs = POLL_WAIT_MS, max_tokens: maxTokens = OUTPUT_TOKENS, terminate } = input;
      return shownAction({ tool: "wait", input, access: ACCESS }, context, async () =>
        (await open()).collect(cell_id, { waitMs, maxTokens, terminate, signal: context.signal }),
      );
    },
  });
  return [exec, wait];
}
