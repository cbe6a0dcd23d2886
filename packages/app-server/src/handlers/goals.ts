import { asThreadGoal } from "@codex/agents";
import { type Goal, type ThreadGoal, UserError } from "@codex/protocol";
import type { Handlers } from "../handler.ts";
import { threadToRun } from "./agents.ts";

const STATUSES: Record<ThreadGoal["status"], Goal["status"]> = {
  active: "active",
  paused: "paused",
  usageLimited: "paused",
  blocked: "failed",
  budgetLimited: "failed",
  complete: "completed",
};

export const goalHandlers = {
  async "goal/start"(params, call) {
    const { goals } = call.capabilities;
    const thread = await threadToRun(params, call);
    const earlier = goals.unfinished(thread.id);
    if (earlier && params.replacesId !== undefined && params.replacesId !== earlier.id)
      throw new UserError(`Goal ${earlier.id} was set meanwhile, and is ${earlier.status}. Cancel that goal first.`);
    return goals.start(goals.create(thread, params).id, params.limits);
  },

  async "goal/resume"({ id, limits, sandboxPolicy }, call) {
    const { goals } = call.capabilities;
    const { threadId, status } = goals.store.get(id);
    if (status === "active" && goals.isRunning(threadId)) throw new UserError(`Goal ${id} is running already.`);
    await threadToRun({ threadId, sandboxPolicy }, call);
    return goals.start(id, limits);
  },

  "goal/list": ({ threadId }, { capabilities }) => ({
    data: capabilities.goals.store.list(threadId?.toLowerCase() ?? null),
  }),
  "goal/read": ({ id }, { capabilities }) => ({ goal: capabilities.goals.store.get(id) }),
  "goal/pause": ({ id }, { capabilities }) => ({ goal: capabilities.goals.stop(id, "paused") }),
  "goal/cancel": ({ id }, { capabilities }) => ({ goal: capabilities.goals.stop(id, "cancelled") }),

  async "thread/goal/set"({ threadId, objective, status, tokenBudget }, { threads, capabilities: { goals } }) {
    const current = goals.current(threadId);
    const isNew = objective != null && objective !== current?.goal;
    const target = isNew ? goals.create(threads.get(threadId), { goal: objective, verify: [] }) : current;
    if (!target) throw new UserError("The thread has no goal. Give an objective.");
    if (status === "complete" && target.verify.length > 0 && target.status !== "completed")
      throw new UserError("This goal is complete only when its commands pass.");
    const goal = goals.update(target.id, (old) => ({
      status: status ? STATUSES[status] : old.status,
      tokenBudget: tokenBudget === undefined ? old.tokenBudget : tokenBudget,
    }));
    if (goal.status === "active" && threads.find(threadId) && (isNew || !goals.isRunning(goal.threadId)))
      await goals.start(goal.id);
    return { goal: asThreadGoal(goal) as ThreadGoal };
  },

  async "thread/goal/get"({ threadId }, { threads, capabilities }) {
    await threads.read(threadId, false);
    const goal = capabilities.goals.current(threadId);
    return { goal: goal && asThreadGoal(goal) };
  },

  async "thread/goal/clear"({ threadId }, { threads, capabilities: { goals } }) {
    await threads.read(threadId, false);
    const goal = goals.current(threadId);
    if (goal) goals.update(goal.id, () => ({ status: "cancelled" }));
    return { cleared: goal !== null };
  },
} satisfies Partial<Handlers>;
