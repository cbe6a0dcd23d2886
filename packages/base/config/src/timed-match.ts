import { type Context, createContext, runInContext } from "node:vm";
import { isRecord, lazy, UserError } from "@codex/protocol";

const LIMIT_MS = 250;
/** The second try is for a process that was suspended or starved during the first. */
const TRIES = 2;
/** Without a repetition, a pattern has too few ways to match for backtracking to matter. */
const REPEATS = /[*+{]|(?<!\()\?/;

const context = lazy((): Context => createContext());

/** Tests a regular expression that a user wrote. Throws a `UserError` if it backtracks for too long. */
export function matchesInTime(pattern: RegExp, text: string): boolean {
  if (!REPEATS.test(pattern.source)) return pattern.test(text);
  Object.assign(context(), { pattern, text });
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      // A script's timeout is the only way to interrupt a regular expression.
      return runInContext("pattern.test(text)", context(), { timeout: LIMIT_MS }) === true;
    } catch (error) {
      // It is an `Error` of the other context.
      if (!isRecord(error) || error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    }
  }
  throw new UserError(`The pattern ${String(pattern)} takes too long to match. Write it with fewer repetitions.`);
}
