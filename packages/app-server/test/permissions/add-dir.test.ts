import { needsSandbox, runCommand, say, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

test("an added folder is writable from the next command on", async (context) => {
  needsSandbox(context);
  const replies = [runCommand("touch ../extra/early"), say("No."), runCommand("touch ../extra/late"), say("Yes.")];
  const app = await startApp({ replies, files: { "../extra/a": "" } });
  const threadId = await app.startThread({ sandbox: "workspace-write" });
  await app.runTurn(threadId, "write");
  const added = await app.request("thread/directory/add", { threadId, path: "../extra" });
  await app.runTurn(threadId, "again");
  expect(added.path).toBe(app.project.path("../extra"));
  expect([app.project.read("../extra/early"), app.project.read("../extra/late")]).toEqual([null, ""]);
});

test("a missing folder and a read-only thread are refused", async () => {
  const app = await startApp();
  const threadId = await app.startThread({ sandbox: "read-only" });
  await expect(app.request("thread/directory/add", { threadId, path: "nowhere" })).rejects.toThrow(/nowhere/);
  await expect(app.request("thread/directory/add", { threadId, path: ".." })).rejects.toThrow(/read-only/);
});
