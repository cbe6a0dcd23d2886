import { applyPatch, callTool, needsSandbox, patchOf, runCommand, say, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

const SHARED = "a line that both files have";
const RULES = [
  [".codexignore", "/private/\n*.old\n"],
  [".claude/settings.json", JSON.stringify({ permissions: { deny: ["Read(private/**)", "Read(*.old)"] } })],
];

test.for(RULES)("what %s hides does not reach the model from Git's history", async ([name, rules], context) => {
  needsSandbox(context);
  const commands = [
    "git show HEAD:private/list HEAD~:private/list HEAD~:gone.old",
    "git log -p",
    "git grep -n . HEAD; git blame HEAD -- private/list",
    "git cat-file blob $(git rev-parse HEAD:private/long) | head -c 500",
    "git clone -q . copy",
    "grep -rn BIRD copy/private; cat open",
  ];
  const app = await startApp({
    files: { [name]: rules, open: `${SHARED}\n`, "private/list": "the first BIRD\n", "gone.old": "a removed BIRD\n" },
    replies: [
      ...commands.map((command) => runCommand(command)),
      callTool("read_file", { path: "copy/private/list" }),
      applyPatch(patchOf("*** Add File: made", "+[masked:hidden-file]")),
      say("Done."),
    ],
  });
  const { project } = app;
  project.commitAll("first");
  project.git("rm", "--quiet", "gone.old");
  project.write({ "private/list": `  the second BIRD\r\n${SHARED}\n`, "private/long": "BIRD,".repeat(500) });
  project.write({ "private/pin": "4821-7\n" });
  project.commitAll("second");
  await app.ask("go", { sandbox: "workspace-write" });
  const told = app.model.requests.at(-1)!.toolResults;
  expect(told.join("\n")).not.toMatch(/BIRD|4821-7/);
  expect(told.map((text) => text.includes("[masked:hidden-file]"))).toEqual([
    true,
    true,
    true,
    true,
    false,
    true,
    true,
    true,
  ]);
  expect(told[1]).toContain(`+++ b/open\n@@ -0,0 +1 @@\n+${SHARED}\n`);
  expect(told[2]).toContain(`HEAD:open:1:${SHARED}\n`);
  expect(project.read("made")).toBeNull();
});
