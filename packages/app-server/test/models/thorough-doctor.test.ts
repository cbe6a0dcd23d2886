import { callTool, httpError, say, startApp, think, usage } from "@codex/testkit";
import { expect, test } from "vitest";

function goodModel({ text, toolResults }) {
  const question = text.trimEnd().split("\n").at(-1);
  if (question.includes("word.txt")) return [think("Hm."), callTool("read_file", { path: "word.txt" })];
  const answer = question.includes("colour") ? "Green" : (toolResults[0] ?? "OK");
  return [say(answer), usage({ input: 6000, cached: toolResults.length > 0 ? 5000 : 0, output: 2 })];
}

async function check(replies) {
  const app = await startApp({ builtIn: "anthropic", replies });
  const { ok, checks } = await app.request("doctor/run", { networkOnly: true, thorough: true });
  expect(app.project.rollouts()).toEqual([]);
  const own = checks.slice(-4);
  return {
    ok,
    statuses: Object.fromEntries(own.map(({ id, status }) => [id, status])),
    own,
    requests: app.model.requests,
  };
}

test("a provider is taken through a tool call, an image, the cache and a compaction, with one tool that only reads", async () => {
  const { ok, statuses, requests } = await check(goodModel);
  expect([ok, statuses]).toEqual([true, { "tool call": "ok", image: "ok", cache: "ok", compaction: "ok" }]);
  expect(requests[1].toolNames).toEqual(["read_file", "call_tool"]);
});

test.each([
  [
    "tool call",
    ({ toolNames, text }) => toolNames.length > 0 && text.trimEnd().endsWith("in it.") && say("I cannot."),
    /I cannot/,
  ],
  [
    "image",
    ({ body }) => JSON.stringify(body).includes('"image"') && httpError(400, "Could not process image"),
    /Could not process/,
  ],
  [
    "compaction",
    ({ text }) => text.includes("replaced by a summary") && httpError(400, "Scripted no"),
    /summary failed.*Scripted no/,
  ],
])("it says that the %s failed, and goes on", async (part, fault, detail) => {
  const { ok, statuses, own } = await check((request) => fault(request) || goodModel(request));
  expect([ok, statuses[part], statuses[part === "image" ? "compaction" : "image"]]).toEqual([false, "fault", "ok"]);
  expect(own.find(({ id }) => id === part).detail).toMatch(detail);
});

test("no cache hit is a warning", async () => {
  const { ok, statuses } = await check((request) => goodModel(request).filter(({ kind }) => kind !== "usage"));
  expect([ok, statuses.cache]).toEqual([true, "warning"]);
});
