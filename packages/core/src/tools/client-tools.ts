// Tools whose work the client does.
import { type DynamicToolSpec, JsonObject, lazy, UserError } from "@codex/protocol";
import { defineTool, dynamicCallItem, type Tool, ToolError } from "@codex/tools";
import * as z from "zod";
import type { ActiveTurn } from "../turn/active-turn.ts";

type FunctionSpec = Extract<DynamicToolSpec, { type: "function" }>;
type Entry = { namespace: string | null; spec: FunctionSpec };

const MAX_NAME_LENGTH = 64;

const Questions = lazy(() => {
  const option = z.object({ label: z.string(), description: z.string().default("") });
  const question = z.object({
    id: z.string(),
    header: z.string().describe("Two or three words."),
    question: z.string(),
    options: z.array(option).optional().describe("The one you recommend first. The user can also type an answer."),
  });
  return z.object({ questions: z.array(question).min(1) });
});

/** Not every provider knows namespaces, so the namespace becomes part of the name. */
export function flatName(namespace: string | null | undefined, name: string): string {
  return namespace ? `${namespace}__${name}` : name;
}

function flatten(specs: DynamicToolSpec[]): Entry[] {
  return specs.flatMap((spec): Entry[] =>
    spec.type === "namespace"
      ? spec.tools.map((inner) => ({ namespace: spec.name, spec: inner }))
      : [{ namespace: null, spec }],
  );
}

export function checkDynamicTools(specs: DynamicToolSpec[]): void {
  const names = flatten(specs).map(({ namespace, spec }) => flatName(namespace, spec.name));
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) throw new UserError(`Two dynamic tools are named ${repeated}. Rename one.`);
  const long = names.find((name) => name.length > MAX_NAME_LENGTH);
  if (long)
    throw new UserError(`With its namespace, ${long} is longer than ${MAX_NAME_LENGTH} characters. Shorten it.`);
}

function dynamicTool(namespace: string | null, spec: FunctionSpec, turn: ActiveTurn): Tool {
  return defineTool({
    name: flatName(namespace, spec.name),
    description: spec.description,
    parameters: spec.inputSchema,
    deferred: spec.deferLoading ?? false,
    input: JsonObject,
    readOnly: false,
    prepare(input, { callId, signal }) {
      const call = { namespace, tool: spec.name, arguments: input };
      const item = { ...dynamicCallItem(callId, spec.name, input), namespace };
      return {
        access: { kind: "opaque" },
        item,
        async run() {
          const startedAt = Date.now();
          const answer = await turn.request("item/tool/call", { ...turn.ref, callId, ...call }, signal);
          if (!answer)
            throw new ToolError(signal.aborted ? "aborted by the user." : "The client gave no result for this call.");
          const { contentItems, success } = answer;
          const text = contentItems.flatMap((part) => (part.type === "inputText" ? [part.text] : [])).join("\n");
          return {
            text: success ? text : `The call failed. ${text}`,
            images: contentItems.flatMap((part) => (part.type === "inputImage" ? [part.imageUrl] : [])),
            item: { ...item, ...answer, status: success ? "completed" : "failed", durationMs: Date.now() - startedAt },
          };
        },
      };
    },
  });
}

export function dynamicTools(specs: DynamicToolSpec[], turn: ActiveTurn): Tool[] {
  return flatten(specs).map(({ namespace, spec }) => dynamicTool(namespace, spec, turn));
}

export function requestUserInputTool(turn: ActiveTurn): Tool {
  return defineTool({
    name: "request_user_input",
    description: "Ask the user up to three questions that the code cannot answer, and wait for the answers.",
    input: Questions,
    readOnly: false,
    prepare: (input, { callId }) => ({
      access: { kind: "none" },
      async run() {
        const questions = input.questions.map((each) => ({
          ...each,
          options: each.options ?? null,
          isOther: true,
          isSecret: false,
        }));
        const answer = await turn.request("item/tool/requestUserInput", {
          ...turn.ref,
          itemId: callId,
          questions,
          isBlocking: true,
        });
        return {
          text: answer ? JSON.stringify(answer) : "No answer came. Make a sensible choice, and say what you assumed.",
        };
      },
    }),
  });
}
