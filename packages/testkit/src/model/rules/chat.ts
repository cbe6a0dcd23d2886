import { isJson, type Json, objectsIn, fieldOf } from "../json.ts";
import { hasKey, repeated, type Rule, schemaFault, type Sent, SOURCES, wholeCharacters } from "./rule.ts";

const messagesOf = ({ body }: Sent): Json[] => objectsIn(body.messages);
const callsOf = (sent: Sent): Json[] => messagesOf(sent).flatMap((message) => objectsIn(message.tool_calls));
const rolesOf = (sent: Sent): string =>
  messagesOf(sent)
    .map(({ role }) => String(role)[0])
    .join("");

function pairingFault(sent: Sent): string | false {
  let open: unknown[] = [];
  for (const message of [...messagesOf(sent), {}]) {
    if (message.role === "tool" && !open.includes(message.tool_call_id))
      return "A tool message must answer a preceding call.";
    if (message.role !== "tool" && open.length > 0)
      return "A message with calls must be followed by a tool message for each.";
    open =
      message.role === "tool"
        ? open.filter((id) => id !== message.tool_call_id)
        : objectsIn(message.tool_calls).map(({ id }) => id);
  }
  return false;
}

export const chatRules: Rule[] = [
  wholeCharacters,
  { source: SOURCES.openaiTools, check: pairingFault },
  {
    source: SOURCES.openaiTools,
    check(sent) {
      const tools = objectsIn(sent.body.tools).map((tool) => tool.function);
      const functions = objectsIn([...tools, ...callsOf(sent).map((call) => call.function)]);
      if (functions.some(({ name }) => !/^[\w-]{1,64}$/.test(String(name))))
        return "Invalid name: it does not match '^[a-zA-Z0-9_-]+$'.";
      const ids = callsOf(sent).map(({ id }) => String(id));
      if (repeated(ids)) return "Duplicate value for 'tool_call_id'.";
      if (ids.some((id) => id.length > 40) && !/kimi/i.test(sent.model))
        return "Invalid 'tool_calls[0].id': string too long.";
      return objectsIn(tools)
        .map((tool) => schemaFault(tool.parameters))
        .find(Boolean);
    },
  },
  {
    source: SOURCES.openaiSdk,
    check: (sent) =>
      messagesOf(sent).some(({ role, content, tool_calls }) => role === "assistant" && !content && !tool_calls) &&
      "An assistant message must have either content or tool_calls.",
  },
  {
    source: "github.com/olimorris/codecompanion.nvim/issues/2522",
    check(sent) {
      if (!sent.model.includes("gemini")) return false;
      // The real endpoint drops the others without a word.
      return (
        (rolesOf(sent).startsWith("ss") && "Only the last instruction is kept.") ||
        ("verbosity" in sent.body && "Unknown name: Cannot find field.")
      );
    },
  },
  {
    source: "github.com/microsoft/agent-framework/issues/6978",
    at: ["mistral"],
    check: (sent) =>
      callsOf(sent).some(({ id }) => !/^[a-zA-Z\d]{9}$/.test(String(id))) &&
      "Tool call id must be a-z, A-Z, 0-9, with a length of 9.",
  },
  {
    source: "The request validator of mistral-common",
    at: ["mistral"],
    check(sent) {
      if (rolesOf(sent).includes("tu")) return "Unexpected role 'user' after role 'tool'";
      return rolesOf(sent).endsWith("a") && "Expected last role User or Tool for serving but got assistant";
    },
  },
  {
    source: "api-docs.deepseek.com/guides/thinking_mode",
    at: ["deepseek", "moonshot"],
    check: (sent) =>
      messagesOf(sent).some((message) => message.tool_calls && !message.reasoning_content) &&
      "The reasoning_content in the thinking mode must be passed back to the API.",
  },
  {
    source: "The message types of groq-sdk and @cerebras/cerebras_cloud_sdk, which have no such field",
    at: ["groq", "cerebras", "mistral"],
    check: ({ body }) => hasKey(body.messages, "reasoning_content") && "property 'reasoning_content' is unsupported",
  },
  {
    source: "api-docs.deepseek.com/api/create-chat-completion",
    at: ["deepseek", "zai"],
    check: ({ body }) =>
      fieldOf(body, "response_format", "type") === "json_schema" && "This response_format type is unavailable now",
  },
  {
    source: SOURCES.pi,
    at: ["moonshot", "zai", "groq", "cerebras"],
    check({ body, model }) {
      const levels = /kimi|glm/.test(model) ? ["low", "high", "max"] : ["low", "medium", "high"];
      return (
        "reasoning_effort" in body &&
        !levels.includes(body.reasoning_effort as string) &&
        `Must be one of ${levels.join(", ")}`
      );
    },
  },
  {
    source: SOURCES.anthropicSdk,
    at: ["openrouter"],
    check: (sent) =>
      sent.model.includes("claude") &&
      messagesOf(sent).some(({ content }) => objectsIn(content).some((part) => isJson(part) && part.text === "")) &&
      "text content blocks must be non-empty",
  },
];
