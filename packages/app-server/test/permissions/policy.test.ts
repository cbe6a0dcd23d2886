import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { withSettingsLock } from "@codex/config";
import { callTool, needsSandbox, runCommand, say, startApp, tempFolder } from "@codex/testkit";
import { expect, test } from "vitest";

const WRITING = { sandbox: "workspace-write" } as const;
const required = (text) => ({ requirementsFile: join(tempFolder({ "requirements.toml": text }), "requirements.toml") });
const told = (app) => app.model.requests.at(-1).toolResults;

test("rules forbid, ask and allow, and each decision is stored with its reason", async (context) => {
  needsSandbox(context);
  const rules =
    '\ufeffprefix_rule(pattern=["mkdir"], decision="forbidden", justification="no folders")\r\nprefix_rule(pattern=["touch"])';
  const calls = ["ls && mkdir a", "touch ../out", "touch x; cp x ../chained"].map((cmd) => runCommand(cmd));
  const app = await startApp({ homeFiles: { "rules/a.rules": rules }, replies: [calls, say("done")] });
  const threadId = await app.startThread(WRITING);
  await app.runTurn(threadId, "go");
  expect(["a", "../out", "../chained"].map((name) => app.project.read(name))).toEqual([null, "", null]);
  expect((await app.request("thread/decisions/list", { threadId })).data).toMatchObject([
    { verdict: "refuse", subject: "ls && mkdir a", reason: expect.stringContaining("no folders") },
    { verdict: "allow", reason: "A rule allows it.", outsideSandbox: true },
    { verdict: "allow", outsideSandbox: false },
  ]);
});

test.for([
  ["an untrusted project", { trusted: false, files: { ".codex/rules/a.rules": 'prefix_rule(["touch"])' } }, {}],
  ["--ignore-rules", { homeFiles: { "rules/a.rules": 'prefix_rule(["touch"])' }, flags: { ignoreRules: true } }, {}],
  [
    "plan mode",
    { homeFiles: { "rules/a.rules": 'prefix_rule(["touch"])' } },
    { collaborationMode: { mode: "plan", settings: { model: "gpt-5.5" } } },
  ],
] as const)("no rule lifts the sandbox with %s", async ([, options, turn], context) => {
  needsSandbox(context);
  const app = await startApp({ ...options, replies: [runCommand("touch ../out"), say("done")] });
  await app.runTurn(await app.startThread(WRITING), "go", turn);
  expect(app.project.read("../out")).toBeNull();
});

test("a broken rule file stops the thread, and names its line", async () => {
  const app = await startApp({ homeFiles: { "rules/a.rules": "\nprefix_rule(" } });
  await expect(app.startThread()).rejects.toThrow(/a\.rules, line 2: .* Fix the file/);
});

test("an approval can save a prefix, which holds at once and in other threads", async () => {
  const make = (name) => runCommand(`touch -m ${name}`, { prefix_rule: ["touch", "-m"] });
  const app = await startApp({
    homeFiles: { "rules/default.rules": "# mine" },
    replies: [[make("a"), make("b")], say("ok"), make("c"), say("ok")],
  });
  const offers: unknown[] = [];
  app.client.respondTo("item/commandExecution/requestApproval", ({ proposedExecpolicyAmendment: words }) => {
    offers.push(words);
    return { decision: { acceptWithExecpolicyAmendment: { execpolicy_amendment: words! } } };
  });
  for (const prompt of ["one", "two"]) await app.ask(prompt, { approvalPolicy: "untrusted" });
  expect([offers, app.project.read("c")]).toEqual([[["touch", "-m"]], ""]);
  expect(readFileSync(join(app.project.codexHome, "rules/default.rules"), "utf8")).toBe(
    '# mine\nprefix_rule(pattern=["touch", "-m"], decision="allow")\n',
  );
});

test("a prefix that is saved while another process changes the rules is kept, and so is that change", async () => {
  const app = await startApp({ homeFiles: { "rules/default.rules": "" }, replies: [runCommand("touch a"), say("ok")] });
  const file = join(app.project.codexHome, "rules/default.rules");
  let other = Promise.resolve();
  app.client.respondTo("item/commandExecution/requestApproval", () => {
    other = withSettingsLock(app.project.codexHome, file, () =>
      sleep(200).then(() => writeFileSync(file, "# theirs\n")),
    );
    return { decision: { acceptWithExecpolicyAmendment: { execpolicy_amendment: ["touch"] } } };
  });
  await app.ask("go", { approvalPolicy: "untrusted" });
  await other;
  expect(readFileSync(file, "utf8")).toBe('# theirs\nprefix_rule(pattern=["touch"], decision="allow")\n');
});

test(".codexignore hides files from the shell, file tools, includes and mentions, through links too", async (context) => {
  needsSandbox(context);
  const files = {
    ".codexignore": "\ufeff.env\r\n\r\nkeys/\r\n",
    ".env": "SECRET",
    "sub/keys/a": "SECRET",
    "open.txt": "SECRE-open",
    "AGENTS.md": "@.env",
  };
  const calls = [
    runCommand("echo > .codexignore; cat .env alias sub/keys/a; grep -r SECRE ."),
    ...[".env", "alias", "sub/keys/a"].map((path) => callTool("read_file", { path })),
    callTool("grep_files", { pattern: "SECRE" }),
    callTool("write_file", { path: "new/.env", content: "x" }),
  ];
  const app = await startApp({ files, replies: [calls, say("ok"), calls.slice(1), say("ok")] });
  symlinkSync(".env", app.project.path("alias"));
  await app.ask("go", WRITING);
  await app.ask("with no sandbox, file tools still obey");
  expect(JSON.stringify(app.model.requests.map(({ body }) => body))).not.toContain("SECRET");
  expect([told(app)[3], app.project.read("new/.env"), app.project.read(".codexignore")]).toEqual([
    "open.txt:1:SECRE-open",
    null,
    files[".codexignore"],
  ]);
  expect((await app.request("fuzzyFileSearch", { query: "env", roots: [app.project.cwd] })).files).toEqual([]);
});

test("a permission profile writes, protects and hides paths of its own", async (context) => {
  needsSandbox(context);
  const extra = tempFolder();
  const config = `default_permissions = "dev"
permissions.base = { extends = ":workspace", filesystem = { ":workspace_roots" = { "**/*.pem" = "deny", docs = "read" } } }
permissions.dev = { extends = "base", filesystem = { "${extra}" = "write" } }`;
  const script = `cat a/k.pem; for f in x docs/x ${extra}/x ../x; do touch $f 2>/dev/null && echo wrote $f; done`;
  const app = await startApp({
    config,
    files: { "a/k.pem": "SECRET", "docs/a": "" },
    replies: [runCommand(script), say("ok")],
  });
  const opened = await app.request("thread/start", { cwd: app.project.cwd });
  expect(opened.activePermissionProfile).toEqual({ id: "dev", extends: "base" });
  await app.runTurn(opened.thread.id, "go", { sandboxPolicy: opened.sandbox });
  expect(told(app)[0].match(/SECRET|wrote .*/g)).toEqual(["wrote x", `wrote ${extra}/x`]);
  await expect(app.request("thread/start", { permissions: "gone" })).rejects.toThrow(/Choose one of .*dev/);
});

test("requirements cannot be loosened by config, flags, turns or commands", async () => {
  const flags = required(
    'allowed_sandbox_modes = ["read-only"]\nallowed_approval_policies = ["untrusted"]\nenforce_residency = "us"',
  );
  const app = await startApp({ flags, config: 'sandbox_mode = "danger-full-access"' });
  await expect(app.startThread()).rejects.toThrow(/allows only the sandbox read-only/);
  const opened = await app.request("thread/start", { approvalPolicy: "never" });
  expect([opened.sandbox.type, opened.approvalPolicy]).toEqual(["readOnly", "untrusted"]);
  await app.waitFor("configWarning", ({ summary }) => summary.includes("not enforced: enforce_residency"));
  const sandboxPolicy = { type: "dangerFullAccess" } as const;
  await expect(app.startTurn(opened.thread.id, "go", { sandboxPolicy })).rejects.toThrow(/allows only/);
  await expect(app.startTurn(opened.thread.id, "go", { approvalPolicy: "never" })).rejects.toThrow(/allows only/);
  await expect(app.request("command/exec", { command: ["true"], sandboxPolicy })).rejects.toThrow(/allows only/);
  expect((await app.request("permissionProfile/list", {})).data.map(({ allowed }) => allowed)).toEqual([
    true,
    false,
    false,
  ]);
  expect((await app.request("configRequirements/read", {})).requirements).toMatchObject({
    allowedSandboxModes: ["read-only"],
  });
  const elsewhere = await startApp({ flags: required('allowed_model_providers = ["azure"]') });
  await expect(elsewhere.startThread()).rejects.toThrow(/does not allow the provider test/);
});

test("an administrator's rules and hidden files hold with full access, and against the user's rules", async (context) => {
  needsSandbox(context);
  const secrets = tempFolder({ key: "SECRET" });
  const flags = required(
    `permissions.filesystem.deny_read = ["${secrets}/*"]\n[[rules.prefix_rules]]\npattern = [{ token = "touch" }, { any_of = ["a"] }]\ndecision = "forbidden"`,
  );
  const calls = [runCommand("touch a"), runCommand(`cat ${secrets}/key`), runCommand("touch ../free")];
  const app = await startApp({
    flags,
    homeFiles: { "rules/a.rules": 'prefix_rule([["touch", "cat"]])' },
    replies: [calls, say("ok")],
  });
  await app.ask("go");
  expect([app.project.read("a"), app.project.read("../free"), told(app).join().includes("SECRET")]).toEqual([
    null,
    "",
    false,
  ]);
});
