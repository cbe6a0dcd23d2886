// How calls and results are spelled in a prompt: JSON between tags, the form that Qwen and many others are trained on.

export const CALL_TAG = "<tool_call>";

/** A call up to where the tool's name goes. The space is left to the model, whose next token starts with it. */
export const CALL_START = `${CALL_TAG}\n{"name":`;

/** A call up to where its arguments go. */
export function callHead(name: string): string {
  return `${CALL_START} ${JSON.stringify(name)}, "arguments":`;
}

export function formatCall(name: string, jsonArguments: string): string {
  return `${callHead(name)} ${jsonArguments}}\n</tool_call>`;
}

export function formatResult(output: string): string {
  return `<tool_response>\n${output}\n</tool_response>`;
}
