// Runs a team's planner, and takes each task through its worker, its review and its merge.
import { mkdirSync } from "node:fs";
import { join, relative } from "node:path";
import { findProject } from "@codex/config";
import type { CodexThread } from "@codex/core";
import { realPath } from "@codex/host";
import { lazy, type TeamTask, UserError } from "@codex/protocol";
import { canEdit } from "@codex/sandboxing";
import * as z from "zod";
import { askAndRead, readJson } from "../json-answer.ts";
import { specOf, withSkills } from "../roles.ts";
import { ask, type AgentSpawner } from "../agent-spawner.ts";
import { changeFiles } from "../turn-work.ts";
import { readPlan } from "./plan.ts";
import { conflictPrompt, reviewerPrompt, ROLE_PROMPTS, workerPrompt } from "./prompts.ts";
import type { TeamWorktrees, Worktree } from "./team-worktrees.ts";

const DEFAULT_MAX_ROUNDS = 3;
const DEFAULT_MAX_STEPS = 200;

const Review = lazy(() =>
  z.object({
    approved: z.boolean(),
    findings: z.array(z.object({ severity: z.string().catch("medium"), message: z.string() })).catch([]),
  }),
);

type Ask = (text: string) => Promise<string>;

interface AgentOptions {
  role: keyof typeof ROLE_PROMPTS;
  name: string;
  cwd?: string;
  signal: AbortSignal;
}

export interface Job {
  task: TeamTask;
  dependencies: TeamTask[];
  teamWorktrees: TeamWorktrees;
  signal: AbortSignal;
  changed: () => void;
}

export class TaskRunner {
  readonly #spawner: AgentSpawner;
  readonly #leader: CodexThread;

  constructor(spawner: AgentSpawner, leader: CodexThread) {
    this.#spawner = spawner;
    this.#leader = leader;
  }

  plan(goal: string, signal: AbortSignal): Promise<TeamTask[] | string> {
    return this.#with({ role: "planner", name: "planner", signal }, (planner) =>
      askAndRead(planner, goal, readPlan, "The plan"),
    );
  }

  /** Returns the worker's report once its work is in the user's files. */
  async runTask(job: Job): Promise<string> {
    const { task, teamWorktrees, signal } = job;
    const worktree = await teamWorktrees.addWorktree(task.title);
    try {
      const { cwd: leadersFolder } = this.#leader.settings;
      const cwd = join(worktree.path, relative(findProject(leadersFolder).root, realPath(leadersFolder)));
      mkdirSync(cwd, { recursive: true });
      return await this.#with({ role: "worker", name: task.title, cwd, signal }, (worker, thread) => {
        task.threadId = thread.id;
        worktree.edited = thread.history.seenFiles.editedPaths;
        return this.#rounds(job, worktree, cwd, worker);
      });
    } catch (error) {
      const outcome = await teamWorktrees.saveUnmerged(worktree);
      if (outcome) this.#leader.channel.warn(`The work on "${task.title}" was not merged. ${outcome}`);
      throw error;
    } finally {
      teamWorktrees.removeWorktree(worktree);
    }
  }

  async #rounds(job: Job, worktree: Worktree, cwd: string, worker: Ask): Promise<string> {
    const { task, teamWorktrees, signal } = job;
    const enter = (status: TeamTask["status"]): void => {
      signal.throwIfAborted();
      task.status = status;
      job.changed();
    };
    let order = workerPrompt(task, job.dependencies);
    const maxRounds = this.#leader.setup.loaded.config.team?.max_rounds ?? DEFAULT_MAX_ROUNDS;
    while (task.round < maxRounds) {
      task.round++;
      enter("working");
      const report = await worker(order);
      enter("reviewing");
      const question = reviewerPrompt(task, report, await teamWorktrees.diff(worktree));
      const { approved, findings } = await this.#with(
        { role: "reviewer", name: `review of ${task.title}`, cwd, signal },
        (reviewer) => askAndRead(reviewer, question, (answer) => readJson(answer, Review()), "The review"),
      );
      order = [
        "The reviewer did not accept the work.",
        ...findings.map(({ severity, message }) => `- ${severity}: ${message}`),
      ].join("\n");
      if (!approved) continue;
      enter("merging");
      const conflicts = await teamWorktrees.merge(worktree, (paths, write) => this.#writing(paths, write));
      if (conflicts.length === 0) return report;
      order = conflictPrompt(conflicts);
    }
    throw new UserError(`It was not done in ${maxRounds} rounds. The worker's last instruction was: ${order}`);
  }

  /** A merge has no more rights than an edit of the leader's. */
  async #writing(paths: string[], write: () => Promise<unknown>): Promise<void> {
    const { confinement, isHidden } = this.#leader.guard();
    const barred = paths.filter((path) => isHidden(path) || (confinement && !canEdit(confinement, path)));
    if (barred.length > 0)
      throw new UserError(`The work was not merged, since the sandbox does not allow writing ${barred.join(", ")}.`);
    await changeFiles(this.#leader, { kind: "write", paths }, write);
  }

  async #with<Result>(
    { role: roleName, name, cwd, signal }: AgentOptions,
    work: (ask: Ask, thread: CodexThread) => Promise<Result>,
  ): Promise<Result> {
    const role = await this.#spawner.role(this.#leader, roleName);
    const instructions = [ROLE_PROMPTS[roleName], role.prompt ?? ""].join("\n\n").trim();
    const limits = { maxSteps: this.#leader.setup.loaded.config.team?.max_steps ?? DEFAULT_MAX_STEPS };
    return this.#spawner.withAgent(this.#leader, { ...specOf(role), name, cwd, instructions }, (child) =>
      work(
        (text) => ask(child, child.history.items.length === 0 ? withSkills(text, role) : text, signal, limits),
        child,
      ),
    );
  }
}
