import { isRunning, runCodex, say, TestProject, TINY_PNG } from "@codex/testkit";
import { expect, onTestFinished, test } from "vitest";

test.for(["update", "remote-control start --json", "exec-server --help", "debug models"])(
  "codex %s is refused by name",
  async (line) => {
    const run = await runCodex(await TestProject.create(), line.split(" "));
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(line.split(" ")[0] ?? "") });
  },
);

test.for(["memory add We deploy", "logout anthropic", "delete one two", "app-server daemno", "mcp remove one two"])(
  "codex %s is refused for its last word",
  async (line) => {
    const run = await runCodex(await TestProject.create(), line.split(" "));
    expect(run).toMatchObject({ status: 2, stderr: expect.stringMatching(/too many arguments.* in quotes/) });
  },
);

test.for([
  [["exec", "--local-provider", "olama", "go"], "ollama, lmstudio, embedded"],
  [["mcp", "add", "tracker", "http://127.0.0.1:1/mcp"], "Put --url before it"],
  [["execpolicy", "check", "git push"], "without quotes"],
])("the slip in %j is named", async ([args, advice]) => {
  expect((await runCodex(await TestProject.create(), args)).stderr).toContain(advice);
});

test.for(["memory add fact", "app-server daemon start"])(
  "codex %s explains a home that it cannot write",
  async (line) => {
    const project = await TestProject.create({ files: { taken: "" } });
    const run = await runCodex(project, line.split(" "), { env: { CODEX_HOME: `${project.cwd}/taken/home` } });
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("Set CODEX_HOME to a folder") });
  },
);

test("features are listed and switched", async () => {
  const project = await TestProject.create();
  const features = (...args) => runCodex(project, ["features", ...args]);
  expect((await features("list")).stdout).toMatch(/^multi_agent +stable +true$/m);
  await features("disable", "multi_agent");
  expect((await features("list")).stdout).toMatch(/^multi_agent +stable +false$/m);
  expect(await features("enable", "nope")).toMatchObject({ status: 1, stderr: expect.stringContaining('"nope"') });
});

test("debug prompt-input prints what a first request holds, and sends and stores nothing", async () => {
  const project = await TestProject.create({
    files: { "AGENTS.md": "Rule." },
    replies: [say("hi")],
    config: 'approval_policy = "never"',
  });
  const items = JSON.parse((await runCodex(project, ["debug", "prompt-input", "go"])).stdout);
  expect([project.model.requests, project.rollouts()]).toEqual([[], []]);
  await runCodex(project, ["exec", "go"]);
  const sent = JSON.stringify(project.model.requests[0]?.body.input);
  expect(JSON.parse(sent.replace(/\\nThis run is unattended[^\\]*/, ""))).toEqual(items);
});

test("debug prompt-input expands a saved prompt, as exec does", async () => {
  const project = await TestProject.create({ homeFiles: { "prompts/greet.md": "Say hello to $1." } });
  expect((await runCodex(project, ["debug", "prompt-input", "/greet Ada"])).stdout).toContain("Say hello to Ada.");
});

test("debug prompt-input finds an image where exec does, whatever --cd says", async () => {
  const project = await TestProject.create({ files: { "a.png": TINY_PNG, "sub/a": "" } });
  const run = await runCodex(project, ["debug", "prompt-input", "--cd", "sub", "-i", "a.png", "go"]);
  expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining("data:image/png") });
});

test.for([
  ["goal resume 1 --image a.png", "takes no --image"],
  ["exec --team review --uncommitted", "--team cannot be used"],
])("codex %s does not drop the flag in silence", async ([line = "", message]) => {
  const run = await runCodex(await TestProject.create(), line.split(" "));
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});

test("goal resume refuses another folder", async () => {
  const run = await runCodex(await TestProject.create(), ["goal", "resume", "1", "-C", "."]);
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("leave --cd out") });
});

test("doctor can keep to the network, and to a summary", async () => {
  const project = await TestProject.create({ replies: () => say("ok") });
  const { stdout } = await runCodex(project, ["doctor", "--network-only", "--summary", "--ascii"]);
  expect(stdout).toMatch(/^ok +config$/m);
  expect(stdout).not.toContain("sandbox");
});

test("the daemon starts once, answers a queued message, and stops", async () => {
  const project = await TestProject.create({ replies: [say("0"), say("1")] });
  const daemon = async (action) => JSON.parse((await runCodex(project, ["app-server", "daemon", action])).stdout);
  onTestFinished(() => daemon("stop"));
  const [started] = (await runCodex(project, ["exec", "--json", "first"])).events;
  const { status, pid } = await daemon("start");
  expect(status).toBe("started");
  expect(await daemon("start")).toMatchObject({ status: "alreadyRunning", pid });

  await runCodex(project, ["queue", "--thread", String(started?.thread_id), "--message", "next", "--resume"]);
  expect((await project.model.request(1)).text).toContain("next");
  expect((await daemon("restart")).pid).not.toBe(pid);
  expect(isRunning(pid)).toBe(false);
  expect([(await daemon("stop")).status, (await daemon("stop")).status]).toEqual(["stopped", "notRunning"]);
});

test.for([
  ["exec --help", /\n {2}resume .*\n[^]* {2}fork .*\n[^]* {2}review /],
  ["exec --json -h", /\n {2}resume /],
  ["exec help fork", /--last[^]*--sandbox/],
] as const)("codex %s knows the subcommands that a plain run leaves out", async ([line, shown]) => {
  const run = await runCodex(await TestProject.create(), line.split(" "));
  expect(run).toMatchObject({ status: 0, stdout: expect.stringMatching(shown) });
});
