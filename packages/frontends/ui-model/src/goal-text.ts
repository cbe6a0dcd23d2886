import { cutToLength, type Goal } from "@codex/protocol";

const NAMED_LENGTH = 80;

/** The goal that a new one would cancel. `goals` are a thread's, newest first. */
export function unfinishedGoal([newest]: Goal[]): Goal | null {
  return newest?.status === "active" || newest?.status === "paused" ? newest : null;
}

export function goalReplacementText({ goal, status }: Goal): string {
  const named = goal.length > NAMED_LENGTH ? `${cutToLength(goal, NAMED_LENGTH)}…` : goal;
  return `A new goal gives up the ${status} one for good: "${named.replaceAll(/\s+/g, " ")}".`;
}
