import { runCodex, say, TestProject, TINY_PNG } from "@codex/testkit";
import { expect, test } from "vitest";

const answering = () => TestProject.create({ replies: () => say("ok"), files: { "sub/keep": "" } });

test("a short flag takes its value after an equals sign, before and after a subcommand", async () => {
  const project = await answering();
  const flags = ["-m=a=b", "-o=out.txt", "-s=read-only", "-C=sub"];
  await runCodex(project, ["-c=model_reasoning_effort=low", "exec", ...flags, "go"]);
  await runCodex(project, ["exec", "resume", "--last", "--all", "-o==odd.txt", "again"]);
  const { body, text } = await project.model.request(0);
  expect(body).toMatchObject({ model: "a=b", reasoning: { effort: "low" } });
  expect(text).toContain(project.path("sub"));
  expect(text).toContain("read-only");
  expect([project.read("out.txt"), project.read("=odd.txt")]).toEqual(["ok", "ok"]);
});

test("a separate value and a prompt after -- stay as typed", async () => {
  const project = await answering();
  await runCodex(project, ["exec", "-o", "=out.txt", "--model", "-m=x", "--", "-o=y"]);
  const { body, text } = await project.model.request(0);
  expect([body.model, project.read("=out.txt")]).toEqual(["-m=x", "ok"]);
  expect(text).toMatch(/\n-o=y$/);
});

test("a prompt after -- is not taken for one more image", async () => {
  const project = await answering();
  project.write({ "a.png": TINY_PNG });
  await runCodex(project, ["exec", "-i", "a.png", "a.png", "--", "a.png"]);
  const { body, text } = await project.model.request(0);
  expect(JSON.stringify(body).match(/data:image\/png/g)).toHaveLength(2);
  expect(text).toMatch(/\na\.png$/);
});

test("the flags of a program that is passed through stay as typed", async () => {
  const run = await runCodex(await answering(), ["sandbox", "-s=danger-full-access", "echo", "-c=1", "-C=."]);
  expect(run).toMatchObject({ status: 0, stdout: "-c=1 -C=.\n" });
});

test.for(["help", "review", "resume", "fork"])("exec -- %s is a prompt", async (word) => {
  const project = await answering();
  expect(await runCodex(project, ["exec", "--", word])).toMatchObject({ status: 0, stdout: "ok\n" });
  expect(project.model.requests[0]?.text.split("\n").at(-1)).toBe(word);
});

test.for(["help", "exec", "e", "logout"])("codex -- %s is a chat's first message", async (word) => {
  const run = await runCodex(await answering(), ["--", word]);
  expect(run).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("terminal") });
});
