import { join } from "node:path";
import { findProject } from "@codex/config";
import type { ActiveTurn, CodexThread } from "@codex/core";
import type { Extension, Participant, ThreadPort } from "@codex/extension";
import { realPath } from "@codex/host";
import {
  errorMessage,
  isDiskFull,
  isUnfinished,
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
import { TaskScheduler } from "./scheduler.ts";
import { TeamStore } from "./store.ts";
import { TaskRunner } from "./task-runner.ts";
import { dependenciesOf, endTasks, hasFallenShort, reopen, requeue } from "./task-status.ts";
import { teamReport } from "./prompts.ts";
import { TeamWorktrees } from "./team-worktrees.ts";

const DEFAULT_MAX_WORKERS = 3;
const CUT_OFF = "It was cut off when codex ended.";

interface Run {
  team: Team;
  /** Null unless tasks are being worked on. */
  scheduler: TaskScheduler | null;
}

function taskOf(run: Run | null, title: string): TeamTask {
  const task = run?.team.tasks.find((each) => each.title === title);
  if (!task) throw new UserError(`No team of this thread has a task "${title}".`);
  return task;
}

/** As a plan, a team can be followed in any client. */
function planStep({ title, status }: TeamTask): PlanStep {
  if (status === "done") return { step: title, status: "completed" };
  if (status === "working" || status === "reviewing" || status === "merging")
    return { step: title, status: "inProgress" };
  return { step: status === "pending" ? title : `${title} (${status})`, status: "pending" };
}

/** Whether each turn that has a checkpoint in the thread's project is undone now, by its id. */
type UndoneByTurn = (thread: CodexThread) => Map<string, boolean>;

export class Teams implements Extension {
  readonly name = "Teams";
  readonly store: TeamStore;
  readonly #spawner: AgentSpawner;
  readonly #codexHome: string;
  readonly #undoneByTurn: UndoneByTurn;
  readonly #runs = new WeakMap<CodexThread, Run>();

  constructor(spawner: AgentSpawner, codexHome: string, undoneByTurn: UndoneByTurn) {
    this.store = new TeamStore(codexHome);
    this.#spawner = spawner;
    this.#codexHome = codexHome;
    this.#undoneByTurn = undoneByTurn;
  }

  join(thread: ThreadPort): Participant | null {
    if (thread.parent) return null;
    return { beginTurn: () => saveAbandonedWork(this.#folder, thread.settings.cwd, (message) => thread.warn(message)) };
  }

  of(thread: CodexThread): Team | null {
    return structuredClone(this.#runOf(thread)?.team ?? null);
  }

  start(thread: CodexThread, goal: string, limits?: TurnLimits | null): Promise<Turn> {
    const team = { goal, isRunning: true, tasks: [], error: null };
    return this.#lead(thread, goal, { team, scheduler: null }, limits);
  }

  cancel(thread: CodexThread, title: string): void {
    const run = this.#runOf(thread);
    const task = taskOf(run, title);
    if (!run?.scheduler) throw new UserError("The team is not running.");
    run.scheduler.cancel(task);
  }

  /** With no title, it tries all that is not done, and the planning if that failed. */
  async retry(thread: CodexThread, title: string | null): Promise<void> {
    const run = this.#runOf(thread);
    if (!run) throw new UserError("This thread has no team.");
    const { team } = run;
    if (title === null || !run.scheduler) await thread.whenIdle("try again");
    if (title !== null) reopen(taskOf(run, title), team.tasks);
    else if (isUnfinished(team)) team.tasks.filter(hasFallenShort).forEach(requeue);
    else throw new UserError("The team has nothing to try again.");
    if (run.scheduler) run.scheduler.advance();
    else await this.#lead(thread, `Try "${title ?? team.goal}" again.`, run);
  }

  get #folder(): string {
    return join(realPath(this.#codexHome), "teams");
  }

  #runOf(thread: CodexThread): Run | null {
    const run = this.#runs.get(thread) ?? this.#load(thread);
    if (run && !run.team.isRunning) this.#followUndo(thread, run.team);
    return run;
  }

  /** A thread has one writer, so a team that is stored as running was killed. */
  #load(thread: CodexThread): Run | null {
    const team = thread.recorder && this.store.get(thread.id);
    if (!team) return null;
    if (team.isRunning) Object.assign(team, { isRunning: false, error: CUT_OFF });
    endTasks(team.tasks, "cancelled");
    const run = { team, scheduler: null };
    this.#runs.set(thread, run);
    return run;
  }

  /** The checkpoints are asked each time, since another process may have done the undo or the redo. */
  #followUndo(thread: CodexThread, team: Team): void {
    const undone = team.tasks.some(({ turnId }) => turnId) ? this.#undoneByTurn(thread) : null;
    const stale = team.tasks.filter(({ turnId = "", status }) => undone?.get(turnId) === (status === "done"));
    for (const task of stale) task.status = task.status === "done" ? "undone" : "done";
    if (stale.length > 0) this.#save(thread, team);
  }

  /** A team that cannot be stored still does its work. */
  #save(thread: CodexThread, team: Team): void {
    try {
      if (thread.recorder) this.store.save(thread.id, team);
    } catch (error) {
      thread.channel.warnOnce(`The team's tasks are not stored. ${errorMessage(error)}`);
    }
  }

  #lead(thread: CodexThread, message: string, run: Run, limits?: TurnLimits | null): Promise<Turn> {
    return startTeamTurn(thread, message, limits ?? {}, async (turn, say) => {
      const { team } = run;
      const announce = this.#announcer(thread, turn, team);
      const taskRunner = new TaskRunner(this.#spawner, thread);
      this.#runs.set(thread, run);
      Object.assign(team, { isRunning: true, error: null });
      try {
        announce();
        const plan = team.tasks.length > 0 ? team.tasks : await taskRunner.plan(team.goal, turn.signal);
        if (typeof plan === "string") return say(plan);
        team.tasks = plan;
        await this.#work(thread, turn, run, taskRunner, announce);
      } catch (error) {
        team.error = turn.signal.aborted ? "It was stopped." : errorMessage(error);
        endTasks(team.tasks, turn.signal.aborted ? "cancelled" : "failed");
        if (turn.signal.aborted) return;
        throw error;
      } finally {
        team.isRunning = false;
        announce();
      }
      say(teamReport(team.tasks));
      const left = team.tasks.filter(hasFallenShort).map(({ title, status }) => `${title} (${status})`);
      if (left.length > 0 && !turn.signal.aborted) throw new UserError(`Not all tasks were done: ${left.join(", ")}.`);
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
    const teamWorktrees = TeamWorktrees.create(this.#folder, project.root, (message) => thread.channel.warn(message));
    try {
      await teamWorktrees.open(project, [...thread.guard().hiddenPaths, realPath(this.#codexHome)]);
      run.scheduler = new TaskScheduler(tasks, {
        maxWorkers: setup.loaded.config.team?.max_workers ?? DEFAULT_MAX_WORKERS,
        onFailure: setup.loaded.config.team?.on_failure ?? "block",
        changed,
        async work(task, signal) {
          const dependencies = dependenciesOf(task, tasks);
          const report = await taskRunner.runTask({ task, dependencies, teamWorktrees, signal, changed });
          task.turnId = turn.id;
          return report;
        },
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
      this.#save(thread, team);
      turn.notify("team/updated", { threadId: thread.id, team: structuredClone(team) });
      const plan = team.tasks.map(planStep);
      if (JSON.stringify(plan) !== lastPlan) turn.notify("turn/plan/updated", { ...turn.ref, explanation: null, plan });
      lastPlan = JSON.stringify(plan);
    };
  }
}
