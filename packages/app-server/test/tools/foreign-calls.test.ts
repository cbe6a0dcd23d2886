import { applyPatch, callTool, itemsOf, makeCalls, say, startApp } from "@codex/testkit";
import { expect, test } from "vitest";

const files = { "a.txt": "one\ntwo\nthree\n", "src/b.ts": "Needle\n" };
const options = { model: "qwen3-coder", files };

test.for([
  ["Bash", { command: "echo $((6 * 7))", description: "Multiply", timeout: 120000 }, /42/],
  ["shell", { command: ["bash", "-lc", "ls"], cwd: "src" }, /b\.ts/],
  ["execute_bash", { command: "sleep 0.2; echo late", timeout: 30 }, /late/],
  ["functions.exec_command", { cmd: ["printf", "%s|", "a b", "$HOME"], tty: "False" }, /a b\|\$HOME\|/],
  ["exec_command", JSON.stringify(JSON.stringify({ cmd: "echo twice" })), /twice/],
  ["exec_command", { arguments: '{"cmd":"echo wrapped"}' }, /wrapped/],
  ["Read", { file_path: "a.txt", offset: "2", limit: "1" }, /^2\ttwo\n(?!.*three)/s],
  ["str_replace_editor", { command: "view", path: "a.txt", view_range: [3, -1] }, /^3\tthree/],
  ["Grep", { pattern: "needle", "-i": true, include: "*.ts", output_mode: "content" }, /b\.ts.*Needle/s],
  ["Glob", { pattern: "**/*.ts" }, /src\/b\.ts/],
  ["LS", {}, /a\.txt/],
  ["TodoWrite", { todos: '[{"content":"Look","status":"pending","activeForm":"Looking"}]' }, /Plan updated/],
  ["Teleport", {}, /no tool named Teleport/],
])("%s with %j does what was meant", async ([name, input, result]) => {
  expect((await makeCalls([callTool(name, input)], options)).told[0]).toMatch(result);
});

test("other agents' edits change the file, and several stop at the first that fails", async () => {
  const edits = ["two", "absent", "three"].map((text) => ({ old_string: text, new_string: text.toUpperCase() }));
  const { app, told } = await makeCalls(
    [
      callTool("str_replace_editor", { command: "str_replace", path: "a.txt", old_str: "one", new_str: "1" }),
      callTool("MultiEdit", { file_path: "a.txt", edits }),
      callTool("Write", { filePath: "c.json", content: { a: 1 } }),
    ],
    options,
  );
  expect(app.project.read("a.txt")).toBe("1\nTWO\nthree\n");
  expect(told[1]).toMatch(/^Edit 2 of 3 failed/);
  expect(app.project.read("c.json")).toBe('{\n  "a": 1\n}\n');
});

test("an editor's insert adds whole lines, and a wrong count of replacements changes nothing", async () => {
  const insert = (insert_line, text) =>
    callTool("str_replace_editor", { command: "insert", path: "w.txt", insert_line, ...text });
  const replace = (count) =>
    callTool("replace", { file_path: "x.txt", old_string: "x", new_string: `${count}`, expected_replacements: count });
  const { app, told } = await makeCalls(
    [
      insert(2, { new_str: "end" }),
      insert("1", { insert_text: "1\n2\n" }),
      insert(0, { new_str: "top" }),
      insert(9, { new_str: "far" }),
      replace(2),
      replace(3),
    ],
    { ...options, files: { "w.txt": "\uFEFFa\r\nb", "x.txt": "x x x\n" } },
  );
  expect([app.project.read("w.txt"), app.project.read("x.txt")]).toEqual([
    "\uFEFFtop\r\na\r\n1\r\n2\r\nb\r\nend",
    "3 3 3\n",
  ]);
  expect(told.slice(3, 5)).toEqual([
    expect.stringContaining("ends at line 6"),
    expect.stringContaining("3 times, not 2"),
  ]);
  expect(JSON.stringify(app.model.requests[0].body)).not.toMatch(/after_line|"occurrences"/);
});

test("the policy and the user see the real tool, and the history keeps the call as it was made", async () => {
  const call = callTool("Bash", { command: "touch made", dangerouslyDisableSandbox: true });
  const app = await startApp({ ...options, replies: [call, say("Done.")] });
  const asked = [];
  app.client.respondTo("item/commandExecution/requestApproval", ({ command }) => {
    asked.push(command);
    return { decision: "decline" };
  });
  const turn = await app.ask("go", { approvalPolicy: "untrusted" });
  expect(asked).toEqual([expect.stringContaining("touch made")]);
  expect(itemsOf(turn, "commandExecution")).toMatchObject([{ status: "declined" }]);
  expect(app.project.read("made")).toBeNull();
  expect(app.model.requests[1].body.input).toContainEqual(expect.objectContaining({ name: "Bash" }));
});

test("another name does not reach a tool that is switched off", async () => {
  const calls = [callTool("Bash", { command: "touch made" }), callTool("Glob", { pattern: "*" })];
  const { told } = await makeCalls(calls, { ...options, config: "features.shell_tool = false" });
  expect(told).toEqual([expect.stringMatching(/no tool named Bash/), expect.stringMatching(/no tool named Glob/)]);
});

test("a tool that is defined elsewhere keeps its name, and gets arguments that fit its schema", async () => {
  const properties = {
    file_path: { type: "string" },
    id: { type: "string" },
    count: { anyOf: [{ type: "integer" }, { type: "null" }] },
    tags: { type: "array", items: { $ref: "#/$defs/tag" } },
    note: { type: "string" },
  };
  const inputSchema = { type: "object", properties, required: ["file_path"], $defs: { tag: { type: "number" } } };
  const input = { path: "a", id: "007", count: "3", tags: '["1", 2]', note: null };
  const app = await startApp({ replies: [callTool("bash", JSON.stringify(JSON.stringify(input))), say("Done.")] });
  const got = [];
  app.client.respondTo("item/tool/call", (call) => {
    got.push(call.arguments);
    return { success: true, contentItems: [] };
  });
  await app.ask("go", { dynamicTools: [{ type: "function", name: "bash", description: "Ours.", inputSchema }] });
  expect(got).toEqual([{ file_path: "a", id: "007", count: 3, tags: [1, 2] }]);
});

test("a patch may take a lone carriage return for a line break", async () => {
  const patch = applyPatch("*** Begin Patch\n*** Update File: a\n one\n-two\n+2\n three\n*** End Patch");
  const { app } = await makeCalls([patch], { files: { a: "one\rtwo\rthree\r\nfour" } });
  expect(app.project.read("a")).toBe("one\r2\rthree\r\nfour");
});

const CODE = "a();\nb();\nc();\nd();\ne();\n";

test.for([
  ["write_file", { path: "m.js", content: "A();\n// ... rest of the file unchanged ...\n" }],
  ["edit_file", { path: "m.js", old_text: "a();\nb();\nc();\nd();", new_text: "A();\n/* existing code */" }],
  [
    "apply_patch",
    { input: "*** Begin Patch\n*** Delete File: m.js\n*** Add File: m.js\n+A();\n+// ...\n*** End Patch" },
  ],
])("a placeholder in %s does not replace code", async ([name, input]) => {
  const calls = [callTool("read_file", { path: "m.js" }), callTool(name, input)];
  const { app, told } = await makeCalls(calls, { files: { "m.js": CODE } });
  expect(told[1]).toMatch(/is a placeholder/);
  expect(app.project.read("m.js")).toBe(CODE);
});
