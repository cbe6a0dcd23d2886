import * as z from "zod";
import { type Infer, lazy } from "./lazy.ts";

export const AgentState = lazy(() =>
  z.object({
    status: z.enum(["pendingInit", "running", "interrupted", "completed", "errored", "shutdown", "notFound"]),
    message: z.string().nullable(),
  }),
);
export type AgentState = Infer<typeof AgentState>;

/** The item of a call by which one agent starts, addresses or waits for others. */
export const AgentCall = lazy(() =>
  z.object({
    type: z.literal("collabAgentToolCall"),
    id: z.string(),
    tool: z.enum([
      "spawnAgent",
      "sendInput",
      "resumeAgent",
      "wait",
      "closeAgent",
      "sendMessage",
      "followupTask",
      "interruptAgent",
      "listAgents",
    ]),
    status: z.enum(["inProgress", "completed", "failed", "interrupted"]),
    senderThreadId: z.string(),
    receiverThreadIds: z.array(z.string()),
    prompt: z.string().nullable(),
    model: z.string().nullable(),
    reasoningEffort: z.string().nullable(),
    agentsStates: z.record(z.string(), AgentState()),
    agentNames: z.record(z.string(), z.string()).optional().describe("Extension. By the id of their threads."),
  }),
);
export type AgentCall = Infer<typeof AgentCall>;

/** Where a sub-agent's thread stands in its tree. */
export const Parentage = lazy(() =>
  z.object({ threadId: z.string(), depth: z.number(), name: z.string(), role: z.string().nullable() }),
);
export type Parentage = Infer<typeof Parentage>;

export const TeamTask = lazy(() =>
  z.object({
    title: z.string(),
    description: z.string(),
    dependencies: z.array(z.string()).describe("Titles."),
    status: z.enum(["pending", "working", "reviewing", "merging", "done", "failed", "blocked", "cancelled", "undone"]),
    round: z.number(),
    result: z.string().nullable().describe("The worker's report, or why the task did not get done."),
    threadId: z.string().nullable().describe("The worker's."),
    turnId: z.string().optional().describe("The turn that merged its work."),
  }),
);
export type TeamTask = Infer<typeof TeamTask>;

export function isUnderWay({ status }: TeamTask): boolean {
  return status === "pending" || status === "working" || status === "reviewing" || status === "merging";
}

export function canBeRetried({ status }: TeamTask): boolean {
  return status === "failed" || status === "cancelled" || status === "undone";
}

export const Team = lazy(() =>
  z.object({
    goal: z.string(),
    isRunning: z.boolean(),
    tasks: z.array(TeamTask()),
    error: z.string().nullable().describe("Why it could not plan, start or go on. A task has its own failure."),
  }),
);
export type Team = Infer<typeof Team>;

/** Whether a team has ended with something left to try again. */
export function isUnfinished({ isRunning, tasks, error }: Team): boolean {
  return !isRunning && (tasks.length > 0 ? tasks.some(({ status }) => status !== "done") : error !== null);
}

export const GoalRound = lazy(() =>
  z.object({
    endedAtMs: z.number(),
    report: z.string().describe("What the model said it had done, and what was left."),
    checks: z.array(z.object({ command: z.string(), exitCode: z.number().nullable(), output: z.string() })),
  }),
);
export type GoalRound = Infer<typeof GoalRound>;

export const Goal = lazy(() =>
  z.object({
    id: z.number(),
    threadId: z.string(),
    cwd: z.string(),
    goal: z.string(),
    status: z.enum(["active", "paused", "completed", "failed", "cancelled"]),
    verify: z.array(z.string()),
    maxRounds: z.number(),
    rounds: z.array(GoalRound()),
    tokenBudget: z.number().nullable(),
    tokensUsed: z.number(),
    timeUsedMs: z.number(),
    createdAtMs: z.number(),
    updatedAtMs: z.number(),
  }),
);
export type Goal = Infer<typeof Goal>;

export const Trajectory = lazy(() => {
  const time = z.string().nullable();
  const outcome = z.enum(["completed", "interrupted", "failed"]);
  const step = z.object({
    index: z.number(),
    action: z.string(),
    input: z.unknown(),
    observation: z.string().nullable(),
    started_at: time,
    duration_ms: z.number().nullable(),
  });
  return z.object({
    meta: z.object({ thread_id: z.string(), turn_id: z.string(), started_at: time, completed_at: time, outcome }),
    steps: z.array(step),
  });
});
export type Trajectory = Infer<typeof Trajectory>;
