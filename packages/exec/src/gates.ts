// The conditions under which a turn that completed still fails the run.
import type { Refusal } from "@codex/protocol";
import type { ExecOptions } from "./options.ts";
import { refusalsText } from "./refusals.ts";
import type { ReviewReport } from "./review/report.ts";

/** Differs from 1, so that a build can tell a verdict from a run that broke. */
const GATE_FAILED = 3;

interface Outcome {
  cwd: string;
  refusals: Refusal[];
  review: ReviewReport | null;
}

/** Tells the user what they should not miss, and returns the exit status. */
export function applyGates(
  { cwd, refusals, review }: Outcome,
  { failOn, failOnRefusal }: ExecOptions,
  say: (line: string) => void,
): number {
  const failures: string[] = [];
  if (refusals.length > 0 && failOnRefusal) failures.push(refusalsText(refusals, cwd));
  // A reviewer is meant to change nothing, and no flag widens its sandbox.
  else if (refusals.length > 0 && !review)
    say(`warning: ${refusalsText(refusals, cwd)} With --fail-on-refusal, such a run fails.`);
  const count = review?.findings.filter(({ priority }) => priority <= (failOn ?? -1)).length ?? 0;
  if (count > 0) failures.push(`${count} ${count === 1 ? "finding is" : "findings are"} P${failOn} or more urgent.`);
  for (const failure of failures) say(`error: ${failure}`);
  return failures.length > 0 ? GATE_FAILED : 0;
}
