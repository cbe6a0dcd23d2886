import { lazy, type TeamTask, UserError } from "@codex/protocol";
import * as z from "zod";
import { readJson } from "../json-answer.ts";

const MAX_TASKS = 50;

const Plan = lazy(() => {
  const filled = z.string().trim().min(1);
  const task = z.object({ title: filled, description: filled, dependencies: z.array(filled).nullish() });
  return z.object({ tasks: z.array(task).min(1).max(MAX_TASKS) });
});

function findCycle(tasks: TeamTask[]): string[] | null {
  const cleared = new Set<string>();
  const visit = (title: string, path: string[]): string[] | null => {
    if (path.includes(title)) return [...path.slice(path.indexOf(title)), title];
    if (cleared.has(title)) return null;
    for (const next of tasks.find((task) => task.title === title)?.dependencies ?? []) {
      const cycle = visit(next, [...path, title]);
      if (cycle) return cycle;
    }
    cleared.add(title);
    return null;
  };
  return tasks.reduce<string[] | null>((found, { title }) => found ?? visit(title, []), null);
}

/** The tasks in a planner's answer, or the answer itself if it is prose. Throws a `UserError` that names the fault. */
export function readPlan(answer: string, mustBePlan: boolean): TeamTask[] | string {
  if (!mustBePlan && !/^\s*(\{|\[|```|$)|\btasks["']?\s*:\s*\[/.test(answer)) return answer;
  const tasks = readJson(answer, Plan()).tasks.map((task): TeamTask => ({
    ...task,
    dependencies: [...new Set(task.dependencies)],
    status: "pending",
    round: 0,
    result: null,
    threadId: null,
  }));
  const titles = tasks.map(({ title }) => title);
  for (const [index, { title, dependencies }] of tasks.entries()) {
    if (titles.indexOf(title) !== index) throw new UserError(`Two tasks have the title "${title}".`);
    const unknown = dependencies.find((each) => !titles.includes(each));
    if (unknown) throw new UserError(`"${title}" depends on "${unknown}", which is no task's title.`);
  }
  const cycle = findCycle(tasks);
  if (cycle) throw new UserError(`These tasks wait for each other: ${cycle.join(" → ")}.`);
  return tasks;
}
