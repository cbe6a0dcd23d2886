import { runCommand, say, startApp, until } from "@codex/testkit";
import { expect, test } from "vitest";

async function waitingForApproval() {
  const app = await startApp({ replies: [runCommand("touch made"), say("done")] });
  const questions = [];
  app.client.respondTo(
    "item/commandExecution/requestApproval",
    (_, withdrawn) => new Promise((answer) => questions.push({ answer, withdrawn })),
  );
  const turn = await app.startTurn(await app.startThread({ approvalPolicy: "untrusted" }), "go");
  await until(() => questions.length === 1, "the question");
  return { app, turn, questions };
}

test("a subscribed client that resumes gets the open question again, in place of the first", async () => {
  const { app, turn, questions } = await waitingForApproval();
  const { thread } = await app.request("thread/resume", { threadId: turn.threadId });
  expect(thread.turns).toMatchObject([{ status: "inProgress" }]);
  await until(() => questions.length === 2, "the question again");
  expect(questions.map(({ withdrawn }) => withdrawn.aborted)).toEqual([true, false]);
  questions[1].answer({ decision: "accept" });
  expect((await app.finish(turn)).reply).toBe("done");
  expect(app.project.read("made")).toBe("");
});

test("a client stays subscribed when its resume is refused", async () => {
  const { app, turn, questions } = await waitingForApproval();
  await expect(app.request("thread/resume", { threadId: turn.threadId, cwd: "/no/such" })).rejects.toThrow(
    /Cannot work/,
  );
  await until(() => questions.length === 2, "the question again");
  questions[1].answer({ decision: "accept" });
  expect((await app.finish(turn)).reply).toBe("done");
});
