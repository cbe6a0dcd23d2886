import { join } from "node:path";
import { findProject } from "@codex/config";
import type { ActiveTurn, CodexThread } from "@codex/core";
import type { Extension, Participant, ThreadPort } from "@codex/extension";
import { realPath } from "@codex/host";
import {
  isDiskFull,
  type PlanStep,
  type Team,
  type TeamTask,
  type Turn,
  type TurnLimits,
  UserError,
  writeFailure,
} from "@codex/protocol";
import type { AgentSpawner } from "../agent-spawner.ts";
import { startTeamTurn } from "../turn-work.ts";
import { saveAbandonedWork } from "./abandoned.ts";
import { TaskScheduler, reopen } from "./scheduler.ts";
import { TaskRunner } from "./task-runner.ts";
import { teamReport } from "./prompts.ts";
import { TeamWorktrees } from "./team-worktrees.ts";

const DEFAULT_MAX_WORKERS = 3;

interface Run {
  team: Team;
  /** Null unless tasks are being worked on. */
  scheduler: TaskScheduler | null;
}

/** As a plan, a team can be followed in any client. */
function planStep({ title, status }: TeamTask): PlanStep {
  if (status === "done") return { step: title, status: "completed" };
  if (status === "working" || status === "reviewing" || status === "merging")
    return { step: title, status: "inProgress" };
  return { step: status === "pending" ? title : `${title} (${status})`, status: "pending" };
}

export class Teams implements Extension {
  readonly name = "Teams";
  readonly #spawner: AgentSpawner;
  readonly #codexHome: string;
  readonly #runs = new WeakMap<CodexThread, Run>();

  constructor(spawner: AgentSpawner, codexHome: string) {
    this.#spawner = spawner;
    this.#codexHome = codexHome;
  }

  join(thread: ThreadPort): Participant | null {
    if (thread.parent) return null;
    return { beginTurn: () => saveAbandonedWork(this.#folder, thread.settings.cwd, (message) => thread.warn(message)) };
  }

  of(thread: CodexThread): Team | null {
    return structuredClone(this.#runs.get(thread)?.team ?? null);
  }

  start(thread: CodexThread, goal: string, limits?: TurnLimits | null): Promise<Turn> {
    return this.#lead(thread, goal, { team: { goal, isRunning: true, tasks: [] }, scheduler: null }, limits);
  }

  cancel(thread: CodexThread, title: string): void {
    const { run, task } = this.#find(thread, title);
    if (!run.scheduler) throw new UserError("The team is not running.");
    run.scheduler.cancel(task);
  }

  async retry(thread: CodexThread, title: string): Promise<void> {
    const { run, task } = this.#find(thread, title);
    if (!run.scheduler) await thread.whenIdle("try the task again");
    reopen(task, run.team.tasks);
    if (run.scheduler) run.scheduler.advance();
    else await this.#lead(thread, `Try "${title}" again.`, run);
  }

  get #folder(): string {
    return join(realPath(this.#codexHome), "teams");
  }

  #find(thread: CodexThread, title: string): { run: Run; task: TeamTask } {
    const run = this.#runs.get(thread);
    const task = run?.team.tasks.find((each) => each.title === title);
    if (!run || !task) throw new UserError(`No team of this thread has a task "${title}".`);
    return { run, task };
  }

  #lead(thread: CodexThread, message: string, run: Run, limits?: TurnLimits | null): Promise<Turn> {
    return startTeamTurn(thread, message, limits ?? {}, async (turn, say) => {
      const announce = this.#announcer(thread, turn, run.team);
      const taskRunner = new TaskRunner(this.#spawner, thread);
      this.#runs.set(thread, run);
      run.team.isRunning = true;
      try {
        announce();
        const plan = run.team.tasks.length > 0 ? run.team.tasks : await taskRunner.plan(message, turn.signal);
        if (typeof plan === "string") return say(plan);
        run.team.tasks = plan;
        await this.#work(thread, turn, run, taskRunner, announce);
        say(teamReport(plan));
        const undone = plan
          .filter(({ status }) => status !== "done")
          .map(({ title, status }) => `${title} (${status})`);
        if (undone.length > 0) throw new UserError(`Not all tasks were done: ${undone.join(", ")}.`);
      } catch (error) {
        if (!turn.signal.aborted) throw error;
      } finally {
        run.team.isRunning = false;
        announce();
      }
    });
  }

  async #work(
    thread: CodexThread,
    turn: ActiveTurn,
    run: Run,
    taskRunner: TaskRunner,
    changed: () => void,
  ): Promise<void> {
    const { settings, setup } = thread;
    if (settings.sandbox.type === "readOnly" || settings.mode === "plan")
      throw new UserError(
        "The plan needs files changed, and this thread can only read. Choose the workspace-write sandbox.",
      );
    const { tasks } = run.team;
    const project = findProject(settings.cwd);
    const teamWorktrees = TeamWorktrees.create(this.#folder, project.root);
    try {
      await teamWorktrees.open(project, [...thread.guard().hiddenPaths, realPath(this.#codexHome)]);
      run.scheduler = new TaskScheduler(tasks, {
        maxWorkers: setup.loaded.config.team?.max_workers ?? DEFAULT_MAX_WORKERS,
        onFailure: setup.loaded.config.team?.on_failure ?? "block",
        changed,
        work: (task, signal) =>
          taskRunner.runTask({
            task,
            dependencies: tasks.filter(({ title }) => task.dependencies.includes(title)),
            teamWorktrees,
            signal,
            changed,
          }),
      });
      await run.scheduler.run(turn.signal);
    } catch (error) {
      throw isDiskFull(error) ? new UserError(`Cannot work in ${this.#folder}: ${writeFailure(error)}`) : error;
    } finally {
      run.scheduler = null;
      await teamWorktrees.close();
    }
  }

  #announcer(thread: CodexThread, turn: ActiveTurn, team: Team): () => void {
    let lastPlan = "[]";
    return () => {
      turn.notify("team/updated", { threadId: thread.id, team: structuredClone(team) });
      const plan = team.tasks.map(planStep);
      if (JSON.stringify(plan) !== lastPlan) turn.notify("turn/plan/updated", { ...turn.ref, explanation: null, plan });
      lastPlan = JSON.stringify(plan);
    };
  }
}
