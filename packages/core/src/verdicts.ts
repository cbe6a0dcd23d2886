// Combines the verdicts of all extensions on one message or call.
import type { Verdict } from "@codex/extension";
import { textMessage } from "@codex/protocol";
import type { History } from "./history.ts";

/** The first refusal counts. */
export function firstRefusal(verdicts: Verdict[]): string | undefined {
  return verdicts.find(({ refusal }) => refusal !== undefined)?.refusal;
}

/** Gives the model what the extensions want it to know, before its next request. */
export function addVerdictContext(verdicts: Verdict[], history: History): void {
  for (const { context } of verdicts) {
    if (context) history.addBetweenSteps(textMessage("developer", context));
  }
}
