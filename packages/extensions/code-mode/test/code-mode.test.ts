import { join } from "node:path";
import {
  callTool,
  isRunning,
  itemsOf,
  makeCalls,
  needsSandbox,
  runCodex,
  runScript,
  say,
  startApp,
  TestProject,
  until,
} from "@codex/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { typeOf } from "../src/declarations.ts";
import { readPragma } from "../src/pragma.ts";

const model = "gpt-6.3-astra";
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const adding = (name) => JSON.stringify(`*** Begin Patch\n*** Add File: ${name}\n+new\n*** End Patch`);
const output = (told) => told.split("\nOutput:\n").slice(1).join("\nOutput:\n");
const run = (sources, options = {}) => makeCalls(sources.map(runScript), { model, ...options });

test("a model that was trained for it gets exec and wait in its first item, and the others keep plain tools", async () => {
  const { app } = await run([]);
  const [request] = app.model.requests;
  expect(request.toolNames).toEqual(["web_search", "exec", "wait"]);
  const [first] = request.body.input;
  expect(first).toMatchObject({ type: "additional_tools", role: "developer", tools: [{ name: "functions" }] });
  const [exec] = first.tools[0].tools;
  expect(exec).toMatchObject({ type: "custom", format: { syntax: "lark" } });
  expect(exec.description).toMatch(
    /tools\.exec_command\(args: {\ncmd: string;[^]*tools\.apply_patch\(input: string\)[^]*monitor_start/,
  );
  expect(JSON.stringify(first).length).toBeLessThan(7000);
  for (const options of [{ model: "gpt-5.5" }, { config: "code_mode.enabled = false" }]) {
    const plain = (await run([], options)).app.model.requests[0];
    expect(plain.body.tools.map(({ name }) => name)).toContain("exec_command");
    expect(plain.toolNames).not.toContain("exec");
  }
});

test("on a socket the tools are sent once", async () => {
  const { app, told } = await run(["text(1)"], { provider: "supports_websockets = true" });
  expect(output(told[0])).toBe("1");
  expect(app.model.requests.map(({ transport, body }) => [transport, body.input[0].type])).toEqual([
    ["websocket", "additional_tools"],
    ["websocket", "custom_tool_call_output"],
  ]);
});

test("inner calls give values, are shown, can be undone, and the thread resumes", async () => {
  const script = `
    await Promise.all([tools.apply_patch(${adding("a.txt")}), tools.edit_file({ path: "a.txt", old_text: "new", new_text: "é\\0😀" })]);
    const { exit_code, output } = await tools.exec_command({ cmd: "cat a.txt; exit 3" });
    text({ exit_code, output });
    text(output.trim());
    image(await tools.view_image({ path: "p.png" }));
    store("kept", { n: 7 });
    exit();
    text("never");`;
  const app = await startApp({
    model,
    replies: [runScript(script), runScript('text(load("kept")); text(load("other"))'), say("Done."), say("Again.")],
    files: { "p.png": Buffer.from(PIXEL, "base64") },
    capabilities: { experimentalApi: true, protocolExtensions: true },
  });
  const threadId = await app.startThread();
  const turn = await app.runTurn(threadId, "go");
  const { toolResults, body } = app.model.requests[2];
  expect(toolResults[0]).toMatch(/^Script completed\nWall time \d+\.\d seconds\nOutput:\n/);
  expect(output(toolResults[0]).trim()).toBe('{"exit_code":3,"output":"é\\u0000😀\\n"}\né\0😀');
  expect(output(toolResults[1])).toBe('{"n":7}\nundefined');
  expect(JSON.stringify(body)).toContain(`"image_url":"data:image/png;base64,${PIXEL}"`);
  const kinds = ["fileChange", "fileChange", "commandExecution", "imageView", "dynamicToolCall", "dynamicToolCall"];
  expect(turn.items.slice(1, -1).map(({ type }) => type)).toEqual(kinds);
  await app.request("checkpoint/undo", { threadId, cwd: app.project.cwd });
  expect(app.project.read("a.txt")).toBeNull();

  const later = await app.restart();
  const { thread } = await later.request("thread/resume", { threadId });
  expect(thread.turns[0].items.slice(1, -1).map(({ type }) => type)).toEqual(kinds);
  await later.runTurn(threadId, "more");
  expect(later.model.requests[3].body.input.slice(0, body.input.length)).toEqual(body.input);
});

test("after a resume, a script that loads is told once that the store was emptied", async () => {
  const load = () => runScript('text(load("kept"))');
  const replies = [runScript('store("kept", 1)'), load(), say("a"), load(), load(), say("b")];
  const app = await startApp({ model, replies });
  const threadId = await app.startThread();
  await app.runTurn(threadId, "go");
  const later = await app.restart();
  await later.request("thread/resume", { threadId });
  await later.runTurn(threadId, "more");
  expect(app.model.requests.map(({ text }) => text.split("emptied the store").length - 1)).toEqual([0, 0, 0, 0, 1, 1]);
});

test("any model can opt in, and gets an MCP tool's result as data", async () => {
  const server = join(import.meta.dirname, "adding-server.mjs");
  const config = `code_mode.enabled = true\nmcp_servers.sums = { command = "${process.execPath}", args = ["${server}"], required = true }`;
  const script = `text(ALL_TOOLS.find(({ name }) => name.endsWith("add_up")).description);
    text((await tools.mcp__sums__add_up({ a: 2, b: 3 })).structuredContent)`;
  const { app, told } = await run([script], { model: "other", wire: "chat", config });
  expect(app.model.requests[0].toolNames).toEqual(["exec", "wait", "call_tool"]);
  expect(told[0]).toMatch(/a: number;[^]*{"sum":5}/);
});

test("the sandbox, hidden files and hooks hold, and a refusal is told even if the script swallows it", async (context) => {
  needsSandbox(context);
  const hooks = {
    PreToolUse: [{ matcher: "list_dir", hooks: [{ type: "command", command: "echo no lists >&2; exit 2" }] }],
  };
  const script = `text((await tools.exec_command({ cmd: "touch planted" })).output);
    await Promise.allSettled([tools.read_file({ path: ".env" }), tools.list_dir({ path: "." }), tools.apply_patch(${adding("b")})])`;
  const { app, told } = await run([script], {
    thread: { sandbox: "read-only" },
    files: { ".codexignore": ".env\n", ".env": "secret" },
    homeFiles: { "hooks.json": JSON.stringify({ hooks }) },
    flags: { overrides: ["bypass_hook_trust=true"] },
  });
  expect(told[0]).toMatch(/Read-only file system[^]*read_file was refused[^]*no lists[^]*apply_patch was refused/);
  expect([app.project.read("planted"), app.project.read("b")]).toEqual([null, null]);
});

test("each call is put to the user, and the script does not yield while they think", async () => {
  const script = `// @exec: {"yield_time_ms": 1500}
    for (const cmd of ["touch yes", "touch no"]) await tools.exec_command({ cmd }).catch((reason) => text(typeof reason))`;
  const app = await startApp({ model, replies: [runScript(script), say("Done.")] });
  app.client.respondTo("item/commandExecution/requestApproval", async ({ command }) => {
    if (!command.includes("yes")) return { decision: "decline" };
    await new Promise((done) => setTimeout(done, 1600));
    return { decision: "accept" };
  });
  await app.ask("go", { approvalPolicy: "always" });
  expect(app.model.requests[1].toolResults[0]).toMatch(/^Script completed[^]*string\n.*The user declined/);
  expect([app.project.read("yes"), app.project.read("no")]).toEqual(["", null]);
});

test("a script yields, is waited for, is terminated, and does not outlive its turn", async () => {
  const sleeping = (name) => `tools.exec_command({ cmd: "echo $$ > ${name}; exec sleep 600", yield_time_ms: 300000 })`;
  const started = (name) => async () => {
    await until(() => app.project.read(name), name);
    return name === "first" ? callTool("wait", { cell_id: "2", terminate: true }) : say("Done.");
  };
  const replies = [
    runScript('text("a"); yield_control(); await new Promise((done) => setTimeout(done, 300)); text("b")'),
    callTool("wait", { cell_id: "1" }),
    callTool("wait", { cell_id: "1" }),
    runScript(`// @exec: {"yield_time_ms": 1}\nawait ${sleeping("first")}`),
    started("first"),
    runScript(`yield_control(); await ${sleeping("second")}; await tools.exec_command({ cmd: "touch late" })`),
    started("second"),
  ];
  const app = await startApp({ model, replies });
  const turn = await app.ask("go");
  expect(app.model.requests.at(-1).toolResults.map((told) => told.replace(/\nWall time.*\nOutput:\n/, "|"))).toEqual([
    "Script running with cell ID 1|a",
    "Script completed|b",
    expect.stringContaining("cell 1 not found"),
    "Script running with cell ID 2|",
    "Script terminated|",
    "Script running with cell ID 3|",
  ]);
  expect(itemsOf(turn, "commandExecution")).toHaveLength(2);
  expect(["first", "second"].map((name) => isRunning(app.project.read(name)))).toEqual([false, false]);
});

test("an interrupt ends a script that never pauses", async () => {
  const app = await startApp({ model, replies: [runScript('await tools.exec_command({ cmd: "true" }); for (;;);')] });
  const ref = await app.startTurn(await app.startThread(), "go");
  await app.waitFor("item/completed", ({ item }) => item.type === "commandExecution");
  await app.request("turn/interrupt", ref);
  expect((await app.finish(ref)).status).toBe("interrupted");
});

test("a bad script fails alone, and says why", async () => {
  const cases = [
    ["let x = ;", /SyntaxError/],
    ['text("a");\nthrow new Error("boom")', /a\nScript error:\nError: boom\n.*script.js:2/],
    ['await import("node:fs")', /Script failed[^]*node:fs/],
    [
      "text([typeof process, typeof require, typeof fetch, typeof std, typeof os].join())",
      /\n(undefined,){4}undefined$/,
    ],
    ['await tools.exec("1")', /no tool named exec\. Use one of: exec_command/],
    ["await tools.exec_command({})", /Wrong arguments for exec_command/],
    ["await new Promise(() => {})", /nothing will settle/],
    ["/(a+)+$/.test('a'.repeat(60) + '!')", /computed for more than 2 s/],
    ["const all = []; for (;;) all.push(new Uint8Array(1e6))", /32 MiB of memory/],
    ["const down = () => down() + 1; down()", /stack overflow/],
    ['for (;;) text("x".repeat(1e6))', /limited to 8000000 characters of text/],
    ['image("data:image/png;base64,AAAA")', /An image was left out/],
    ['// @exec: {"foo": 1}\n1', /@exec line is wrong.*foo/],
    ['// @exec: {"max_output_tokens": 20}\ntext("x".repeat(500))', /bytes omitted/],
  ];
  const config = "code_mode = { max_busy_ms = 2000, max_memory_mib = 32 }";
  const { told } = await run(
    cases.map(([source]) => source),
    { config },
  );
  expect(told).toEqual(cases.map(([, expected]) => expect.stringMatching(expected)));
});

test("the built program runs a script", async () => {
  const project = await TestProject.create({ model, replies: [runScript("text(6 * 11111)"), say("Done.")] });
  expect((await runCodex(project, ["exec", "go"])).status).toBe(0);
  expect(project.model.requests[1].toolResults[0]).toContain("66666");
});

test("schemas become types, even those that refer to themselves", () => {
  const list = { type: "array", items: { enum: ["a", 1] }, description: "Two\nlines." };
  expect(typeOf({ properties: { "a-b": list, n: { type: ["integer", "null"] } }, required: ["n"] })).toBe(
    '{\n"a-b"?: Array<"a" | 1>; // Two lines.\nn: number | null;\n}',
  );
  const keys = fc.constantFrom("type", "properties", "items", "anyOf", "enum", "$ref", "required", "a");
  const schemas = fc.object({ key: keys, values: [fc.constantFrom("#", "#/properties", "object", "array", null, 1)] });
  fc.assert(
    fc.property(schemas, (schema) => typeOf(schema).length > 0),
    { seed: 1 },
  );
});

test("the options line is read only at the start, with any line ending", () => {
  const property = fc.property(
    fc.nat(),
    fc.constantFrom("\n", "\r\n"),
    fc.constantFrom("", " ", "\uFEFF"),
    (ms, end, lead) => {
      const line = `${lead}// @exec: {"yield_time_ms": ${ms}}${end}`;
      expect([readPragma(`${line}1`), readPragma(`1${end}${line}`)]).toEqual([{ yield_time_ms: ms }, {}]);
    },
  );
  fc.assert(property, { seed: 1 });
});
