import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { runCommand, say, tempFolder } from "@codex/testkit";
import { expect, test, vi } from "vitest";
import { FULL_ACCESS, startWorkbench } from "./workbench.ts";

vi.setConfig({ testTimeout: 90_000 });

const newIn = (cwd: string) => `#/?cwd=${encodeURIComponent(cwd)}`;

test("choices and drafts belong to their project, and a thread starts with them in one call", async (context) => {
  const { open, project, connect } = await startWorkbench(context, { replies: () => say("Noted.") });
  const untrusted = tempFolder();
  const sandboxOf = (cwd: string) =>
    project
      .rollouts()
      .flatMap((path) => readFileSync(path, "utf8").trimEnd().split("\n"))
      .map((line) => JSON.parse(line))
      .find(({ type, payload }) => type === "turn_context" && payload.cwd === cwd).payload.sandbox_policy.type;
  const tab = await open();
  const picker = tab.page.getByLabel("Permissions", { exact: true });
  await picker.selectOption("Full access");
  await tab.confirm("Give full access");
  await tab.composer.fill("for the first");

  const other = await open(newIn(untrusted));
  await other.page.getByLabel("Permissions", { exact: true }).selectOption("Workspace");
  await other.shows("the access that you chose holds");
  await other.page.getByLabel("Permissions", { exact: true }).selectOption("Usual access");
  await other.shows("codex only reads it");
  expect(await other.composer.inputValue()).toBe("");
  await other.send("for the second");
  await other.settles("Noted.");
  expect(sandboxOf(untrusted)).toBe("read-only");

  const methods: string[] = [];
  tab.page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => methods.push(JSON.parse(String(payload)).method)),
  );
  await tab.page.reload();
  await tab.click("Send");
  await tab.settles("Noted.");
  expect(sandboxOf(project.cwd)).toBe("danger-full-access");
  expect(methods.filter((method) => /^thread\/(start|settings)/.test(method))).toEqual(["thread/start"]);

  const app = await connect();
  const loaded = await app.request("thread/loaded/list", {});
  await expect(app.request("thread/start", { settings: { permissionPreset: "none" } })).rejects.toThrow("none");
  expect(await app.request("thread/loaded/list", {})).toEqual(loaded);
});

test("a draft that was stored for all projects opens in the server's, without full access", async (context) => {
  const { open } = await startWorkbench(context);
  const tab = await open();
  await tab.composer.waitFor();
  await tab.page.evaluate(async () => {
    localStorage.setItem("codex.1.draft.new", '"an old draft"');
    localStorage.setItem("codex.1.choices.new", '{"mode":"plan","permissions":":danger-full-access"}');
    const opening = indexedDB.open("keyval-store");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const writing = opening.result.transaction("keyval", "readwrite");
    writing.objectStore("keyval").put([{ name: "old.txt", kind: "text", content: "x" }], "codex.1.attachments.new");
    await new Promise((resolve) => writing.addEventListener("complete", resolve));
  });
  for (let load = 0; load < 2; load++) {
    await tab.page.reload();
    await tab.shows("old.txt");
    expect([
      await tab.composer.inputValue(),
      await tab.button("Plan").getAttribute("aria-pressed"),
      await tab.page.getByLabel("Permissions", { exact: true }).inputValue(),
      await tab.button("Remove old.txt").count(),
    ]).toEqual(["an old draft", "true", "", 1]);
    await expect.poll(() => tab.storedAttachments()).toEqual([expect.stringMatching(/attachments\.new\../)]);
  }
});

test("a thread whose folder is gone goes on in another, with its draft", async (context) => {
  const { open, project, model } = await startWorkbench(context, { replies: [say("First."), say("Second.")] });
  mkdirSync(project.path("sub"));
  const tab = await open();
  await tab.send("/cd sub");
  await tab.button(`Folder: ${project.path("sub")}`).waitFor();
  await tab.send("one");
  await tab.settles("First.");
  rmSync(project.path("sub"), { recursive: true });
  await tab.composer.fill("two");
  await tab.composer.press("Enter");
  await tab.click("Go on in another folder");
  await tab.fill({ Folder: project.cwd });
  await tab.confirm("Use it");
  await tab.shows("in a copy of the thread");
  await tab.button("Go on in another folder").waitFor({ state: "detached" });
  await tab.click("Send");
  await tab.settles("Second.");
  expect(model.requests[1]?.text).toMatch(/First\.[^]*two/);
});

test("a thread goes on in a worktree, which is merged and removed", async (context) => {
  const { open, project } = await startWorkbench(context, {
    config: FULL_ACCESS,
    files: { a: "old\n" },
    replies: [say("Hello."), runCommand("cp a b"), say("Copied.")],
  });
  project.commitAll();
  project.write({ a: "uncommitted\n" });
  const worktree = join(project.codexHome, "worktrees", "fix-the-parser", "project");
  const tab = await open();
  await tab.send("Fix the parser");
  await tab.settles("Hello.");
  await tab.send("/worktree");
  await tab.shows("Copy the uncommitted changes to 1 file");
  await tab.confirm("Make it");
  await tab.shows("codex/fix-the-parser", tab.page.locator(".top-bar"));
  await tab.send("copy");
  await tab.settles("Copied.");
  expect([project.read(join(worktree, "b")), project.read("b")]).toEqual(["uncommitted\n", null]);

  await tab.shows("fix-the-parser/project", tab.page.getByRole("navigation", { name: "Threads", exact: true }));
  await tab.click("Worktrees");
  await tab.button("Remove fix-the-parser").waitFor();
  await tab.expectAccessible();
  await tab.click("Remove fix-the-parser");
  await tab.shows("Delete those files for good?");
  await tab.confirm("Cancel");
  await tab.click("Merge fix-the-parser");
  await tab.confirm("Merge");
  expect(project.read("b")).toBe("uncommitted\n");
  await tab.shows("nothing unmerged");
  await tab.click("Remove fix-the-parser");
  await tab.confirm("Remove");
  await tab.shows("main", tab.page.locator(".top-bar"));
  await tab.shows("Copied.");
  expect(existsSync(worktree)).toBe(false);
});
