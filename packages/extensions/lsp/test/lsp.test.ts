import { join } from "node:path";
import {
  applyPatch,
  callTool,
  isRunning,
  makeCalls,
  needsProgram,
  needsSandbox,
  runCommand,
  startApp,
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
