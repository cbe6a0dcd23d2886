import { runCodex, runCommand, say, startApp, TestProject } from "@codex/testkit";
import { expect, test } from "vitest";

test("search finds words anywhere in a thread, follows it as it grows, and forgets a deleted one", async () => {
  const app = await startApp({
    replies: [say("Use a Kestrel for 日本語の検索."), say("no"), say('a "quoted" osprey')],
  });
  const [first, second] = [await app.startThread(), await app.startThread()];
  await app.runTurn(first, "which bird?");
  await app.runTurn(second, "another");
  const found = async (searchTerm) =>
    (await app.request("thread/search", { searchTerm })).data.map(({ thread }) => thread.id);
  for (const term of ["KESTREL use", "estr", "本語の", "検索"]) expect(await found(term)).toEqual([first]);
  expect([await found("kestrel another"), await found("osprey")]).toEqual([[], []]);
  await app.runTurn(second, "more");
  expect(await found('"quoted" OSP')).toEqual([second]);
  await app.request("thread/delete", { threadId: second });
  expect(await found("osprey")).toEqual([]);
  expect((await runCodex(app.project, ["search", "kestrel"])).stdout).toMatch(new RegExp(`^${first} .*Use a Kestrel`));
});

test("archive, unarchive and delete take a name, and delete is never done unasked", async () => {
  const app = await startApp({ replies: [say("ok")] });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "hi");
  await app.request("thread/name/set", { threadId, name: "my work" });
  await app.client.close();
  const run = async (...args) => [(await runCodex(app.project, args)).status, app.project.rollouts().length];
  expect(await run("archive", "my work")).toEqual([0, 0]);
  expect(await run("unarchive", "my work")).toEqual([0, 1]);
  expect(await run("delete", "my work")).toEqual([1, 1]);
  expect(await run("delete", "--force", threadId)).toEqual([0, 0]);
});

test("execpolicy checks a command against rule files, and lists what was decided", async () => {
  const rules = 'prefix_rule(["git", "push"], "forbidden")\nprefix_rule(["git"])';
  const project = await TestProject.create({
    files: { ".codex/rules/a.rules": rules },
    replies: [runCommand("git push"), say("ok")],
  });
  expect(
    (await runCodex(project, ["execpolicy", "check", "--rules", ".codex/rules/a.rules", "git", "push", "-f"])).events,
  ).toEqual([
    {
      matchedRules: [
        { prefixRuleMatch: { matchedPrefix: ["git", "push"], decision: "forbidden" } },
        { prefixRuleMatch: { matchedPrefix: ["git"], decision: "allow" } },
      ],
      decision: "forbidden",
    },
  ]);
  await runCodex(project, ["exec", "go"]);
  expect((await runCodex(project, ["execpolicy", "log"])).stdout).toMatch(/git push\n +Refused\. A rule forbids/);
});
