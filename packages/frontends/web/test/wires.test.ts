import { json } from "node:stream/consumers";
import { httpError, rawServer, runCommand, say, think } from "@codex/testkit";
import { expect, test, vi } from "vitest";
import { FULL_ACCESS, startWorkbench, type Tab } from "./workbench.ts";

vi.setConfig({ testTimeout: 90_000 });

const COMMAND = "echo made-$((6*7)) | tee proof";
const REFUSAL = "This request is against our policy";
const WIRES = [
  { wire: "responses", name: "gpt-5.5", path: "/responses" },
  { wire: "chat", name: "qwen3-coder", path: "/chat/completions" },
  { wire: "anthropic", name: "claude-sonnet-4-5", path: "/messages" },
  { wire: "gemini", name: "gemini-2.5-pro", path: ":streamGenerateContent" },
];

/** A turn with a command, one that the provider refuses, and one that shows the thread to be usable still. */
async function takeTurns(tab: Tab) {
  await tab.send("Make it");
  await tab.settles("It is made.");
  await tab.shows(COMMAND, tab.region("Transcript"));
  await tab.send("Now this");
  await tab.settles(REFUSAL);
  await tab.page.reload();
  await tab.shows(REFUSAL, tab.page.getByRole("alert"));
  await tab.send("Then that");
  await tab.settles("Gladly.");
}

for (const { wire, name, path } of WIRES)
  test(`a turn, a refusal and the turn after it, on the ${wire} wire`, async (context) => {
    const { open, model, project } = await startWorkbench(context, {
      wire,
      model: name,
      config: FULL_ACCESS,
      replies: [
        [think("A command will do."), runCommand(COMMAND)],
        say("It is **made**.", { chunk: 4 }),
        httpError(400, REFUSAL),
        say("Gladly."),
      ],
    });
    await takeTurns(await open());
    expect(project.read("proof")).toBe("made-42\n");
    expect(model.requests.filter((request) => request.path.includes(path))).toHaveLength(4);
    expect(model.requests[1]?.toolResults).toEqual([expect.stringContaining("made-42")]);
  });

test("a turn, a refusal and the turn after it, on the ollama wire", async (context) => {
  const messages = [
    { tool_calls: [{ function: { name: "exec_command", arguments: { cmd: COMMAND } } }] },
    { content: "It is **made**." },
    null,
    { content: "Gladly." },
  ];
  const asked = [];
  const url = await rawServer(async (request, response) => {
    if (request.url === "/api/show") return response.end(JSON.stringify({ capabilities: ["tools"] }));
    if (request.url !== "/api/chat") return response.writeHead(404).end();
    const message = messages[asked.push(await json(request)) - 1];
    if (!message) return response.writeHead(400).end(JSON.stringify({ error: REFUSAL }));
    return response.end(`${JSON.stringify({ message })}\n${JSON.stringify({ done: true })}\n`);
  });
  const config = `${FULL_ACCESS}model = "q"\nmodel_provider = "ollama"\nmodel_providers.ollama.base_url = "${url}"`;
  const { open } = await startWorkbench(context, { homeFiles: { "config.toml": config } });
  await takeTurns(await open());
  expect(asked[1].messages).toContainEqual(
    expect.objectContaining({ role: "tool", content: expect.stringContaining("made-42") }),
  );
});
