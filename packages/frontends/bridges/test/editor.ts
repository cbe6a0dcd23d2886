import { spawn } from "node:child_process";
import { once } from "node:events";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import { CODEX_BIN, type TestProject } from "@codex/testkit";
import { onTestFinished } from "vitest";

interface Abilities {
  clientCapabilities?: acp.ClientCapabilities;
  answer?: (request: acp.CreateElicitationRequest) => acp.CreateElicitationResponse;
}

/** An editor that answers permission requests with options of these kinds, in turn. */
export async function startEditor(
  project: TestProject,
  args = ["--yolo"],
  choices: acp.PermissionOptionKind[] = [],
  { clientCapabilities, answer }: Abilities = {},
) {
  const child = spawn(process.execPath, [CODEX_BIN, "acp", ...args], { env: project.env });
  onTestFinished(() => void child.kill("SIGKILL"));
  const updates: acp.SessionUpdate[] = [];
  const asked: acp.RequestPermissionRequest[] = [];
  const { agent } = acp
    .client({ name: "test" })
    .onNotification("session/update", ({ params }) => void updates.push(params.update))
    .onRequest("session/request_permission", ({ params }) => {
      const kind = choices[asked.push(params) - 1];
      const option = params.options.find((each) => each.kind === kind);
      return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
    })
    .onRequest("elicitation/create", ({ params }) => answer?.(params) ?? { action: "cancel" })
    .connect(acp.ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout) as ReadableStream<Uint8Array>));
  const greeting = await agent.request("initialize", { protocolVersion: acp.PROTOCOL_VERSION, clientCapabilities });
  return {
    agent,
    greeting,
    updates,
    asked,
    open: (mcpServers: acp.McpServer[] = []) => agent.request("session/new", { cwd: project.cwd, mcpServers }),
    prompt: (sessionId: string, text: string, ...more: acp.ContentBlock[]) =>
      agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text }, ...more] }),
    textOf: (kind: "agent_message_chunk" | "agent_thought_chunk" | "user_message_chunk") =>
      updates
        .map((each) => (each.sessionUpdate === kind && each.content.type === "text" ? each.content.text : ""))
        .join(""),
    quit() {
      child.stdin.end();
      return once(child, "close");
    },
  };
}
