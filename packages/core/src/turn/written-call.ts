// Recognises a tool call that a model wrote into its message, where the server did not parse it.
import { isRecord, parseJson } from "@codex/protocol";

/** The marks of the Hermes, Qwen, Claude, Llama, Mistral, DeepSeek, Kimi, Gemma and Harmony formats. */
const CALL_MARK =
  /<(\w+:)?(tool_calls?|function_calls?|tool_use)>\s*([<{[]|[\w.-]+\s*[<{(\n]|$)|<function=[\w.-]+>|<(\w+:)?invoke name=|\[TOOL_CALLS\]\s*[\w[]|<[|｜](tool[_▁]calls?|python_tag|DSML)|\bto=functions\.\w/;
const CODE = /^ *```[^]*?^ *```|`[^`\n]+`/gm;
const PATCH = /^\*\*\* Begin Patch\r?\n\*\*\* (Add|Update|Delete) File: /m;
/** JSON between tags of the model's own choosing, such as `<tools>`. */
const TAGGED_JSON = /^<[\w-]+[^>\n]{0,200}>\s*([[{][^<]*)<\//gm;
const LAST_BLOCK = /^```(\w*)\r?\n((?:(?!^```)[^])*)^```$(?![^])/m;

type IsTool = (name: string) => boolean;

function isJsonCall(text: string, isTool: IsTool): boolean {
  const parsed = parseJson(text);
  const [first] = [isRecord(parsed) ? (parsed.tool_calls ?? parsed) : parsed].flat();
  const call = isRecord(first) && isRecord(first.function) ? first.function : first;
  if (!isRecord(call) || "description" in call) return false;
  const name = call.name ?? call.tool ?? call.tool_name;
  return (
    typeof name === "string" && isTool(name) && ["arguments", "parameters", "args", "input"].some((key) => key in call)
  );
}

/** JSON or `some_tool(…)` that makes up the last lines of `text`. */
function endsInCall(text: string, isTool: IsTool): boolean {
  const lastLine = text.slice(text.lastIndexOf("\n") + 1);
  const name = /^\[?([a-z]+_\w+)\((\{|\w+=).*\)\]?$/.exec(lastLine)?.[1];
  const json = text.slice(Math.max(text.search(/^[[{]/m), 0));
  return (name !== undefined && isTool(name)) || isJsonCall(json, isTool) || isJsonCall(lastLine, isTool);
}

/** A call that is quoted as code, with more words after it, is an example for the user. */
export function hasWrittenCall(answer: string, isTool: IsTool): boolean {
  const text = answer.trim();
  const block = text.endsWith("```") ? LAST_BLOCK.exec(text) : null;
  const code = block?.[2]?.trim() ?? "";
  if (block?.[1] === "tool_code") return true;
  const prose = block?.index === 0 ? code : text.replaceAll(CODE, "code");
  const element = /^<(\w+_\w+)>\s*<\w+>/m.exec(prose)?.[1];
  return (
    CALL_MARK.test(prose) ||
    PATCH.test(prose) ||
    [...prose.matchAll(TAGGED_JSON)].some(([, json = ""]) => isJsonCall(json, isTool)) ||
    (element !== undefined && isTool(element)) ||
    endsInCall(block ? code : text, isTool)
  );
}
