// What the answers of all extensions to one message or call add up to.
import type { Verdict } from "@codex/extension";
import { textMessage } from "@codex/protocol";
import type { History } from "./history.ts";

/** The first refusal counts. */
export function refusalAmong(verdicts: Verdict[]): string | undefined {
  return verdicts.find(({ refusal }) => refusal !== undefined)?.refusal;
}

/** Gives the model what the extensions want it to know, before its next request. */
export function passContextOn(verdicts: Verdict[], history: History): void {
  for (const { context } of verdicts) {
    if (context) history.addBetweenSteps(textMessage("developer", context));
  }
}
