// Small models get stuck: on one call, on a few in turn, or on one phrase.
import { type HistoryItem, isToolCall } from "@codex/protocol";

export interface Call {
  name: string;
  arguments: string;
}

const MIN_LOOP_CHARACTERS = 300;
const MIN_LOOP_REPEATS = 4;
const MAX_LOOP_PERIOD = 400;

/** The calls made since the user last spoke. */
export function callsThisTurn(input: readonly HistoryItem[]): Call[] {
  const start = input.findLastIndex((item) => item.type === "message" && item.role === "user");
  return input
    .slice(start + 1)
    .filter(isToolCall)
    .map((call) =>
      call.type === "function_call" ? call : { ...call, arguments: JSON.stringify({ input: call.input }) },
    );
}

function identify(call: Call): string {
  // White space between JSON's tokens makes no difference; within strings it does.
  const compact = call.arguments.replaceAll(/("(?:[^"\\]|\\.)*")|\s+/g, "$1");
  return `${call.name} ${compact}`;
}

/**
 * Whether `call` was made before, with nothing new tried since. Running the tests again after a new edit is no
 * repeat; going round the same calls is.
 */
export function isRepeatedCall(earlier: readonly Call[], call: Call): boolean {
  const history = earlier.map(identify);
  const last = history.lastIndexOf(identify(call));
  if (last < 0) return false;
  const known = new Set(history.slice(0, last));
  return history.slice(last + 1).every((later) => known.has(later));
}

/** Whether `text` ends in a long run of one phrase, over and over. */
export function endsInLoop(text: string): boolean {
  for (let period = 1; period <= MAX_LOOP_PERIOD; period++) {
    const length = Math.max(MIN_LOOP_CHARACTERS, period * MIN_LOOP_REPEATS);
    if (length > text.length) return false;
    if (text.endsWith(text.slice(-length, -period))) return true;
  }
  return false;
}
