import { KEY, runCommand, say, stall } from "@codex/testkit";
import { expect, test } from "vitest";
import { readyChat } from "../chat.ts";

test("a team shows live, /agents opens a worker, and /team cancels its task", async () => {
  const plan = say(
    JSON.stringify({
      tasks: [
        { title: "Slow", description: "job-slow" },
        { title: "Next", description: "x", dependencies: ["Slow"] },
      ],
    }),
  );
  const { terminal, model } = await readyChat({ replies: [plan, stall()] });
  await terminal.submit("/team do it");
  await terminal.shows(/Team[^]*working +Slow\n +pending +Next/);
  await expect.poll(() => model.requests.length, { timeout: 10_000 }).toBe(2);
  await terminal.submit("/agents");
  await terminal.shows(/planner +ended[^]*Slow +working/);
  terminal.press("2");
  await terminal.shows("job-slow");
  terminal.press("q");
  await terminal.shows("› Ask");
  await terminal.submit("/team");
  await terminal.shows("Tasks");
  terminal.press(KEY.enter);
  await terminal.shows("Cancel it");
  terminal.press("c");
  await terminal.shows(/0 of 2 tasks[^]*Slow \(cancelled\), Next \(blocked\)/);
});

test("/goal asks for its command, and shows each round", async () => {
  const { terminal, project } = await readyChat({
    args: ["--yolo"],
    replies: [say("Done?"), runCommand("touch proof"), say("Done.")],
  });
  await terminal.submit("/goal prove it");
  await terminal.shows("Which command passes");
  terminal.press("test -f proof", KEY.enter);
  await terminal.shows("Goal 1 was completed after 2 rounds.");
  expect([terminal.history.includes("Goal 1: round 2 of 10."), project.read("proof")]).toEqual([true, ""]);
});

test("/goal asks before it gives up a paused goal", async () => {
  const { terminal, model } = await readyChat({ args: ["--yolo"], replies: [stall(), say("Done.")] });
  await terminal.submit("/goal first --verify false");
  await model.request(0);
  await terminal.submit("/goal pause");
  await terminal.settles("Goal 1 is paused");
  await terminal.submit("/goal second --verify true");
  await terminal.shows('gives up the paused one for good: "first"');
  terminal.press("y");
  await terminal.shows("Goal 2 was completed");
});
