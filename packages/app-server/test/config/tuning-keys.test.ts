import { needsSandbox, runCommand, say, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

test.for([
  { config: 'compact_prompt = "Write a haiku."' },
  { config: 'experimental_compact_prompt_file = "ask.md"', homeFiles: { "ask.md": "\uFEFFWrite a haiku.\r\n" } },
])("$config asks for the summary", async (options) => {
  const app = await startApp({ ...options, replies: [say("hi"), say("summary")] });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "go");
  await app.request("thread/compact/start", { threadId });
  expect((await app.model.request(1)).text).toContain("Write a haiku.");
});

test("the environment can be left out, a marker can be the root, and a plan has its own effort", async () => {
  const app = await startApp({
    config:
      'include_environment_context = false\nproject_root_markers = [".top"]\nplan_mode_reasoning_effort = "xhigh"',
    files: { "AGENTS.md": "Outer rule.", "a/.top": "", "a/AGENTS.md": "Inner rule.", "a/b/c": "" },
    replies: [say("hi")],
  });
  const threadId = await app.startThread({ cwd: app.project.path("a/b") });
  await app.runTurn(threadId, "go", { collaborationMode: { mode: "plan", settings: { model: "gpt-5.5" } } });
  const { text, body } = await app.model.request(0);
  expect(text).toContain("Inner rule.");
  expect(text).not.toMatch(/Outer rule|environment_context/);
  expect(body.reasoning).toMatchObject({ effort: "xhigh" });
});

test("commands keep to the limits on output, waiting and login", async (context) => {
  needsSandbox(context);
  const app = await startApp({
    config: "tool_output_token_limit = 100\nbackground_terminal_max_timeout = 1500\nallow_login_shell = false",
    files: { "../home/.bash_profile": "export FROM_PROFILE=yes; touch ~/ran" },
    replies: [
      runCommand("seq 5000", { max_output_tokens: 9000 }),
      runCommand('echo "<$FROM_PROFILE>"; sleep 100', { yield_time_ms: 100_000 }),
      say("done"),
    ],
  });
  await app.ask("go");
  const [long, slow] = (await app.model.request(2)).toolResults;
  expect(long?.length).toBeLessThan(900);
  expect(slow).toMatch(/session ID[^]*<>/);
  expect(app.project.read("../home/ran")).toBeNull();
});

test("forced_login_method refuses the other way", async () => {
  const app = await startApp({ config: 'forced_login_method = "chatgpt"' });
  await expect(app.request("account/login/start", { type: "apiKey", apiKey: "k" })).rejects.toThrow("only a sign-in");
});
