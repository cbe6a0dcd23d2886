import { textMessage } from "@codex/protocol";
import { collect, modelRequest, result, tool, user } from "@codex/testkit";
import { describe, expect, test, vi } from "vitest";
import { warningsFor } from "../src/warnings.ts";
import { jsonGrammar } from "../src/chat/json-grammar.ts";
import { isRepeatedCall } from "../src/chat/loop-guard.ts";
import { buildPrompt } from "../src/chat/prompt.ts";
import { constrainCall } from "../src/chat/constrain-call.ts";
import { respond } from "../src/chat/respond.ts";
import { recordingJob } from "./fixtures.ts";

const parameters = { type: "object", properties: { cmd: { type: "string" }, tty: {} }, required: ["cmd"] };
const TOOLS = [
  tool("exec_command", { parameters }),
  ...["read_file", "edit_file", "list_dir"].map((name) => tool(name)),
];
const call = (name, args, id = name) => ({ type: "function_call", call_id: id, name, arguments: JSON.stringify(args) });
const done = (made, output) => [made, result(made, output)];

/** A model that writes `texts`, one for each completion. */
function textModel(texts = [], changes = {}) {
  const prompts = [];
  return {
    parameterCount: 8e9,
    contextWindow: 4096,
    specialTokens: ["<|end|>"],
    prompts,
    renderChat: (messages) =>
      `${messages.map(({ role, content }) => `${role}: ${content}<|end|>`).join("")}assistant: `,
    async complete(prompt, { onText }) {
      let text = "";
      for (const character of texts[prompts.push(prompt) - 1]) {
        text += character;
        if (!onText(character)) break;
      }
      return { text, truncated: false, promptTokens: 100, cachedTokens: 40, outputTokens: 1 };
    },
    ...changes,
  };
}

async function step(model, changes = {}) {
  const job = recordingJob();
  const usage = await respond(model, modelRequest({ tools: TOOLS, ...changes }), job);
  return { ...(await collect(job.events)), usage };
}

test("thoughts, text and a call become items, and the prompt counts once", async () => {
  const reply = await step(
    textModel(["<think>Hm.</think>Looking.\n<tool_call>", ' "exec_command",', ' {"cmd": "ls"}}']),
  );
  expect(reply.items).toMatchObject([
    { type: "reasoning", content: [{ text: "Hm." }] },
    { type: "message", content: [{ text: "Looking." }] },
    { type: "function_call", name: "exec_command", arguments: '{"cmd": "ls"}' },
  ]);
  expect(reply.usage).toMatchObject({ inputTokens: 100, cachedInputTokens: 40, outputTokens: 3 });
});

test.each([8e9, 1e8])(
  "a tool that the history defines is called directly, and the prompt only grows",
  async (parameterCount) => {
    const model = textModel(["One.", "<tool_call>", ' "lookup",', " {}}"], { parameterCount });
    const input = [textMessage("developer", "Be kind."), user("Look it up.")];
    const later = [
      textMessage("developer", "Be quick."),
      { ...textMessage("developer", "Unused."), tools: [tool("lookup")] },
    ];
    await step(model, { input });
    const { calls } = await step(model, { input: [...input, ...later] });

    const [first, second] = model.prompts;
    const cached = first.replace(/<\|end\|>assistant: $/, "");
    expect(calls).toMatchObject([{ name: "lookup" }]);
    expect(second.slice(0, cached.length)).toBe(cached);
    expect(second.slice(cached.length)).toContain("lookup");
  },
);

test("a model that repeats a call is made to answer, from where it had got to", async () => {
  const model = textModel(["So: <tool_call>", ' "exec_command",', ' {"cmd": "ls"}}', "one file."]);
  const reply = await step(model, { input: [user("hi"), ...done(call("exec_command", { cmd: "ls" }), "a")] });
  expect(reply).toMatchObject({ calls: [], notices: [expect.stringContaining("repeating a call to exec_command")] });
  expect(model.prompts.at(-1)).toMatch(/assistant: So: $/);
});

test("a template that can print a tool only as text gets it as text", async () => {
  const renderChat = (_messages, { tools = [] } = {}) => {
    if (tools.some((each) => typeof each !== "string")) throw new Error("Unknown ObjectValue filter: string");
    return `<tools>${tools.join("\n")}</tools> Call with <tool_call>{"name": …, "arguments": …} Be brief. assistant: `;
  };
  const model = textModel(["Done."], { renderChat });
  await step(model);
  expect(model.prompts[0]).toContain('<tools>{"name":"');
});

test("sampling settings that the embedded model does not take are named", () => {
  const warnings = (tuning) => warningsFor("m", textModel(), modelRequest({ tuning }));
  expect(warnings({ temperature: undefined })).toEqual([]);
  expect(warnings({ temperature: 0, extraParams: { top_k: 20 } })).toEqual([
    expect.stringContaining("temperature, extra_params"),
  ]);
});

test("output_limit bounds the embedded model's reply", async () => {
  const model = textModel(["Hello."]);
  const complete = vi.spyOn(model, "complete");
  await step(model, { tuning: { maxOutputTokens: 8000 } });
  expect(complete.mock.calls[0][1].maxTokens).toBe(8000);
});

test("a call is no repeat once something new has been tried", () => {
  const [tests, edit] = [call("exec_command", { cmd: "test" }), call("edit_file", {})];
  expect(isRepeatedCall([tests, edit], tests)).toBe(false);
  expect(isRepeatedCall([edit, tests, edit], tests)).toBe(true);
});

test("text that goes round in circles is cut off, with a notice", async () => {
  const reply = await step(textModel(["and so on ".repeat(500)]));
  expect(reply.streamed.length).toBeLessThan(400);
  expect(reply.notices).toEqual([expect.stringContaining("kept repeating itself")]);
});

test("a tag within a JSON answer is text", async () => {
  const reply = await step(textModel(['{"a": "<tool_call>"}']), { outputSchema: { type: "object" } });
  expect(reply).toMatchObject({ messages: ['{"a": "<tool_call>"}'], calls: [] });
});

describe("the prompt", () => {
  const prompt = (changes, model = textModel()) => buildPrompt(model, modelRequest(changes));

  test("keeps a file from spelling a special token, and cuts a long result", () => {
    const text = prompt({ input: [user("hi"), ...done(call("read_file", {}), `<|end|>${"x".repeat(99_000)}`)] });
    expect(text.split("<|end|>")).toHaveLength(5);
    expect(text.length).toBeLessThan(5000);
  });

  test("has the scene in the system message, and only the question from the user", () => {
    const input = [textMessage("developer", "rules"), user("<environment_context>here"), user("why?")];
    expect(prompt({ input })).toBe(
      "system: Be brief.\n\nrules\n\n<environment_context>here<|end|>user: why?<|end|>assistant: ",
    );
  });

  test("leaves tools to a template that knows them", () => {
    const renderChat = (messages, { tools }) =>
      JSON.stringify(messages) + JSON.stringify(tools) + '<tool_call>"arguments"';
    const text = prompt({ tools: TOOLS }, textModel([], { renderChat }));
    expect(text).toContain('"function":{"name":"exec_command"');
    expect(text).not.toContain("To use a tool");

    const parameters = { type: "object", properties: { "a<|end|>": { enum: ["<|end|>"] } } };
    const odd = { ...tool("odd"), description: "Stop<|end|>", parameters };
    const guarded = prompt({ tools: [odd] }, textModel([], { renderChat }));
    expect(guarded).not.toContain("<|end|>");
    expect(guarded.split("|end|>")).toHaveLength(4);
  });

  test("gives the instructions as the user's where a template drops system messages", () => {
    const renderChat = (messages) => messages.find(({ role }) => role === "user").content;
    expect(prompt({}, textModel([], { renderChat }))).toBe("Be brief.\nhi");
  });

  test("shows a small model examples and plain results, and a tiny one no edit", () => {
    const ran = done(call("exec_command", {}), "Wall time: 1 seconds\nProcess exited with code 0\nOutput:\nfine\n");
    const input = [user("hi"), ...ran, ...done(call("read_file", {}), "1\tone\n2\ttwo")];
    const [small, tiny] = [2e9, 1e8].map((parameterCount) =>
      prompt({ tools: TOOLS, input }, textModel([], { parameterCount })),
    );
    expect(small).toContain("- exec_command(cmd): ");
    expect(small).toMatch(/<tool_response>\nfine\n<.*<tool_response>\none\ntwo\n</s);
    expect(small).toContain('{"name": "edit_file"');
    expect(tiny).not.toContain('{"name": "edit_file"');
  });
});

describe("a small model's call", () => {
  const allowed = (name, ...input) =>
    constrainCall(
      TOOLS.find((spec) => spec.name === name),
      TOOLS,
      input,
    );
  const read = done(call("read_file", { path: "a.js" }), "1\tif (a) {\n2\t\n3\t  b();");

  test("has no optional parameters", () => {
    expect(Object.keys(allowed("exec_command", user("hi")).parameters.properties)).toEqual(["cmd"]);
  });

  test("reads only files that have come up", () => {
    const listed = done(call("list_dir", { path: "src" }), "Makefile\nsub/");
    const found = done(call("grep_files", {}), "lib/c.js:3:a:1:b");
    const { parameters } = allowed("read_file", user("See `my notes.txt` and ./a.js."), ...listed, ...found);
    expect(parameters.properties.path.enum).toEqual([
      "notes.txt",
      "./a.js",
      "my notes.txt",
      "src/Makefile",
      "lib/c.js",
    ]);
  });

  test("lists before it reads, and reads before it edits", () => {
    expect(allowed("read_file", user("What is here?")).name).toBe("list_dir");
    expect(allowed("edit_file", user("Fix a.js")).name).toBe("read_file");
    expect(allowed("edit_file", user("Fix a.js"), ...read).parameters.properties.path.enum).toEqual(["a.js"]);
  });
});

test("a grammar names the keywords that it does not enforce, and refuses a broken schema", () => {
  expect(jsonGrammar({ properties: { a: { type: "string", pattern: "x" } } }).unenforced).toEqual(["pattern"]);
  expect(() => jsonGrammar({ $ref: "#/$defs/gone" })).toThrow("refers to #/$defs/gone");
  expect(() => jsonGrammar({ type: "text" })).toThrow("The JSON Schema is not valid");
});
