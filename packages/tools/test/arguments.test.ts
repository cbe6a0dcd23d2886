import { expect, test } from "vitest";
import { parseArguments, ToolError, ToolRegistry, toolSpec } from "../src/index.ts";
import { toolbox } from "./helpers.ts";

test.each([
  ["exec_command", "{", /not valid JSON.*cmd \(required\)/],
  ["write_file", `{"path":"a","content":"${"x".repeat(5000)}`, /cut off.*smaller calls/],
  ["exec_command", "", /cmd: missing/],
  ["exec_command", "[]", /expected object/],
  ["exec_command", { cmd: " " }, /cmd is empty/],
  ["exec_command", { cmd: "true", user: "root" }, /"user".*cmd \(required\)/],
  ["exec_command", { cmd: "true", workdir: "absent" }, /absent: no such file/],
  ["exec_command", { cmd: "true", workdir: "file" }, /not a folder/],
  ["exec_command", { cmd: "true", shell: "no-such-shell" }, /Cannot start no-such-shell/],
  ["exec_command", { cmd: "true\0" }, /NUL/],
  ["exec_command", { cmd: `: ${"x".repeat(3_000_000)}` }, /too long/],
  ["write_stdin", { session_id: 1 }, /no session 1/],
  ["apply_patch", { input: "--- a/file" }, /must start with/],
  ["apply_patch", { input: "*** Begin Patch\n*** Update File: file\n-absent\n*** End Patch" }, /file, hunk 1/],
  ["write_file", { path: "sub", content: "" }, /is a folder.*holds a\./],
  ["edit_file", { path: ".", old_text: "a", new_text: "b" }, /is a folder.*holds file, sub\/\./],
  ["edit_file", { path: "absent", old_text: "a", new_text: "b" }, /no such file/],
  ["read_file", { path: "sub" }, /is a folder/],
  ["read_file", { path: "/dev/zero" }, /not a regular file/],
  ["read_file", { path: "file", offset: 9 }, /only 1 lines/],
  ["read_file", { path: "file", limit: 0 }, /limit: /],
  ["read_file", { path: "a\0" }, /Cannot read/],
  ["list_dir", { path: "file" }, /not a folder/],
  ["grep_files", { pattern: "(" }, /unclosed group/],
  ["grep_files", { pattern: "a", glob: "[" }, /glob/],
  ["grep_files", { pattern: "a", path: "absent" }, /no such file/],
  ["view_image", { path: "file" }, /not a PNG/],
  ["update_plan", { plan: [{ step: "a", status: "later" }] }, /plan\.0\.status/],
])("bad call %# of %s tells the model what is wrong", async (name, input, message) => {
  const error = await toolbox({ file: "text\n", "sub/a": "" })
    .call(name, input)
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ToolError);
  expect(error.message).toMatch(message);
});

test("null stands for a parameter that is left out", async () => {
  expect(await toolbox({ a: "x" }).text("read_file", { path: "a", offset: null, limit: null })).toBe("1\tx");
});

test("a patch may come as a custom call, as JSON or as bare text", () => {
  const tool = toolbox().registry.get("apply_patch")!;
  const input = "*** Begin Patch";
  const call = { call_id: "call", name: tool.name };
  expect([
    parseArguments(tool, { ...call, type: "custom_tool_call", input }),
    parseArguments(tool, { ...call, type: "function_call", arguments: JSON.stringify({ input }) }),
    parseArguments(tool, { ...call, type: "function_call", arguments: input }),
  ]).toEqual([{ input }, { input }, { input }]);
});

test("each tool has a plain object schema", () => {
  const { registry } = toolbox();
  const specs = registry.names().map((name) => toolSpec(registry.get(name)!));
  expect(specs.map(({ parameters }) => parameters.type)).toEqual(Array(11).fill("object"));
  expect(JSON.stringify(specs)).not.toMatch(/\$schema|9007199254740991/);
  expect(toolSpec(registry.get("write_stdin")!).parameters).toMatchObject({
    required: ["session_id"],
    properties: { session_id: { type: "integer" } },
  });
});

test("two tools cannot share a name", () => {
  const tool = toolbox().registry.get("read_file")!;
  expect(() => new ToolRegistry([tool, tool])).toThrow(/Two tools are named read_file/);
});

test("update_plan reports the steps", async () => {
  const { call, report } = toolbox();
  await call("update_plan", { plan: [{ step: "Look", status: "in_progress" }] });
  expect(report.plan).toHaveBeenCalledWith(null, [{ step: "Look", status: "inProgress" }]);
});

test("a folder that is given for a file is answered with a few of its names, and no hidden one", async () => {
  const names = [".dot", "a-secret", ..."bcdefghijklm".split("")];
  const { confine, call } = toolbox(Object.fromEntries(names.map((name) => [name, ""])));
  confine("a-secret");
  await expect(call("read_file", { path: "." })).rejects.toThrow("It holds b, c, d, e, f, g, h, i, j, k and 2 more.");
});
