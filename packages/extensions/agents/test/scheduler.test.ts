import fc from "fast-check";
import { expect, test } from "vitest";
import { TaskScheduler } from "../src/team/scheduler.ts";
import { readPlan } from "../src/team/plan.ts";

const planOf = (...tasks: string[][]) =>
  JSON.stringify({ tasks: tasks.map(([title, ...dependencies]) => ({ title, description: "Do it.", dependencies })) });

test.each([
  [planOf(["A", "B"], ["B", "C"], ["C", "B"]), /wait for each other: B → C → B/],
  [planOf(["A", "Z"]), /"A" depends on "Z"/],
  [planOf(["A"], ["A"]), /Two tasks have the title "A"/],
  ['{"tasks": [', /not valid JSON/],
])("the plan %s is refused", (answer, message) => expect(() => readPlan(answer, false)).toThrow(message));

test("in any plan, a task runs once, after its dependencies and within the limit, and all end", async () => {
  const shapes = fc.array(fc.record({ needs: fc.array(fc.nat(7), { maxLength: 3 }), fails: fc.boolean() }), {
    minLength: 1,
    maxLength: 8,
  });
  const property = fc.asyncProperty(
    shapes,
    fc.constantFrom("block", "continue", "stop"),
    fc.scheduler(),
    async (shape, onFailure, scheduler) => {
      const answer = planOf(
        ...shape.map(({ needs }, index) => [index, ...needs.filter((other) => other < index)].map(String)),
      );
      const tasks = [readPlan(answer, true)].flat().filter((task) => typeof task !== "string");
      const started: string[] = [];
      const faults: string[] = [];
      const work = async ({ title, dependencies }) => {
        const mayFollow = onFailure === "continue" ? ["done", "failed"] : ["done"];
        if (started.includes(title) || dependencies.some((each) => !mayFollow.includes(tasks[Number(each)]!.status)))
          faults.push(title);
        if (tasks.filter(({ status }) => status === "working").length > 2) faults.push("too many");
        started.push(title);
        await scheduler.schedule(Promise.resolve());
        if (shape[Number(title)]!.fails) throw new Error("failed");
        return "done";
      };
      await scheduler.waitFor(
        new TaskScheduler(tasks, { maxWorkers: 2, onFailure, work, changed: () => {} }).run(
          new AbortController().signal,
        ),
      );
      const endings = {
        block: ["done", "failed", "blocked"],
        continue: ["done", "failed"],
        stop: ["done", "failed", "blocked", "cancelled"],
      };
      expect([faults, tasks.filter(({ status }) => !endings[onFailure].includes(status))]).toEqual([[], []]);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 300 });
});
