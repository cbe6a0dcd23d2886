// The prompt that starts a goal's round, and the goal's status after the round.
import { type Goal, type GoalRound, type ThreadGoal, toSeconds } from "@codex/protocol";

function failures({ checks }: GoalRound): string[] {
  return checks
    .filter(({ exitCode }) => exitCode !== 0)
    .map(({ command, exitCode, output }) => `$ ${command}\nExit code ${exitCode}\n${output}`);
}

/** The prompt repeats all that is needed, since a compaction or a crash may come between two rounds. */
export function roundPrompt({ goal, verify, rounds, maxRounds }: Goal): string {
  const last = rounds.at(-1);
  const finish =
    verify.length > 0
      ? `It is reached when these commands pass, which are run after you answer. Make them pass by doing the work, not by weakening them:\n${verify.join("\n")}`
      : "Call update_goal once you have checked that it is reached, or if you cannot get further.";
  const past = last
    ? [`Round ${rounds.length + 1} of ${maxRounds}. After the last you said:\n${last.report}`, ...failures(last)]
    : [];
  return [`Goal: ${goal}`, finish, "End by saying what you did and what is left.", ...past].join("\n\n");
}

export function isOverBudget({ tokenBudget, tokensUsed }: Goal): boolean {
  return tokenBudget !== null && tokensUsed >= tokenBudget;
}

/** `goal.rounds` already includes `round`. */
export function statusAfter(goal: Goal, round: GoalRound): Goal["status"] {
  if (goal.status !== "active") return goal.status;
  if (goal.verify.length > 0 && failures(round).length === 0) return "completed";
  return goal.rounds.length >= goal.maxRounds || isOverBudget(goal) ? "failed" : "active";
}

/** Null for a cancelled one. */
export function asThreadGoal(goal: Goal): ThreadGoal | null {
  if (goal.status === "cancelled") return null;
  const failed = isOverBudget(goal) ? "budgetLimited" : "blocked";
  const { threadId, tokenBudget, tokensUsed } = goal;
  return {
    threadId,
    objective: goal.goal,
    status: ({ active: "active", paused: "paused", completed: "complete", failed } as const)[goal.status],
    tokenBudget,
    tokensUsed,
    timeUsedSeconds: toSeconds(goal.timeUsedMs),
    createdAt: toSeconds(goal.createdAtMs),
    updatedAt: toSeconds(goal.updatedAtMs),
  };
}
