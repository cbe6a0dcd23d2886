import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { say } from "@codex/testkit";
import { expect, test } from "vitest";
import { readyChat } from "../chat.ts";

test("the chat offers stricter settings, tells of a project that overrides /model, and removes a provider", async () => {
  const { terminal, project } = await readyChat({
    config: 'model_providers.spare.base_url = "http://127.0.0.1:9/v1"',
    files: { ".codex/config.toml": 'model = "gpt-5.5"' },
    replies: [say("Hello.")],
  });
  const file = join(project.codexHome, "config.toml");
  writeFileSync(file, `sandbox_mode = "read-only"\n${readFileSync(file, "utf8")}`);
  await terminal.submit("hi");
  await terminal.shows("stricter than this thread: a read-only sandbox");
  terminal.press("y");
  await terminal.shows("This thread now has a read-only sandbox.");

  await terminal.submit("/model other");
  await terminal.shows(/not in effect here: model is decided by[^]*from the next turn on\./);

  await terminal.submit("/logout spare");
  await terminal.shows("Remove spare from your config");
  terminal.press("y");
  await terminal.shows("Removed the provider spare.");
  expect(readFileSync(file, "utf8")).not.toContain("spare");
});
