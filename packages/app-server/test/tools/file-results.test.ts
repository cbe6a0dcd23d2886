import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { callTool, makeCalls, runCommand, say, startApp, writeFiles } from "@codex/testkit";
import { expect, test } from "vitest";

const read = (path, rest = {}) => callTool("read_file", { path, ...rest });
const PDF = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 200 200]/Contents 4 0 R/Resources<</Font<</F <</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length 36>> stream
BT /F 9 Tf 9 99 Td (Total 710) Tj ET
endstream endobj
trailer <</Root 1 0 R>>`;

test("read_file gives a file's length, a notebook's cells and a PDF's text", async () => {
  const outputs = [{ data: { "text/plain": ["2"], "image/png": "AAAA" } }];
  const files = {
    "long.txt": Buffer.from(`\uFEFF${"é😀\r\n".repeat(30_000)}`, "utf16le"),
    "a.ipynb": JSON.stringify({ cells: [{ cell_type: "code", source: ["a = 1\n", "a + 1"], outputs }] }),
    "a.PDF": PDF,
    "broken.pdf": "nothing",
  };
  const calls = [read("long.txt", { offset: 20_000, limit: 1 }), read("a.ipynb"), read("a.PDF"), read("broken.pdf")];
  const { told } = await makeCalls(calls, { files });
  expect(told[0]).toBe("20000\té😀\n[The file has 30000 lines. Continue with offset 20001.]");
  expect(told[1]).toContain("[Cell 1: code]\n3\ta = 1\n4\ta + 1\n5\t[Output]\n6\t2\n7\t[image/png, not shown]");
  expect(told[2]).toBe("1\t[Page 1 of 1]\n2\tTotal 710");
  expect(told[3]).toMatch(/^Cannot read \S+ as a PDF/);
});

test("grep_files shows the match in a long line", async () => {
  const files = { "a.js": `${"é".repeat(90_000)}needle(42)${"b".repeat(90_000)}\n` };
  const { told } = await makeCalls([callTool("grep_files", { pattern: "needle" })], { files });
  expect(told[0]).toMatch(/^a\.js:1:\[… 179850 bytes\]é{75}needle\(42\)b{240}\[… 89760 bytes\]$/);
});

test("a missing path suggests the near one, unless that is hidden", async () => {
  const files = { "src/cart/total.ts": "a", "Shot 9\u202fAM.png": "", "keys.txt": "", ".codexignore": "keys.txt\n" };
  const calls = [
    read("src/carts/total.js"),
    callTool("edit_file", { path: "total.ts", old_text: "a", new_text: "b" }),
    callTool("view_image", { path: "Shot 9 AM.png" }),
    read("key.txt"),
  ];
  const { told } = await makeCalls(calls, { files });
  const suggested = told.map((text) => /Did you mean (.*)\?/.exec(text)?.[1]);
  expect(suggested).toEqual(["src/cart/total.ts", "src/cart/total.ts", "Shot 9\u202fAM.png", undefined]);
});

const RULES = {
  "web/AGENTS.md": "RULE-WEB",
  "web/ui/AGENTS.md": "RULE-UI",
  "web/ui/a": "a",
  "api/AGENTS.md": "RULE-API",
};
const rulesIn = (app) => app.model.requests.at(-1).text.match(/RULE-\w+/g);

test("a folder's instructions arrive once, also after a resume, and again after a compaction", async () => {
  const work = [[read("web/ui/a"), read("web/ui/a")], say("Done.")];
  const replies = [...work, ...work, say("A summary."), runCommand("cd api && ls"), ...work];
  const first = await startApp({ files: RULES, replies });
  const threadId = await first.startThread();
  await first.runTurn(threadId, "go");
  expect(rulesIn(first)).toEqual(["RULE-WEB", "RULE-UI"]);
  const app = await first.restart();
  await app.request("thread/resume", { threadId });
  await app.runTurn(threadId, "again");
  expect(rulesIn(app)).toEqual(["RULE-WEB", "RULE-UI"]);
  await app.request("thread/compact/start", { threadId });
  await app.finishTurnAt(1);
  await app.runTurn(threadId, "more");
  expect(rulesIn(app).sort()).toEqual(["RULE-API", "RULE-UI", "RULE-WEB"]);
});

test("instructions beside the working folder arrive, but not a dependency's or an untrusted project's", async () => {
  const files = { ...RULES, ".git/HEAD": "ref: refs/heads/main\n", "node_modules/x/AGENTS.md": "RULE-X" };
  const work = [runCommand("ls ../api/ ../node_modules/x/"), say("Done.")];
  const app = await startApp({ files, trusted: false, replies: [...work, ...work] });
  const { cwd, codexHome } = app.project;
  await app.ask("go", { cwd: join(cwd, "web") });
  expect(rulesIn(app)).toEqual(["RULE-WEB", "RULE-API"]);
  appendFileSync(join(codexHome, "config.toml"), `[projects."${cwd}"]\ntrust_level = "untrusted"\n`);
  await app.ask("go", { cwd: join(cwd, "web") });
  expect(rulesIn(app)).toBeNull();
});

test("an outer repository's and an added folder's instructions arrive, but not those of any other folder", async () => {
  const head = "ref: refs/heads/main\n";
  const files = { ".git/HEAD": head, "AGENTS.md": "RULE-OUTER", a: "a", "inner/.git/HEAD": head };
  const paths = ["../../other/a", "../a", "../../added/lib/a"];
  const app = await startApp({ files, replies: [...paths.map((path) => read(path)), say("Done.")] });
  const beside = {
    "added/AGENTS.md": "RULE-ADDED",
    "added/lib/a": "a",
    "other/AGENTS.md": "RULE-OTHER",
    "other/a": "a",
  };
  writeFiles(app.project.path(".."), beside);
  const addDirs = [app.project.path("../added")];
  await app.ask("go", { cwd: app.project.path("inner"), sandbox: "workspace-write", addDirs });
  const arrived = app.model.requests.map(({ text }) => text.match(/RULE-\w+/g));
  expect(arrived).toEqual([null, null, ["RULE-OUTER"], ["RULE-OUTER", "RULE-ADDED"]]);
});

test("past the size cap the model gets only the path", async () => {
  const { app } = await makeCalls([read("web/ui/a")], { files: RULES, config: "project_doc_max_bytes = 20" });
  expect(rulesIn(app)).toEqual(["RULE-WEB"]);
  expect(app.model.requests.at(-1).text).toMatch(/web\/ui\/AGENTS\.md.*\n.*no room/);
});
