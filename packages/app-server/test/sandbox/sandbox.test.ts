import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { itemsOf, needsProgram, needsSandbox, runCommand, sandboxBackends, say, startApp } from "@codex/testkit";
import { expect, onTestFinished, test, vi } from "vitest";

const CONFINED = { sandbox: "workspace-write" } as const;

test.for(sandboxBackends())("a thread is told once of what %s cannot do", async (backend, context) => {
  if (backend === "bubblewrap") needsSandbox(context);
  vi.stubEnv("CODEX_SANDBOX_BACKEND", backend);
  onTestFinished(() => void vi.unstubAllEnvs());
  const files = { ".codexignore": "key\n", key: "", "sub/a": "" };
  const app = await startApp({ files, replies: [runCommand("touch sub/b"), runCommand("touch ../c"), say("done")] });
  await app.ask("go", CONFINED);
  expect(["sub/b", "../c"].map((name) => app.project.read(name))).toEqual(["", null]);
  const warnings = app.seen("warning").filter(({ message }) => message.includes("cannot add or remove entries"));
  expect(warnings).toHaveLength(backend === "landlock" ? 1 : 0);
});

test("allowed_domains opens the listed hosts only, even with network_access", async (context) => {
  needsSandbox(context);
  needsProgram(context, "curl");
  const server = createServer((request, response) => response.end(request.url)).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  const app = await startApp({
    config: 'sandbox_workspace_write = { network_access = true, allowed_domains = ["localhost"] }',
    replies: [runCommand(`curl -s localhost:${port}/listed; curl -s 127.0.0.1:${port}/direct; true`), say("done")],
  });
  expect(itemsOf(await app.ask("go", CONFINED), "commandExecution")).toMatchObject([{ aggregatedOutput: "/listed" }]);
});
