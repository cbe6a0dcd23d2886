// Chat Completions servers disagree about what must come back with a call. Each script here enforces one server's rule.
import { httpError, rawEvent, runCommand, say, startApp, think } from "@codex/testkit";
import { expect, test } from "vitest";

const delta = (fields) => rawEvent({ choices: [{ delta: fields }] });
const repliesIn = ({ body }) => body.messages.filter(({ role }) => role === "assistant");

/** Two steps with a call, then an answer, unless `refusal` objects to one of the replies that come back. */
async function serverWith(refusal: (reply) => string | false, step, model = "m") {
  const replies = (request) => {
    const reason = repliesIn(request).map(refusal).find(Boolean);
    if (reason) return httpError(400, reason);
    return repliesIn(request).length < 2 ? [...step(repliesIn(request).length), runCommand("true")] : say("done");
  };
  return startApp({ wire: "chat", model, replies });
}

test("a server that refuses reasoning is refused only once", async () => {
  const app = await serverWith(
    (reply) => "reasoning_content" in reply && "'messages.2' : property 'reasoning_content' is unsupported",
    () => [think("why")],
  );
  expect([(await app.ask("go")).reply, app.model.requests.length]).toEqual(["done", 4]);
});

test("a server that wants reasoning with every reply gets it where there was none, and keeps the rest", async () => {
  const app = await serverWith(
    (reply) =>
      !reply.reasoning_content && "The `reasoning_content` in the thinking mode must be passed back to the API.",
    (index) => (index === 0 ? [think("why")] : []),
  );
  const threadId = await app.startThread();
  expect([(await app.runTurn(threadId, "one")).reply, (await app.runTurn(threadId, "two")).reply]).toEqual([
    "done",
    "done",
  ]);
  expect(repliesIn(app.model.requests.at(-1)!).map((reply) => reply.reasoning_content)).toEqual(["why", " ", " "]);
});

test("Gemini takes over calls that it did not sign", async () => {
  const app = await serverWith(
    ({ tool_calls: [call] }) =>
      call.extra_content?.google.thought_signature !== "skip_thought_signature_validator" &&
      "Function call is missing a thought_signature in functionCall parts.",
    () => [],
    "gemini-3",
  );
  expect((await app.ask("go")).reply).toBe("done");
});

const signedStep = () =>
  [
    { type: "reasoning.text", index: 0, text: "wh", signature: "" },
    { type: "reasoning.text", index: 0, text: "y" },
    { type: "reasoning.text", index: 0, signature: "SIGNED" },
    { type: "reasoning.encrypted", index: 0, data: "one" },
    { type: "reasoning.encrypted", index: 0, data: "two" },
  ].map((detail) => delta({ reasoning_details: [detail] }));

test("OpenRouter's reasoning details go back whole, also after a restart, and to no other model", async () => {
  const first = await serverWith(() => false, signedStep);
  const threadId = await first.startThread();
  await first.runTurn(threadId, "one");
  const app = await first.restart();
  await app.request("thread/resume", { threadId });
  await app.runTurn(threadId, "two");
  expect(repliesIn(app.model.requests.at(-1)!)[0].reasoning_details).toEqual([
    { type: "reasoning.text", index: 0, text: "why", signature: "SIGNED" },
    { type: "reasoning.encrypted", index: 0, data: "one" },
    { type: "reasoning.encrypted", index: 0, data: "two" },
  ]);
  await app.runTurn(threadId, "three", { model: "other" });
  expect(JSON.stringify(app.model.requests.at(-1)?.body)).not.toContain("SIGNED");
});

test("a signature on a call is dropped when it is rejected", async () => {
  const signedCall = { id: "c", function: { name: "list_dir", arguments: "{}" }, extra_content: { google: "SIGNED" } };
  const app = await serverWith(
    (reply) => JSON.stringify(reply).includes("SIGNED") && "Corrupted thought signature.",
    (index) => (index === 0 ? [...signedStep(), delta({ tool_calls: [signedCall] })] : []),
    "gemini-3",
  );
  expect((await app.ask("go")).reply).toBe("done");
});
