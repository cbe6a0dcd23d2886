import { once } from "node:events";
import { createServer } from "node:http";
import { runCommand, say, TestProject, until } from "@codex/testkit";
import { describe, expect, onTestFinished, test } from "vitest";
import { makeCalls, onWindows, openOnWindows, runOnWindows, useStandIn } from "./wine.ts";

describe("with the library's own program, which Wine cannot set up", () => {
  test("doctor and the app-server say that the sandbox is missing", async () => {
    const project = await TestProject.create({ replies: [say("ok")] });
    const app = await openOnWindows(project);
    expect(await app.request("windowsSandbox/readiness", {})).toEqual({ status: "notConfigured" });
    const { checks } = await app.request("doctor/run", {});
    expect(checks.find(({ id }) => id === "sandbox")).toMatchObject({
      status: "fault",
      fix: expect.stringContaining("codex sandbox-setup"),
    });
  });

  test("the set-up fails with its cause and a way out", async () => {
    const { status, stderr } = await runOnWindows(await TestProject.create(), ["sandbox-setup"]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/administrator.*could not be set up: srt-win.*WSL2/s)]);
  });
});

test("with a stand-in for that program, a command gets its rules, variables and proxy, and its changes are checked", async () => {
  const calls = useStandIn();
  const server = createServer((_, response) => response.end("served")).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const host = `127.0.0.1:${server.address().port}`;
  const files = {
    ".codexignore": "key\n",
    key: "classified",
    "get.js": `require("http").get("http://${host}/", (reply) => reply.pipe(process.stdout));`,
  };
  const { project, told } = await makeCalls(
    [
      runCommand("echo %GIT_EDITOR% %HTTP_PROXY%& node get.js& exit 3", { timeout_ms: 60_000 }),
      runCommand("mkdir .codex& echo planted> .codex\\config.toml& echo planted> .git\\commondir", {
        timeout_ms: 60_000,
      }),
      runCommand("echo typed", { tty: true }),
    ],
    { files, config: `sandbox_workspace_write.allowed_domains = ["${host}"]`, thread: { sandbox: "workspace-write" } },
  );
  expect(told).toEqual([
    expect.stringMatching(/code 3.*true http:\/\/127\.0\.0\.1:6008\d\s+served/s),
    expect.stringContaining("took back changes"),
    expect.stringContaining("neither input nor a terminal"),
  ]);
  expect([project.read(".codex/config.toml"), project.read(".git/commondir")]).toEqual([null, null]);

  const inProject = (name) => onWindows(project.path(name));
  const rules = JSON.parse(/\{.*/.exec(calls().find((line) => line.startsWith("acl grant")))[0]);
  expect(rules).toMatchObject({
    write: [inProject("."), inProject(".git")],
    denyRead: [inProject("key")],
    denyWrite: expect.arrayContaining([inProject(".git/config")]),
  });
  expect(calls().find((line) => line.startsWith("exec"))).toMatch(/--write-restricted-token.*safe\.directory/);
  await until(() => calls().some((line) => line.startsWith("acl revoke")), "the grants to be taken back", 30_000);
});
