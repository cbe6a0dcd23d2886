// Each host here is a port of the test's own on loopback, which a command reaches through the sandbox's proxy.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import {
  callTool,
  needsProgram,
  needsSandbox,
  runCodex,
  runCommand,
  say,
  startApp,
  startSite,
  tempFolder,
  TestProject,
  until,
} from "@codex/testkit";
import { beforeEach, expect, test } from "vitest";

const ASKING = { sandbox: "workspace-write", approvalPolicy: "on-request" } as const;
const UNATTENDED = { sandbox: "workspace-write" } as const;
const PLAN = { collaborationMode: { mode: "plan", settings: { model: "gpt-5.5" } } } as const;
const told = (app) => app.model.requests.at(-1).toolResults;
const required = (text) => ({ requirementsFile: join(tempFolder({ "requirements.toml": text }), "requirements.toml") });
const saving = (host, action = "allow") => ({
  applyNetworkPolicyAmendment: { network_policy_amendment: { host, action } },
});

beforeEach((context) => {
  needsSandbox(context);
  needsProgram(context, "curl");
});

async function site() {
  const started = await startSite();
  return { ...started, fetch: runCommand(started.curl) };
}

function answer(app, decide) {
  const asked = [];
  app.client.respondTo("item/commandExecution/requestApproval", async (params, withdrawn) => {
    asked.push(params);
    return { decision: typeof decide === "function" ? await decide(params, withdrawn) : decide };
  });
  return asked;
}

test("one question covers a command's connections, which go on inside the sandbox; the next command asks again", async () => {
  const { host, visits, curl, fetch } = await site();
  const many = runCommand(`for i in 1 2 3 4; do ${curl} & done; wait; ${curl}; touch ../out 2> /dev/null; true`);
  const app = await startApp({ replies: [many, fetch, say("done")] });
  const asked = answer(app, "accept");
  const threadId = await app.startThread(ASKING);
  const { items } = await app.runTurn(threadId, "go");
  const ids = items.filter(({ type }) => type === "commandExecution").map(({ id }) => id);
  expect(asked).toMatchObject(ids.map((itemId) => ({ itemId, networkApprovalContext: { host, protocol: "http" } })));
  expect(asked[0].reason).toContain("even once, every running command of this thread");
  expect([visits.length, app.project.read("../out")]).toEqual([6, null]);
  const { data } = await app.request("thread/decisions/list", { threadId });
  expect(data).toContainEqual(expect.objectContaining({ tool: "network", subject: host, answer: "accept" }));
});

test("neither the wait nor the timeout runs out while the user decides", async () => {
  const { curl } = await site();
  const app = await startApp({ replies: [runCommand(curl, { yield_time_ms: 2000, timeout_ms: 2000 }), say("done")] });
  answer(app, () => sleep(2500, "accept"));
  await app.ask("go", ASKING);
  expect(told(app)[0]).toMatch(/exited with code 0\nOutput:\nserved/);
});

test("a command that gave up before the answer is told to run again, and then may", async () => {
  const { curl, fetch, visits } = await site();
  const app = await startApp({ replies: [runCommand(`${curl} -m 1; touch ended; exit 1`), fetch, say("done")] });
  const asked = answer(app, () =>
    until(() => app.project.read("ended") === "", "the end").then(() => sleep(500, "accept")),
  );
  await app.ask("go", ASKING);
  expect(told(app)).toEqual([expect.stringContaining("run it again"), expect.stringContaining("served")]);
  expect(asked).toHaveLength(1);
  expect(visits).toHaveLength(1);
});

test("a question is withdrawn when its command has succeeded without the host", async () => {
  const { curl } = await site();
  const app = await startApp({ replies: [runCommand(`${curl} -m 1; true`), say("done")] });
  answer(app, (_, withdrawn) => once(withdrawn, "abort").then(() => "accept"));
  expect((await app.ask("go", ASKING)).reply).toBe("done");
  await app.waitFor("serverRequest/resolved");
});

test("a no fails the command, covers its retries, and is explained", async () => {
  const { host, curl, visits } = await site();
  const app = await startApp({ replies: [runCommand(`${curl} || ${curl}`), say("done")] });
  const asked = answer(app, "decline");
  await app.ask("go", ASKING);
  expect([asked.length, visits]).toEqual([1, []]);
  expect(told(app)[0]).toContain(`Blocked by the sandbox: the user declined ${host}`);
});

test("cancel stops the turn", async () => {
  const app = await startApp({ replies: [(await site()).fetch, say("unwanted")] });
  answer(app, "cancel");
  expect((await app.ask("go", ASKING)).status).toBe("interrupted");
});

test("for the thread: later turns do not ask, but a plan and another thread get nothing from it", async () => {
  const { fetch, visits } = await site();
  const app = await startApp({ replies: Array.from({ length: 4 }, () => [fetch, say("done")]).flat() });
  const asked = answer(app, "acceptForSession");
  const threadId = await app.startThread(ASKING);
  for (const turn of [{}, {}, PLAN]) await app.runTurn(threadId, "go", turn);
  await app.ask("go", UNATTENDED);
  expect([asked.length, visits.length]).toEqual([1, 2]);
});

test("for the project: it holds unattended and after a restart, in that project only, until it is removed", async () => {
  const { host, fetch, visits } = await site();
  const first = await startApp({ replies: Array.from({ length: 4 }, () => [fetch, say("done")]).flat() });
  answer(first, saving(host));
  await first.ask("go", ASKING);
  const app = await first.restart();
  const { cwd } = app.project;
  await app.ask("go", UNATTENDED);
  expect(JSON.stringify(app.model.requests.at(-1).body)).toContain(`Network: only ${host}`);
  await app.ask("go", { ...UNATTENDED, cwd: tempFolder() });
  expect(visits).toHaveLength(2);
  expect((await runCodex(app.project, ["hosts", "list"])).stdout).toMatch(new RegExp(`${host} +allowed`));
  expect((await runCodex(app.project, ["hosts", "remove", host])).status).toBe(0);
  await app.ask("go", UNATTENDED);
  expect(visits).toHaveLength(2);
  await expect(app.request("workspace/hosts/remove", { cwd, host })).rejects.toThrow(/No answer about/);
});

test("an amendment for another host saves nothing, and one that denies is kept", async () => {
  const { host, fetch, visits } = await site();
  const app = await startApp({ replies: [fetch, fetch, fetch, say("done")] });
  const decisions = [saving("*"), saving(host, "deny")];
  const asked = answer(app, () => decisions.shift());
  await app.ask("go", ASKING);
  expect([asked.length, visits]).toEqual([2, []]);
  expect(JSON.parse(readFileSync(join(app.project.codexHome, "project-hosts.json"), "utf8")).projects).toEqual({
    [app.project.cwd]: [{ host, action: "deny" }],
  });
});

test("a background job asks between turns", async () => {
  const { curl, visits } = await site();
  const job = `(until [ -e go ]; do sleep 0.1; done; ${curl}) > /dev/null 2>&1 &`;
  const app = await startApp({ replies: [runCommand(job), say("done")] });
  const asked = answer(app, "accept");
  const { id: turnId } = await app.ask("go", ASKING);
  app.project.write({ go: "" });
  await until(() => visits.length > 0, "the job's visit");
  expect(asked).toMatchObject([{ turnId, command: "A background job" }]);
});

test("a sub-agent asks its parent's user, and they share the answer", async () => {
  const { fetch, visits } = await site();
  const spawn = callTool("spawn_agent", { task_name: "helper", message: "task", model: "child" });
  const scripts = { "gpt-5.5": [spawn, callTool("wait_agent"), fetch], child: [fetch] };
  const app = await startApp({ replies: ({ body }) => scripts[body.model].shift() ?? say("done") });
  const asked = answer(app, "acceptForSession");
  const threadId = await app.startThread(ASKING);
  await app.runTurn(threadId, "go");
  expect(asked).toMatchObject([{ threadId, reason: expect.stringContaining("Asked by the agent") }]);
  expect(visits).toHaveLength(2);
});

test("with nobody to ask it fails, and the result names the flag", async () => {
  const { host, fetch } = await site();
  const app = await startApp({ replies: [fetch, say("done")] });
  await app.ask("go", UNATTENDED);
  expect(told(app)[0]).toMatch(new RegExp(`^Blocked by the sandbox: .*allowed hosts: none.*--allow-host ${host}`, "m"));
});

const rule = (decision) => ({
  "rules/a.rules": `network_rule(host="127.0.0.1", protocol="http", decision="${decision}")`,
});
const FLAG = { overrides: ['allowed_hosts=["127.0.0.1"]'] };

test.for([
  ["allowed_hosts", () => ({ flags: FLAG }), 0, 1],
  ["an allowing rule", () => ({ homeFiles: rule("allow") }), 0, 1],
  ["a prompting rule, despite the flag", () => ({ homeFiles: rule("prompt"), flags: FLAG }), 1, 1],
  ["a denying rule, despite the flag", () => ({ homeFiles: rule("deny"), flags: FLAG }), 0, 0],
  ["allowed_domains without it", () => ({ config: 'sandbox_workspace_write.allowed_domains = ["a.test"]' }), 0, 0],
  [
    "allowed_domains and the flag",
    () => ({ config: "sandbox_workspace_write.allowed_domains = []", flags: FLAG }),
    0,
    1,
  ],
  [
    "an administrator's denial",
    () => ({ flags: { ...FLAG, ...required('experimental_network.denied_domains = ["127.0.0.1"]') } }),
    0,
    0,
  ],
  [
    "an administrator's list",
    () => ({ flags: { ...FLAG, ...required("experimental_network.managed_allowed_domains_only = true") } }),
    0,
    0,
  ],
])("under %s", async ([, options, questions, reached]) => {
  const { fetch, visits } = await site();
  const app = await startApp({ ...options(), replies: [fetch, say("done")] });
  const asked = answer(app, "accept");
  await app.ask("go", ASKING);
  expect([asked.length, visits.length]).toEqual([questions, reached]);
});

test("read-only asks too", async () => {
  const { fetch, visits } = await site();
  const app = await startApp({ replies: [fetch, say("done")] });
  answer(app, "accept");
  await app.ask("go", { ...ASKING, sandbox: "read-only" });
  expect(visits).toHaveLength(1);
});

test("--allow-host serves exec, its resume and codex sandbox, and refuses what is no host", async () => {
  const { host, visits } = await site();
  const curl = `curl -sS http://${host}/; echo "off=$CODEX_SANDBOX_NETWORK_DISABLED"`;
  const project = await TestProject.create({ replies: [runCommand(curl), say("done"), runCommand(curl), say("done")] });
  await runCodex(project, ["exec", "--allow-host", `a.test,${host}`, "go"]);
  await runCodex(project, ["exec", "resume", "--last", "--allow-host", host, "go"]);
  const alone = await runCodex(project, ["sandbox", "--allow-host", host, "--", "sh", "-c", curl]);
  expect([visits.length, alone.stdout]).toEqual([3, "servedoff=\n"]);
  const bad = await runCodex(project, ["exec", "--allow-host", "https://a.test/x", "go"]);
  expect([bad.status, bad.stderr]).toEqual([1, expect.stringContaining('"https://a.test/x" is not a host')]);
});

test("the preset opens the user's own mirror, and neither the project's nor another port", async () => {
  const [mirror, other] = [await site(), await site()];
  const app = await startApp({
    config: 'allowed_hosts = ["registries"]',
    files: { ".npmrc": `registry=http://${other.host}/` },
    replies: [mirror.fetch, other.fetch, say("done")],
  });
  app.project.write({
    "../home/.npmrc": `; registry=http://${other.host}/\r\n@us:registry=http://${mirror.host}/npm/\r\n`,
  });
  await app.ask("go", UNATTENDED);
  expect([mirror.visits.length, other.visits.length]).toEqual([1, 0]);
});

test("Maven is given both the proxy and its private repository", async () => {
  const app = await startApp({ replies: [runCommand("echo $MAVEN_OPTS"), say("done")] });
  await app.ask("go", UNATTENDED);
  expect(told(app)[0]).toMatch(/-Dmaven\.repo\.local=.* -Dhttps\.proxyPort=\d+/);
});

test("the proxy leads to a command's own server, unasked", async () => {
  const serve = `require("http").createServer((_, r) => r.end("inside")).listen(4321, "127.0.0.1", () => fs.writeFileSync("up", ""))`;
  const visit = "until [ -e up ]; do sleep 0.1; done; curl -sS --noproxy '' http://localhost:4321/";
  const app = await startApp({
    replies: [runCommand(`${process.execPath} -e '${serve}' > log 2>&1 & ${visit}`), say("done")],
  });
  await app.ask("go", UNATTENDED);
  expect(told(app)[0]).toMatch(/Output:\ninside$/);
});

test.for([
  [ASKING, "", /Git can commit.*Network: the user is asked/s],
  [UNATTENDED, "", /Network: off\. Nobody can approve/],
  [UNATTENDED, 'allowed_hosts = ["Registries", "a.test"]', /Network: only package registries.*a\.test/],
  [UNATTENDED, 'sandbox_workspace_write.writable_roots = ["../../project/.git"]', /project\/\.git[^.]*caches\. Home/],
  [{ ...ASKING, sandbox: "read-only" }, "", /Sandbox: read-only\. Home/],
] as const)("the prompt describes the policy: %j %j", async ([thread, config, pattern]) => {
  const app = await startApp({ config, replies: [say("done")] });
  await app.ask("go", thread);
  expect(JSON.stringify(app.model.requests[0].body.input)).toMatch(pattern);
});
