import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { readFileSync, rmSync } from "node:fs";
import {
  applyPatch,
  CODEX_BIN,
  needs,
  needsSandbox,
  patchOf,
  runCodex,
  runCommand,
  say,
  TestProject,
  TINY_PNG,
} from "@codex/testkit";
import { expect, test } from "vitest";

const answering = (options = {}) => TestProject.create({ replies: () => say("ok"), ...options });

test("the prompt is the argument, standard input, or both", async () => {
  const project = await answering();
  await runCodex(project, ["exec", "-"], { input: "\ufeffdash\r\nlines" });
  await runCodex(project, ["e"], { input: "bare" });
  await runCodex(project, ["exec", "explain"], { input: "a log\n" });
  const endings = [/\ndash\nlines$/, /\nbare$/, /explain\n\n<stdin>\na log\n<\/stdin>$/];
  expect(project.model.requests.map(({ text }) => text)).toEqual(
    endings.map((ending) => expect.stringMatching(ending)),
  );
});

test.for([
  ["a stray byte", Buffer.from("café log", "latin1"), "caf\ufffd log"],
  ["a BOM", Buffer.from("\ufeffcafé"), "café"],
  ["a UTF-16 BOM", Buffer.from("\ufeffcafé", "utf16le"), "café"],
])("standard input with %s is used", async ([, input, text]) => {
  const project = await answering();
  const run = await runCodex(project, ["exec"], { input });
  expect([run.stdout, project.model.requests[0]?.text.split("\n").at(-1)]).toEqual(["ok\n", text]);
});

test("an open, silent standard input is left out with a note", async () => {
  const run = await runCodex(await answering(), ["exec", "go"], { input: null });
  expect([run.status, run.stdout]).toEqual([0, "ok\n"]);
  expect(run.stderr).toContain("Nothing came on standard input");
});

test.for([
  ["codex", '"$0" "$1" exec explain'],
  ["npx", `npx --offline --no-update-notifier -c "'$0' '$1' exec explain"`],
])("a slow command that is piped into %s is waited for", async ([, command], context) => {
  needs(context, process.platform === "linux", "Linux");
  const project = await answering();
  const slow = "until grep -qs 'standard input' ../errors; do sleep 0.1; done; echo a late log";
  const script = `{ ${slow}; } | ${command} 2>../errors`;
  await promisify(execFile)("sh", ["-c", script, process.execPath, CODEX_BIN], {
    cwd: project.path("."),
    env: project.env,
  });
  expect(project.model.requests[0]?.text).toMatch(/explain\n\n<stdin>\na late log\n<\/stdin>$/);
});

test("flags count before and after the subcommand", async () => {
  const files = { "a.png": TINY_PNG, "b.png": TINY_PNG, "schema.json": '\ufeff{"type":"object"}\r\n' };
  const project = await answering({ files });
  const args = [
    "-c",
    "model_reasoning_effort=low",
    "-m",
    "outer",
    "exec",
    "-c",
    "model_verbosity=high",
    "-m",
    "gpt-5.5",
  ];
  await runCodex(project, [...args, "--output-schema", "schema.json", "-i", "a.png,b.png", "a.png", "go"]);
  const { body } = await project.model.request(0);
  expect(body).toMatchObject({
    model: "gpt-5.5",
    reasoning: { effort: "low" },
    text: { verbosity: "high", format: { schema: { type: "object" } } },
  });
  expect(JSON.stringify(body).match(/data:image\/png/g)).toHaveLength(3);
});

test("--cd and --add-dir set where commands may write", async (context) => {
  needsSandbox(context);
  const files = { "a/keep": "", "b/keep": "", "c/keep": "" };
  const project = await TestProject.create({
    replies: [runCommand("touch x ../b/x ../c/x"), say("ok")],
    files,
    trusted: false,
  });
  await runCodex(project, ["exec", "--full-auto", "--cd", "a", "--add-dir", "../b", "go"]);
  expect(["a/x", "b/x", "c/x"].map((name) => project.read(name))).toEqual(["", "", null]);
});

test("a script can call apply_patch inside the sandbox", async (context) => {
  needsSandbox(context);
  const script = `mkdir -p d; for n in 1; do apply_patch '${patchOf("*** Add File: d/a.txt", "+x")}'; done`;
  const project = await TestProject.create({ replies: [runCommand(script), say("ok")] });
  await runCodex(project, ["exec", "go"]);
  expect(project.read("d/a.txt")).toBe("x\n");
});

test("--worktree leaves the user's checkout alone", async () => {
  const replies = [applyPatch(patchOf("*** Update File: a.txt", "-old", "+new")), say("ok")];
  const project = await TestProject.create({ replies, files: { "a.txt": "old\n" } });
  project.commitAll();
  const { stderr } = await runCodex(project, ["exec", "--worktree", "go"]);
  const worktree = /\S+\/worktrees\/\S+/.exec(stderr)?.[0];
  expect([project.read("a.txt"), project.read(`${worktree}/a.txt`)]).toEqual(["old\n", "new\n"]);
});

test("--worktree names the worktree after the task", async () => {
  const project = await TestProject.create({ replies: [say("ok")], files: { "a.txt": "old\n" } });
  project.commitAll();
  await runCodex(project, ["exec", "--worktree", "Fix the parser"]);
  expect((await runCodex(project, ["worktree"])).stdout).toMatch(/^fix-the-parser +codex\/fix-the-parser /);
});

test("a folder outside Git needs a flag, or trust", async () => {
  const project = await answering({ trusted: false });
  rmSync(project.path(".git"), { recursive: true });
  expect(await runCodex(project, ["exec", "go"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--skip-git-repo-check"),
  });
  expect((await runCodex(project, ["exec", "--skip-git-repo-check", "go"])).stderr).toContain("read-only");
  expect((await runCodex(project, ["exec", "--trust", "go"])).stderr).toContain("workspace-write");
});

test.for([
  [[], 1, /no prompt/],
  [["-i", "gone.png", "go"], 1, /gone\.png/],
  [["-i", "text.txt", "go"], 1, /text\.txt is not a PNG/],
  [["--output-schema", "gone.json", "go"], 1, /gone\.json: no such file/],
  [["--output-schema", "text.txt", "go"], 1, /text\.txt is not valid JSON/],
  [["-o", "gone/last.txt", "go"], 1, /gone\/last\.txt/],
  [["--cd", "gone", "go"], 1, /Cannot work in .*gone/],
  [["-p", "gone", "go"], 1, /no profile "gone"/],
  [["-c", "sandbox_mode=wide", "go"], 1, /sandbox_mode is not valid/],
  [["-c", "model_provider=gone", "go"], 1, /no provider "gone"/],
  [["--ignore-user-config", "go"], 1, /codex exec --oss/],
  [["-c", "model_providers.test.env_key=UNSET_KEY", "go"], 1, /UNSET_KEY/],
  [["resume", "--last", "go"], 1, /No stored thread/],
  [["--worktree", "go"], 1, /no commit yet/],
  [["-m", "", "go"], 2, /--model.*empty/],
  [["-o", "", "go"], 2, /--output-last-message.*empty/],
  [["--cd", "", "go"], 2, /--cd.*empty/],
  [["resume"], 2, /--last/],
  [["--jsno", "go"], 2, /--jsno[^]*--json/],
  [["--cloud", "go"], 2, /--cloud needs/],
  [["two", "words"], 2, /in quotes/],
] as const)("exec %j fails clearly", async ([args, status, message]) => {
  const project = await answering({ files: { "text.txt": "words" } });
  const run = await runCodex(project, ["exec", ...args]);
  expect(run).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(message) });
  expect(run.stderr).not.toMatch(/^\s+at |fault in codex/m);
  expect(project.model.requests).toEqual([]);
});

test("too much standard input is refused", async () => {
  const run = await runCodex(await answering(), ["exec", "go"], { input: Buffer.alloc(5_000_000, "x") });
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("larger than 4 MB") });
});

test("--version gives the package's version", async () => {
  const { version } = JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8"));
  expect((await runCodex(await answering(), ["--version"])).stdout).toContain(`(codex-agent ${version})`);
});

test.for([
  [["help"], /Usage: codex exec/],
  [["help", "resume"], /Usage: codex exec resume/],
  [["-V"], /^codex-cli /],
] as const)("exec %j is answered without the model", async ([args, answer]) => {
  const project = await answering();
  const run = await runCodex(project, ["exec", ...args]);
  expect(run).toMatchObject({ status: 0, stdout: expect.stringMatching(answer) });
  expect(project.model.requests).toEqual([]);
});

test.for([
  ['approval_policy="untrusted"', true],
  ["approval_policy=never", false],
] as const)("-c %s brings a warning: %s", async ([setting, warns]) => {
  const run = await runCodex(await answering(), ["exec", "-c", setting, "go"]);
  expect([run.stdout, run.stderr.includes("exec never asks")]).toEqual(["ok\n", warns]);
});

test("--ask-for-approval is taken, with a warning for a policy that would ask", async () => {
  const project = await answering();
  const never = await runCodex(project, ["-a", "never", "exec", "go"]);
  const asking = await runCodex(project, ["-a", "on-request", "exec", "go"]);
  expect([never.stdout, asking.stdout]).toEqual(["ok\n", "ok\n"]);
  expect([never.stderr.includes("never asks"), asking.stderr.includes("never asks")]).toEqual([false, true]);
});
