import { CODEX_BIN, say, TestProject, TestTerminal, until } from "@codex/testkit";
import { expect, test } from "vitest";

test("a window that closes ends the chat in order, also when no hang-up signal reaches it", async () => {
  const project = await TestProject.create({ replies: [say("Hello.")] });
  const command = ["sh", "-c", `trap : HUP; "${process.execPath}" "${CODEX_BIN}" hi; echo $? > status`];
  const terminal = new TestTerminal(project, [], { command });
  await terminal.shows("Hello.");
  terminal.process.destroy();
  expect(await until(() => project.read("status"), "the exit status")).toBe("129\n");
});

test("a model that is named with its provider needs no set-up", async () => {
  const homeFiles = { "config.toml": "" };
  const project = await TestProject.create({ homeFiles, files: { "script.jsonl": '{"text": "From the script."}' } });
  const terminal = new TestTerminal(project, ["--trust", "-m", "fake/script.jsonl", "hi"]);
  await terminal.shows("From the script.");
  expect(terminal.output).not.toContain("Which model");
});
