import * as z from "zod";
import { Goal, Team, Trajectory } from "../agents.ts";
import { ThreadItem } from "../items.ts";
import { type Infer, lazy } from "../lazy.ts";
import { SandboxPolicy } from "../policy.ts";
import { Thread, Turn } from "../thread.ts";
import { TurnLimits } from "../usage.ts";
import { Empty, type MessageSpec, type MethodSpec, ThreadRef } from "./spec.ts";

const GoalStatus = lazy(() => z.enum(["active", "paused", "blocked", "usageLimited", "budgetLimited", "complete"]));

/** A goal as Codex CLI's clients know it. */
export const ThreadGoal = lazy(() =>
  ThreadRef().extend({
    objective: z.string(),
    status: GoalStatus(),
    tokenBudget: z.number().nullable(),
    tokensUsed: z.number(),
    timeUsedSeconds: z.number(),
    createdAt: z.number(),
    updatedAt: z.number(),
  }),
);
export type ThreadGoal = Infer<typeof ThreadGoal>;

const TaskRef = lazy(() => ThreadRef().extend({ title: z.string() }));
const GoalRef = lazy(() => z.object({ id: z.number().int() }));
const OneGoal = lazy(() => z.object({ goal: Goal() }));
const Running = lazy(() => z.object({ limits: TurnLimits().nullish(), sandboxPolicy: SandboxPolicy().nullish() }));

const Role = lazy(() =>
  z.object({
    name: z.string(),
    description: z.string(),
    model: z.string().nullable(),
    file: z.string().nullable(),
    isBuiltIn: z.boolean(),
  }),
);

export const agentMethods = {
  "thread/agents/list": {
    summary: "Lists the sub-agents below a thread, each after its parent.",
    extension: true,
    params: ThreadRef,
    result: lazy(() => z.object({ data: z.array(z.object({ depth: z.number(), thread: Thread() })) })),
  },
  "agent/roles/list": {
    summary: "Lists the roles that a sub-agent can have in a folder, and the role files that are broken.",
    extension: true,
    params: lazy(() => z.object({ cwd: z.string().nullish() })),
    result: lazy(() => z.object({ data: z.array(Role()), warnings: z.array(z.string()) })),
  },
  "agent/roles/write": {
    summary:
      "Sets the given keys of a role in the user's config, after checking its name and tools. Null removes a key.",
    extension: true,
    queue: "settings",
    params: lazy(() =>
      z.object({
        cwd: z.string(),
        name: z.string(),
        isNew: z.boolean().describe("Refuse a name that a role has already."),
        changes: z.record(z.string(), z.union([z.string(), z.array(z.string())]).nullable()),
      }),
    ),
    result: Empty,
  },
  "thread/trajectory/read": {
    summary: "Gives each turn of a stored thread as the calls that it made.",
    extension: true,
    params: ThreadRef,
    result: lazy(() => z.object({ data: z.array(Trajectory()) })),
  },
  "team/start": {
    summary: "Starts a turn in which a planner, workers and a reviewer pursue `goal`.",
    extension: true,
    params: lazy(() => ThreadRef().extend({ goal: z.string().trim().min(1), ...Running().shape })),
    result: lazy(() => z.object({ turn: Turn() })),
  },
  "team/read": {
    summary: "Gives the last team of a loaded thread.",
    extension: true,
    params: ThreadRef,
    result: lazy(() => z.object({ team: Team().nullable() })),
  },
  "team/task/cancel": {
    summary: "Stops a task that is waiting or under way.",
    extension: true,
    params: TaskRef,
    result: Empty,
  },
  "team/task/retry": {
    summary:
      "Tries a failed, cancelled or undone task again, with those that need it, in a new turn if the team has ended.",
    extension: true,
    params: lazy(() =>
      ThreadRef().extend({ title: z.string().nullish().describe("By default, all that is not done.") }),
    ),
    result: Empty,
  },
  "goal/start": {
    summary: "Starts a turn that goes on, round by round, until the `verify` commands pass.",
    extension: true,
    params: lazy(() =>
      ThreadRef().extend({
        goal: z.string().trim().min(1),
        verify: z.array(z.string().trim().min(1)).min(1),
        maxRounds: z.number().int().positive().nullish(),
        replacesId: z
          .number()
          .nullish()
          .describe("The unfinished goal that the user agreed to give up, or null. If given, any other is an error."),
        ...Running().shape,
      }),
    ),
    result: lazy(() => OneGoal().extend({ turn: Turn() })),
  },
  "goal/resume": {
    summary: "Goes on with a goal whose thread is loaded. A failed one gets as many rounds again.",
    extension: true,
    params: lazy(() => GoalRef().extend(Running().shape)),
    result: lazy(() => OneGoal().extend({ turn: Turn() })),
  },
  "goal/list": {
    summary: "Lists the goals of a thread, or all, newest first.",
    extension: true,
    params: lazy(() => z.object({ threadId: z.string().nullish() })),
    result: lazy(() => z.object({ data: z.array(Goal()) })),
  },
  "goal/read": { summary: "Gives a goal with its rounds.", extension: true, params: GoalRef, result: OneGoal },
  "goal/pause": {
    summary: "Stops work on a goal, in whichever process it runs.",
    extension: true,
    params: GoalRef,
    result: OneGoal,
  },
  "goal/cancel": { summary: "Gives a goal up.", extension: true, params: GoalRef, result: OneGoal },
  "thread/goal/set": {
    summary:
      "Sets or changes a thread's goal, and works on it while it is active. With no commands to verify it, the model says when it is complete.",
    params: lazy(() =>
      ThreadRef().extend({
        objective: z.string().trim().min(1).nullish(),
        status: GoalStatus().nullish(),
        tokenBudget: z.number().int().positive().nullish(),
      }),
    ),
    result: lazy(() => z.object({ goal: ThreadGoal() })),
  },
  "thread/goal/get": {
    summary: "Gives a thread's goal, or null.",
    params: ThreadRef,
    result: lazy(() => z.object({ goal: ThreadGoal().nullable() })),
  },
  "thread/goal/clear": {
    summary: "Cancels a thread's goal.",
    params: ThreadRef,
    result: lazy(() => z.object({ cleared: z.boolean() })),
  },
} satisfies Record<string, MethodSpec>;

export const agentNotifications = {
  "thread/agent/progress": {
    summary: "What one of a thread's sub-agents is doing. It goes to the parent's subscribers.",
    extension: true,
    params: lazy(() =>
      ThreadRef().extend({
        agentThreadId: z.string(),
        name: z.string(),
        isWorking: z.boolean().describe("False once its turn has ended."),
        step: ThreadItem().nullable().describe("The item that it has just begun."),
      }),
    ),
  },
  "team/updated": {
    summary: "A team's tasks, whole.",
    extension: true,
    params: lazy(() => ThreadRef().extend({ team: Team() })),
  },
  "goal/updated": {
    summary: "A goal began, ended a round, or changed its status.",
    extension: true,
    params: lazy(() => ThreadRef().extend(OneGoal().shape)),
  },
  "thread/goal/updated": {
    summary: "The same, in Codex CLI's shape.",
    params: lazy(() => ThreadRef().extend({ turnId: z.string().nullable(), goal: ThreadGoal() })),
  },
  "thread/goal/cleared": { summary: "A thread's goal was cancelled.", params: ThreadRef },
} satisfies Record<string, MessageSpec>;
