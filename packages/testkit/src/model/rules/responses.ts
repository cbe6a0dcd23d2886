import { type Json, objectsIn, fieldOf } from "../json.ts";
import { repeated, type Rule, schemaFault, type Sent, SOURCES, unknownField, wholeCharacters } from "./rule.ts";

const OPENAI = ["openai", "azure"];
const ITEM_FIELDS: Record<string, string[]> = {
  message: ["role", "content", "phase"],
  reasoning: ["summary", "content", "encrypted_content"],
  function_call: ["call_id", "name", "namespace", "arguments"],
};

const inputOf = ({ body }: Sent): Json[] => objectsIn(body.input);
const callsOf = (sent: Sent): Json[] =>
  inputOf(sent).filter(({ type }) => type === "function_call" || type === "custom_tool_call");

function toolsOf(sent: Sent): Json[] {
  const listed = [sent.body, ...inputOf(sent)].flatMap(({ tools }) => objectsIn(tools));
  return listed.flatMap((tool) => [tool, ...objectsIn(tool.tools)]);
}

export const responsesRules: Rule[] = [
  wholeCharacters,
  {
    source: SOURCES.openaiTools,
    check(sent) {
      const asked = new Set(callsOf(sent).map(({ type, call_id: id }) => `${String(type)}_output ${String(id)}`));
      const outputs = inputOf(sent).filter(({ type }) => String(type).endsWith("_call_output"));
      if (outputs.some(({ type, call_id: id }) => !asked.delete(`${String(type)} ${String(id)}`)))
        return "No tool call found for an output.";
      return asked.size > 0 && "No tool output found for a call.";
    },
  },
  {
    source: SOURCES.openaiTools,
    check(sent) {
      const named = [...callsOf(sent), ...toolsOf(sent).filter(({ name }) => name !== undefined)];
      if (named.some(({ name }) => !/^[\w-]{1,64}$/.test(String(name))))
        return "Invalid name: it does not match '^[a-zA-Z0-9_-]+$'.";
      const ids = callsOf(sent).map((call) => String(call.call_id));
      if (repeated(ids) ?? ids.some((id) => id === "" || id.length > 64))
        return "Invalid 'call_id': repeated, empty or too long.";
      return toolsOf(sent)
        .map((tool) => tool.type === "function" && schemaFault(tool.parameters))
        .find(Boolean);
    },
  },
  {
    source: SOURCES.openaiSdk,
    at: OPENAI,
    check(sent) {
      const field = inputOf(sent)
        .map((item) => unknownField(item, ["type", "id", ...(ITEM_FIELDS[String(item.type)] ?? Object.keys(item))]))
        .find(Boolean);
      return field && `Unknown parameter: 'input[].${field}'.`;
    },
  },
  {
    source: SOURCES.pi,
    at: OPENAI,
    check({ body, model }) {
      const level = fieldOf(body, "reasoning", "effort");
      const levels = ["low", "medium", "high", "xhigh", model.startsWith("gpt-6") ? "max" : "none"];
      return level !== undefined && !levels.includes(level as string) && `Supported values are: ${levels.join(", ")}.`;
    },
  },
  {
    source: "github.com/openai/codex/issues/37380",
    at: ["azure"],
    check: (sent) =>
      toolsOf(sent).some(({ type, description }) => type === "namespace" && !description) &&
      "A namespace needs a description.",
  },
];
