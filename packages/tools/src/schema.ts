// A tool's input schema, on the way to the model and back.
import { describeIssues, errorMessage, isRecord, type LazySchema, type ToolCall, type ToolSpec } from "@codex/protocol";
import * as z from "zod";
import { fitSchema, parseNestedJson, withoutWrapper } from "./arguments/fit-schema.ts";
import { translateParameters } from "./arguments/foreign-parameters.ts";
import { type Tool, ToolError } from "./tool.ts";

const MAX_ADVISED = 6;
/** Arguments this long that lack their end most likely ran into the limit of a reply. */
const LONG_ARGUMENTS = 2000;

/** As the metadata of an optional parameter, this has it taken but not offered. It serves other agents' calls. */
export const UNLISTED = { unlisted: true };

/** By schema, since each thread has its own command tools but they all share one schema. */
const parametersOf = new WeakMap<LazySchema, ToolSpec["parameters"]>();

export function toolSpec({ name, description, input, grammar, parameters: given }: Tool): ToolSpec {
  // Providers refuse an object schema that has no `properties`.
  if (given) return { name, description, parameters: { type: "object", properties: {}, ...given } };
  const parameters = parametersOf.get(input) ?? compactJsonSchema(input());
  parametersOf.set(input, parameters);
  return { name, description, parameters, ...(grammar === undefined ? {} : { grammar }) };
}

function compactJsonSchema(schema: z.ZodType): ToolSpec["parameters"] {
  const { $schema: _dialect, ...parameters } = z.toJSONSchema(schema, {
    io: "input",
    override: ({ jsonSchema }) => {
      // Zod states the limits of a safe integer, which cost tokens and tell a model nothing.
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  const { properties = {} } = parameters;
  for (const [name, each] of Object.entries(properties)) if (isRecord(each) && each.unlisted) delete properties[name];
  return parameters;
}

/** The call's input, checked against the tool's schema. Throws a `ToolError` that says what the tool takes. */
export function parseArguments(tool: Tool, call: ToolCall): unknown {
  const value = call.type === "custom_tool_call" ? plainInput(tool, call.input) : parseJson(tool, call.arguments);
  // A tool that is defined elsewhere takes any object here, so only its JSON Schema shows what is amiss.
  const asSent = tool.parameters ? null : tool.input().safeParse(value);
  if (asSent?.success) return asSent.data;
  const { parameters } = toolSpec(tool);
  const inner = withoutWrapper(value, parameters);
  const own = tool.parameters ? inner : translateParameters(tool.name, withoutNulls(inner));
  const lenient = tool.input().safeParse(fitSchema(own, parameters), {
    error: ({ code, input }) => (code === "invalid_type" && input === undefined ? "missing" : undefined),
  });
  if (lenient.success) return lenient.data;
  throw new ToolError(`Wrong arguments for ${tool.name}: ${describeIssues(lenient.error)}. ${advice(tool)}`);
}

/** The text of a call that is not JSON by its kind, though a model may send JSON there all the same. */
function plainInput(tool: Tool, input: string): unknown {
  const parsed = tool.grammar === undefined ? parseNestedJson(input) : undefined;
  if (isRecord(parsed)) return parsed;
  return tool.name === "exec_command" ? { cmd: input } : { input };
}

function parseJson(tool: Tool, text: string): unknown {
  if (text.trim() === "") return {};
  try {
    const value: unknown = JSON.parse(text) ?? {};
    if (typeof value !== "string") return value;
    return parseNestedJson(value) ?? (tool.grammar === undefined ? value : { input: value });
  } catch (error) {
    if (tool.grammar !== undefined && !text.trimStart().startsWith("{")) return { input: text };
    if (text.length > LONG_ARGUMENTS && /^(Unterminated string|Unexpected end)/.test(errorMessage(error))) {
      throw new ToolError(
        `The arguments for ${tool.name} were cut off, so nothing ran. They are probably too long for one reply: do it in several smaller calls.`,
      );
    }
    throw new ToolError(`The arguments for ${tool.name} are not valid JSON (${errorMessage(error)}). ${advice(tool)}`);
  }
}

function withoutNulls(value: unknown): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null));
}

function advice(tool: Tool): string {
  const { properties, required } = toolSpec(tool).parameters;
  const isRequired = (name: string): boolean => Array.isArray(required) && required.includes(name);
  const all = Object.keys(properties ?? {});
  // A weak model that is shown a long list of parameters fills in all of them.
  const named = all.length > MAX_ADVISED && all.some(isRequired) ? all.filter(isRequired) : all;
  const names = named.map((name) => (isRequired(name) ? `${name} (required)` : name));
  const rest = named.length < all.length ? " Its schema has the optional ones." : "";
  return `Call it again with one JSON object of: ${names.join(", ") || "no parameters"}.${rest}`;
}
