import { callTool, say, startApp } from "@codex/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { functionName, namePrefix } from "../src/tools/names.ts";
import { toolParameters } from "../src/tools/schema.ts";
import { everything, quirky, servers } from "./support.ts";

test("a server gets numbers that the model sent as strings, in arguments that it encoded twice", async () => {
  const call = callTool("mcp__e__get_sum", JSON.stringify(JSON.stringify({ a: "40", b: "2" })));
  const app = await startApp({ config: servers({ e: everything() }), replies: [call, say("ok")] });
  await app.ask("go");
  expect(app.model.requests[1].toolResults[0]).toContain("is 42");
});

test("references, cycles and unions are kept, a bare object gets properties, and a bad tool fails alone", async () => {
  const node = { type: "object", properties: { next: { anyOf: [{ $ref: "#/$defs/node" }, { type: "null" }] } } };
  const cyclic = { type: "object", properties: { head: { $ref: "#/$defs/node" } }, $defs: { node } };
  const deep = Array(60)
    .fill(0)
    .reduce((items) => ({ items }), {});
  const tools = [
    { name: "cyclic", inputSchema: cyclic },
    { name: "bare", inputSchema: { type: "object" } },
    { name: "deep", inputSchema: { properties: { deep } } },
    { title: "no name" },
  ];
  const app = await startApp({ config: servers({ q: quirky({ tools }, { required: true }) }), replies: [say("ok")] });
  await app.ask("go");
  const offered = app.model.requests[0].body.tools.filter(({ name }) => name?.startsWith("mcp__"));
  expect(offered.map(({ type }) => type)).toEqual(["function", "function", "function"]);
  expect(offered.slice(0, 2).map(({ parameters }) => parameters)).toEqual([cyclic, { type: "object", properties: {} }]);
  expect(JSON.stringify(offered[2]).match(/items/g)).toHaveLength(48);
  expect(
    app
      .seen("warning")
      .map(({ message }) => message)
      .join(),
  ).toMatch(/not well formed/);
});

test("beyond 30 tools, over several pages, they load through tool_search", async () => {
  const tools = Array.from({ length: 40 }, (_, index) => ({ name: `t${index}`, description: `topic${index}x` }));
  const replies = [callTool("tool_search", { query: "topic39x" }), say("ok")];
  const app = await startApp({ config: servers({ q: quirky({ tools }, { required: true }) }), replies });
  await app.ask("go");
  const offered = app.model.requests.map(({ toolNames }) => toolNames.filter((name) => name.startsWith("mcp__")));
  expect(offered).toEqual([[], ["mcp__q__t39"]]);
});

test("tool_search names every server, however many tools the first has", async () => {
  const tools = Array.from({ length: 300 }, (_, index) => ({ name: `some_tool_${index}` }));
  const config = servers({ a: quirky({ tools }, { required: true }), z: quirky({}, { required: true }) });
  const app = await startApp({ config, replies: [say("ok")] });
  await app.ask("go");
  const { description } = app.model.requests[0].body.tools.find(({ name }) => name === "tool_search");
  expect(description).toMatch(/mcp__a__\{some_tool_0, .* and more\}, mcp__z__\{look, change/);
});

test("a union or reference at the top becomes one object", () => {
  const branch = (name) => ({ properties: { [name]: { type: "string" } }, required: [name] });
  const $defs = { b: branch("b") };
  expect(toolParameters({ anyOf: [branch("a"), { $ref: "#/$defs/b" }], $defs })).toEqual({
    type: "object",
    properties: { a: { type: "string" }, b: { type: "string" } },
    $defs,
  });
  expect(toolParameters({ $ref: "#/$defs/b", $defs })).toMatchObject({ type: "object", ...branch("b") });
});

test("any value becomes an object schema, which needs no more mending", () => {
  const key = fc.constantFrom("type", "properties", "items", "anyOf", "allOf", "$ref", "required", "$defs", "a");
  const values = [fc.constantFrom("object", "array", "#", "#/$defs/a", "a", null, true, 1)];
  fc.assert(
    fc.property(fc.anything({ key, values, maxDepth: 4 }), (schema) => {
      const mended = toolParameters(schema);
      expect(mended).toMatchObject({ type: "object", properties: {} });
      expect(toolParameters(mended)).toEqual(mended);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("function names are valid and distinct", () => {
  const name = fc.oneof(
    fc.string({ unit: "grapheme", maxLength: 90, size: "max" }),
    fc.constantFrom("a-b", "a_b", "a.b"),
  );
  fc.assert(
    fc.property(name, fc.uniqueArray(name), (server, tools) => {
      const taken = new Set();
      for (const tool of tools) taken.add(functionName(server, tool, taken));
      expect(taken.size).toBe(tools.length);
      for (const each of taken) expect(/^\w{1,64}$/.test(each) && each.startsWith(namePrefix(server))).toBe(true);
    }),
    { seed: 1 },
  );
});
