import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  applyPatch,
  callTool,
  isRunning,
  makeCalls,
  needsProgram,
  needsSandbox,
  runCommand,
  say,
  startApp,
  tempFolder,
  until,
} from "@codex/testkit";
import { expect, test } from "vitest";

const env = { PATH: `${join(import.meta.dirname, "../node_modules/.bin")}:${process.env.PATH}` };
const lsp = (operation, path, line?, column?, query?) => callTool("lsp", { operation, path, line, column, query });
const edit = (path, old_text, new_text) => callTool("edit_file", { path, old_text, new_text });
const server = (script) => `lsp_servers.odd = { command = "sh", args = ["-c", '${script}'], extensions = ["ODD"] }`;

test("pyright answers in a read-only sandbox, with right columns after emoji, a BOM and CRLF", async (context) => {
  needsSandbox(context);
  const files = {
    "shapes.py": "class Circle:\n    def area(self) -> int:\n        return 1\n",
    "main.py": '\uFEFFfrom shapes import Circle\r\nprint("😀😀😀😀😀😀😀😀", Circle().area(), nope)\r\n',
  };
  const calls = [
    lsp("definition", "main.py", 2, 28),
    lsp("references", "shapes.py", 2, 9),
    lsp("hover", "main.py", 2, 28),
    lsp("completion", "main.py", 2, 28, "are"),
    lsp("symbols", "shapes.py"),
    lsp("workspace_symbols", "main.py", undefined, undefined, "Circ"),
    lsp("diagnostics", "main.py"),
    lsp("hover", "main.py", 9, 1),
  ];
  const { told } = await makeCalls(calls, { files, env, thread: { sandbox: "read-only" } });
  expect(told).toEqual([
    "shapes.py:2:9 def area(self) -> int:",
    expect.stringContaining("main.py:2:28 print("),
    expect.stringContaining("def area() -> int"),
    "area",
    "class Circle shapes.py:1:7\n  method area shapes.py:2:9",
    "class Circle shapes.py:1:7",
    'main.py:2:36 error: "nope" is not defined',
    "There is no line 9. The file has 3.",
  ]);
});

test("the server sees what commands change, and no result shows a hidden file", async () => {
  const files = {
    ".codexignore": "secret.py\n",
    "secret.py": 'def key():\n    """hunter2"""\n',
    "main.py": "from secret import key\nfrom late import f\nkey(f)\n",
  };
  const calls = [
    lsp("definition", "main.py", 3, 1),
    lsp("hover", "main.py", 3, 1),
    lsp("symbols", "secret.py"),
    runCommand("printf '\\ndef f(): pass\\n' > late.py; echo 'print(f)' >> main.py"),
    lsp("definition", "main.py", 4, 7),
  ];
  const { told } = await makeCalls(calls, { files, env });
  expect(told.slice(0, 2)).toEqual(["No definition was found.", "That is defined in a hidden file."]);
  expect(told[2]).toContain("is hidden");
  expect(told[4]).toBe("late.py:2:5 def f(): pass");
});

test("a TypeScript edit lists the errors that it brought, also in a caller, and no old one", async (context) => {
  needsSandbox(context);
  const files = {
    "tsconfig.json": '{ "compilerOptions": { "lib": ["es5"], "types": [] } }',
    "lib.ts": "export const f = (n: number) => n;\nold_mistake;\n",
    "use.ts": 'import { f } from "./lib";\nf(1);\n',
  };
  const calls = [
    edit("use.ts", "f(1)", "f(2)"),
    edit("lib.ts", "export const f = (n: number) => n;", "\nexport const f = (n: string) => n + fresh;"),
    applyPatch("*** Begin Patch\n*** Add File: new.ts\n+export const a: string = 1;\n*** End Patch"),
  ];
  const { told } = await makeCalls(calls, { files, env, thread: { sandbox: "workspace-write" } });
  expect(told[0]).not.toMatch(/error/);
  expect(told[1]).toMatch(/lib\.ts:2:37 error: Cannot find name 'fresh'\.\nuse\.ts:2:3 error: Argument of type/);
  expect(told[1]).not.toContain("old_mistake");
  expect(told[2]).toMatch(/errors:\nnew\.ts:1:14 error: [^\n]*$/);
});

test("diagnostics that a server pushes are compared too", async (context) => {
  needsProgram(context, "clangd");
  const files = { "a.c": "int f(void) { return old; }\nint g(void) { return 1; }\n" };
  const { told } = await makeCalls([edit("a.c", "return 1", "return fresh")], { files });
  expect(told[0]).toMatch(/errors:\na\.c:2:22 error: [^\n]*'fresh'$/);
});

test("an untrusted project starts no server from PATH, and a missing one says what to install", async () => {
  const files = { "a.py": "x = 1\n", "a.go": "package a\n" };
  const calls = [lsp("symbols", "a.py"), edit("a.py", "1", "nope"), lsp("symbols", "a.go")];
  const config = 'lsp_servers.go.env.PATH = "/nowhere"';
  const { told } = await makeCalls(calls, { files, env, config, trusted: false });
  expect(told[0]).toContain("only in a trusted project");
  expect(told[1]).not.toContain("error");
  expect(told[2]).toContain("go install golang.org/x/tools/gopls");
});

test("a server that crashes is restarted three times, and edits go on", async () => {
  const calls = [edit("a.odd", "x", "y"), ...Array.from({ length: 4 }, () => lsp("symbols", "a.odd"))];
  const config = server("echo >> starts; echo broken >&2; exit 3");
  const { app, told } = await makeCalls(calls, { files: { "a.odd": "x" }, config });
  expect([app.project.read("a.odd"), app.project.read("starts")]).toEqual(["y", "\n\n\n\n"]);
  expect(app.seen("warning")[0]?.message).toContain("exited with code 3: broken");
  expect(told[4]).toContain("restarted 3 times");
});

test("a sandboxed server cannot write the project", async (context) => {
  needsSandbox(context);
  const options = { files: { "a.odd": "x" }, config: server("touch planted"), thread: { sandbox: "workspace-write" } };
  const { app, told } = await makeCalls([lsp("symbols", "a.odd")], options);
  expect(told[0]).toContain("Read-only file system");
  expect(app.project.read("planted")).toBeNull();
});

test("a server that hangs does not outlast an interrupt or its thread", async () => {
  const config = server("echo $$ > pid; exec sleep 600");
  const app = await startApp({ files: { "a.odd": "x" }, config, replies: [lsp("symbols", "a.odd")] });
  const turn = await app.startTurn(await app.startThread(), "go");
  const pid = await until(() => app.project.read("pid")?.trim(), "the server");
  await app.request("turn/interrupt", turn);
  expect((await app.finish(turn)).status).toBe("interrupted");
  await app.client.close();
  expect(isRunning(pid)).toBe(false);
});

/** Finds an error in a file that says "bad", but answers only once the file `go` exists. */
const SLOW_SERVER = `const { existsSync } = require("fs");
let [input, text] = ["", ""];
const send = (id, result) => {
  const body = JSON.stringify({ jsonrpc: "2.0", id, result });
  process.stdout.write("Content-Length: " + body.length + "\\r\\n\\r\\n" + body);
};
async function answer({ id, method, params }) {
  if (method === "initialize") return send(id, { capabilities: { diagnosticProvider: {} } });
  text = params?.textDocument?.text ?? params?.contentChanges?.[0].text ?? text;
  if (method !== "textDocument/diagnostic") return;
  const start = { line: 0, character: 0 };
  const items = text.includes("bad") ? [{ range: { start, end: start }, message: "It is bad." }] : [];
  while (!existsSync("go")) await new Promise((done) => setTimeout(done, 20));
  send(id, { kind: "full", items });
}
process.stdin.on("data", (chunk) => {
  input += chunk;
  for (let head; (head = /^Content-Length: (\\d+)\\r\\n\\r\\n/.exec(input)); ) {
    const end = head[0].length + Number(head[1]);
    if (input.length < end) return;
    answer(JSON.parse(input.slice(head[0].length, end)));
    input = input.slice(end);
  }
});`;
const slow = {
  files: { "a.odd": "good", "slow.cjs": SLOW_SERVER },
  config: server(`exec ${process.execPath} slow.cjs`),
};

test("a late report comes with the next result, and leaves out what was fixed meanwhile", async () => {
  const finish = runCommand("touch go; sleep 1.5");
  const broken = await makeCalls([edit("a.odd", "good", "bad"), finish], slow);
  expect(broken.told[0]).not.toContain("error");
  expect(broken.told[1]).toContain("introduced errors:\na.odd:1:1 error: It is bad.");
  const fixed = await makeCalls([edit("a.odd", "good", "bad"), edit("a.odd", "bad", "fine"), finish], slow);
  expect(fixed.told.join()).not.toContain("error");
});

test("errors that come after the last result send the model back to work", async () => {
  const finish = () => (writeFileSync(app.project.path("go"), ""), say("Done."));
  const app = await startApp({ ...slow, replies: [edit("a.odd", "good", "bad"), finish, say("I see.")] });
  expect((await app.ask("go")).reply).toBe("I see.");
  expect(app.model.requests[2].text).toContain("It is bad.");
});

test("the tool is offered only where a server can start", async () => {
  const isOffered = async (options) => {
    const { app } = await makeCalls([], { ...options, thread: { model: "gpt-5.5" } });
    return /\blsp\b/.test(JSON.stringify(app.model.requests[0].body.tools));
  };
  const shims = tempFolder();
  writeFileSync(join(shims, "rustup"), "", { mode: 0o755 });
  symlinkSync("rustup", join(shims, "rust-analyzer"));
  expect(await isOffered({ env })).toBe(true);
  expect(await isOffered({ env, trusted: false })).toBe(false);
  expect(await isOffered({ env: { PATH: shims, RUSTUP_HOME: shims } })).toBe(false);
});
