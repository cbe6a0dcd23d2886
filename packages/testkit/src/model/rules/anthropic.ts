import { createHash } from "node:crypto";
import { isJson, type Json, objectsIn, fieldOf } from "../json.ts";
import { hasKey, longestSide, repeated, type Rule, type Sent, SOURCES, valuesIn, wholeCharacters } from "./rule.ts";

const CLAUDE = ["anthropic", "bedrock", "vertex"];
const BINDS_THINKING = /claude-\w+-5-[5-9]/;

function messagesOf({ body }: Sent): { role: unknown; blocks: Json[] }[] {
  return objectsIn(body.messages).map(({ role, content }) => ({ role, blocks: objectsIn(content) }));
}

function blocksOf(sent: Sent, type: string): Json[] {
  return valuesIn(sent.body.messages).filter((each): each is Json => isJson(each) && each.type === type);
}

function hasBeta({ headers, body }: Sent, name: string): boolean {
  return JSON.stringify([headers["anthropic-beta"], body.anthropic_beta]).includes(name);
}

function toolsOf(sent: Sent): Json[] {
  return [
    ...objectsIn(sent.body.tools),
    ...objectsIn(blocksOf(sent, "tool_definition").map((each) => each.definition)),
  ];
}

/** What thinking that follows the first `count` messages is bound to. */
export function bindingOf({ system, tools, messages }: Json, count = Infinity): string {
  const earlier = objectsIn(messages).slice(0, count);
  const blocks = earlier.flatMap(({ content }) => objectsIn(content).filter(({ type }) => type !== "thinking"));
  const text = JSON.stringify([system, tools, blocks], (key, value: unknown) =>
    key === "cache_control" ? undefined : value,
  );
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

function orderFault(sent: Sent): string | false {
  const roles = messagesOf(sent).map(({ role }) => String(role)[0]);
  return (
    !/^us?(aus?)*$/.test(roles.join("")) &&
    `messages: roles must alternate, from user to user. They are ${roles.join("")}`
  );
}

function pairingFault(sent: Sent): string | undefined {
  const messages = messagesOf(sent);
  const faults = messages.map(({ blocks }, index) => {
    const calls =
      messages[index - 1]?.blocks.filter(({ type }) => type === "tool_use").map(({ id }) => String(id)) ?? [];
    const results = blocks.filter(({ type }) => type === "tool_result").map((block) => String(block.tool_use_id));
    const lead = blocks.slice(0, calls.length).every(({ type }) => type === "tool_result");
    return lead && calls.toSorted().join() === results.toSorted().join() ? undefined : index;
  });
  const index = faults.find((each) => each !== undefined);
  return index === undefined
    ? undefined
    : `messages.${index}: each tool_use needs one tool_result at the start of the next message`;
}

export const anthropicRules: Rule[] = [
  wholeCharacters,
  { source: SOURCES.anthropicSdk, check: orderFault },
  { source: SOURCES.anthropicTools, check: pairingFault },
  {
    source: SOURCES.anthropicTools,
    check(sent) {
      const calls = blocksOf(sent, "tool_use");
      if (repeated(calls.map(({ id }) => id))) return "tool_use ids must be unique";
      if (calls.some(({ id }) => !/^[\w-]{1,64}$/.test(String(id))))
        return "tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'";
      if (calls.some(({ input }) => !isJson(input))) return "tool_use.input: Input should be a valid dictionary";
      return (
        [...calls, ...toolsOf(sent)].some(({ name }) => !/^[\w-]{1,128}$/.test(String(name))) &&
        "name: String should match pattern"
      );
    },
  },
  {
    source: SOURCES.anthropicTools,
    check(sent) {
      const schemas = objectsIn(toolsOf(sent).map((tool) => tool.input_schema));
      if (repeated(objectsIn(sent.body.tools).map(({ name }) => name))) return "tools: Tool names must be unique.";
      if (schemas.some((schema) => schema.oneOf ?? schema.anyOf ?? schema.allOf))
        return "input_schema does not support oneOf, allOf, or anyOf at the top level";
      const names = schemas.flatMap(({ properties }) => Object.keys(properties ?? {}));
      return (
        names.some((name) => !/^[\w.-]{1,64}$/.test(name)) &&
        "Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'"
      );
    },
  },
  {
    source: SOURCES.anthropicSdk,
    check(sent) {
      if (blocksOf(sent, "text").some(({ text }) => String(text).trim() === ""))
        return "text content blocks must contain non-whitespace text";
      const lastBlocks = messagesOf(sent).map(({ blocks }) => blocks.at(-1));
      return (
        lastBlocks.some((block) => !block || block.type === "thinking") &&
        "a message cannot be empty or end with a thought"
      );
    },
  },
  {
    source: "platform.claude.com/docs/en/build-with-claude/prompt-caching",
    check: ({ body }) =>
      valuesIn(body).filter((each) => isJson(each) && each.cache_control).length > 4 &&
      "A maximum of 4 marked blocks may be provided.",
  },
  {
    source: "platform.claude.com/docs/en/build-with-claude/preserved-thinking",
    at: CLAUDE,
    check(sent) {
      const { body, model } = sent;
      const mayDrop = fieldOf(body, "thinking", "block_binding", "prefix_mismatch_behavior") === "drop_block";
      if (mayDrop && !hasBeta(sent, "thinking-binding-controls-2026-08-01"))
        return "thinking: Extra inputs are not permitted";
      const index = messagesOf(sent).findIndex(({ blocks }, count) =>
        blocks.some(
          ({ type, signature }) => type === "thinking" && !String(signature).endsWith(bindingOf(body, count)),
        ),
      );
      return (
        index >= 0 &&
        BINDS_THINKING.test(model) &&
        !mayDrop &&
        `messages.${index}: The block is bound to a different conversation.`
      );
    },
  },
  {
    source: SOURCES.anthropicSdk,
    check(sent) {
      const isUsed = blocksOf(sent, "tool_addition").length > 0;
      return (
        isUsed &&
        !(hasBeta(sent, "inline-tools-2026-09-15") && BINDS_THINKING.test(sent.model)) &&
        "Unknown block type in a message"
      );
    },
  },
  {
    source: SOURCES.pi,
    at: CLAUDE,
    check({ body, model }) {
      const level = fieldOf(body, "output_config", "effort");
      const levels = ["low", "medium", "high", "max", ...(/claude-\w+-4-6/.test(model) ? [] : ["xhigh"])];
      if (level !== undefined && !levels.includes(level as string))
        return `Input should be one of ${levels.join(", ")}`;
      return Number(body.max_tokens) > 128_000 && "The reply may have at most 128000 tokens";
    },
  },
  {
    source: "lib/transform-json-schema.ts in @anthropic-ai/sdk 1.25.0",
    check: ({ body }) =>
      hasKey(body.output_config, "minimum", "maximum", "oneOf") && "The schema has a keyword that is not supported",
  },
  {
    source: "platform.claude.com/docs/en/build-with-claude/vision",
    at: CLAUDE,
    check(sent) {
      const images = blocksOf(sent, "base64").map(({ data }) => String(data));
      const side = images.length > 20 ? 2000 : 8000;
      return (
        images.some((data) => data.length > 5 * 2 ** 20 || longestSide(data) > side) &&
        "A picture is over 5 MB, or has too many pixels"
      );
    },
  },
];
