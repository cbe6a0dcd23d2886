import { createHash } from "node:crypto";
import { type HistoryItem, isToolCall, isToolOutput, textOf, type ToolCall } from "@codex/protocol";

/** A cycle of more steps than this is not noticed. */
const REMEMBERED_STEPS = 12;
/** So many steps that sleep and look again count as one, since what they wait for may be slow. */
const SLEEPS_PER_REPEAT = 5;
/** Times, ids, addresses and the names of saved logs, which differ between two runs with the same outcome. */
const NOISE =
  /\b\d+(\.\d+)? ?(ms|s|secs?|seconds)\b|\b\d\d:\d\d:\d\d([.,]\d+)?|(Chunk ID:|session ID|pid[ :=]|duration_ms:?|"wall_time_seconds":|\(node:) ?[\w.]+|\b0x[\da-f]{8,}|\/[\w-]{1,80}\.log\b/gi;
const STILL_RUNNING = /running with (session|cell) ID|still running|"session_id"|"timed_out": ?true/i;

function inputOf(call: ToolCall): string {
  return call.type === "function_call" ? call.arguments : call.input;
}

/** The tool may be named in the input, as `call_tool` and scripts do. */
function isPoll(call: ToolCall): boolean {
  return /write_stdin|wait/.test(call.name) || /\b(write_stdin|wait_agent)\b/.test(inputOf(call));
}

/** Counts the steps in a row whose calls and results have all been seen shortly before. */
export class RepeatCounter {
  #recent: string[] = [];
  #repeats = 0;
  #sleeps = 0;

  get count(): number {
    return this.#repeats + Math.floor(this.#sleeps / SLEEPS_PER_REPEAT);
  }

  /** Takes what one step added to the history. */
  add(items: readonly HistoryItem[]): void {
    const calls = items.filter(isToolCall);
    const outputs = items.filter(isToolOutput).map(({ output }) => output);
    if (calls.length === 0) return;
    if (calls.some(isPoll) && outputs.some((output) => STILL_RUNNING.test(textOf(output)))) return;
    const results = outputs.map((output) => (typeof output === "string" ? output.replaceAll(NOISE, "") : output));
    const step = JSON.stringify([calls.map((call) => [call.name, inputOf(call)]), results]);
    const key = createHash("sha256").update(step).digest("base64");
    if (!this.#recent.includes(key)) this.#repeats = this.#sleeps = 0;
    else if (calls.some((call) => /\bsleep [1-9]/.test(inputOf(call)))) this.#sleeps++;
    else this.#repeats++;
    this.#recent = [...this.#recent.slice(1 - REMEMBERED_STEPS), key];
  }
}
