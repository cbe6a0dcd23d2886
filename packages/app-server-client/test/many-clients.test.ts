import { once } from "node:events";
import { type OpenTransport, overSocket } from "../src/index.ts";
import { parseJson, RPC_ERROR, type RpcMessage } from "@codex/protocol";
import {
  callTool,
  gate,
  runCommand,
  say,
  startListening,
  TestApp,
  TestProject,
  transcript,
  until,
  waitFor,
} from "@codex/testkit";
import { expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { AppServer } from "@codex/app-server";

const connect = (project: TestProject, url: string) =>
  TestApp.open(project, { transport: overSocket({ address: { url } }) });

/** A client whose socket the test can pause or cut. */
async function connectByHand(project: TestProject, url: string) {
  const socket = new WebSocket(url);
  await once(socket, "open");
  const transport: OpenTransport = (events) => {
    socket.on("message", (data: Buffer) => events.message(parseJson(data.toString())));
    const send = (message: RpcMessage) => socket.send(JSON.stringify(message));
    return { inProcess: false, send, close: () => Promise.resolve(socket.terminate()) };
  };
  return { socket, app: await TestApp.open(project, { transport }) };
}

test("a client that stops reading holds up nobody, and then gets the whole turn in fewer deltas", async () => {
  const text = "0123456789".repeat(600_000);
  const project = await TestProject.create({ replies: [say(text, { chunk: 200 })] });
  const { url } = await startListening(project);
  const [quick, { app: slow, socket }] = [await connect(project, url), await connectByHand(project, url)];
  const threadId = await quick.startThread();
  await slow.request("thread/resume", { threadId });
  socket.pause();
  const turn = await quick.runTurn(threadId, "go");
  expect(turn.reply).toHaveLength(text.length);
  expect(slow.seen("turn/completed")).toEqual([]);

  socket.resume();
  expect((await slow.finish({ turnId: turn.id })).reply === text).toBe(true);
  const deltas = slow.seen("item/agentMessage/delta").map(({ delta }) => delta);
  expect(deltas.length).toBeLessThan(text.length / 200);
  expect(deltas.join("") === text).toBe(true);
});

test("a client that reconnects gets the running turn, and its approval once", async () => {
  const escalated = runCommand("touch made", { sandbox_permissions: "require_escalated", justification: "To write." });
  const project = await TestProject.create({ replies: [[say("before"), escalated], say("after")] });
  const { url } = await startListening(project);
  const { app: first, socket } = await connectByHand(project, url);
  const asked = gate();
  first.client.respondTo("item/commandExecution/requestApproval", () => new Promise(() => asked.open()));
  const turn = await first.startTurn(
    await first.startThread({ approvalPolicy: "on-request", sandbox: "read-only" }),
    "go",
  );
  await asked.opened;
  socket.terminate();

  const second = await connect(project, url);
  const commands: string[] = [];
  second.client.respondTo("item/commandExecution/requestApproval", ({ command }) => {
    commands.push(command);
    return { decision: "accept" };
  });
  const { thread } = await second.request("thread/resume", { threadId: turn.threadId });
  expect(thread.status).toEqual({ type: "active", activeFlags: ["waitingOnApproval"] });
  expect(transcript(thread.turns)).toEqual(["go", "before"]);
  expect((await second.finish(turn)).reply).toBe("after");
  expect([commands.length, project.read("made")]).toEqual([1, ""]);
});

test("clients that join while items complete in quick succession miss none", async () => {
  const [messages, last] = [Array.from({ length: 150 }, (_, index) => `message ${index}`), gate()];
  const plan = (step) => callTool("update_plan", { plan: [{ step, status: "pending" }] });
  const replies = [...messages.map((text) => [say(text), plan(text)]), [waitFor(last.opened), say("end")]];
  const project = await TestProject.create({ replies });
  const { url } = await startListening(project);
  const owner = await connect(project, url);
  const turn = await owner.startTurn(await owner.startThread(), "go");
  const joined = [];
  for (const count of [1, 30, 60, 90, 120]) {
    const app = await connect(project, url);
    await until(() => project.model.requests.length >= count, "more requests");
    joined.push({ app, ...(await app.request("thread/resume", { threadId: turn.threadId })) });
  }
  last.open();
  for (const { app, thread } of joined) {
    const said = new Set(transcript([...thread.turns, await app.finish(turn)]));
    expect(["go", ...messages, "end"].filter((text) => !said.has(text))).toEqual([]);
  }
});

test("requests past the limit are refused until earlier ones are answered", async () => {
  const server = new AppServer({ source: "vscode", env: (await TestProject.create()).env });
  onTestFinished(() => server.close());
  const answers: RpcMessage[] = [];
  const link = server.connect((message) => answers.push(message));
  link.receive({ id: "hello", method: "initialize", params: { clientInfo: { name: "test", version: "1" } } });
  await until(() => answers.pop(), "the handshake");
  for (let id = 0; id < 5000; id++) link.receive({ id, method: "thread/loaded/list" });
  await until(() => answers.length === 5000, "every answer");
  expect(answers.filter((each) => "error" in each && each.error.code === RPC_ERROR.overloaded)).toHaveLength(
    5000 - 4096,
  );
  link.receive({ id: "again", method: "thread/loaded/list" });
  expect(await until(() => answers[5000], "the next answer")).toHaveProperty("result");
});
