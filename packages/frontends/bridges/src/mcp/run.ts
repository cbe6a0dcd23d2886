import type { AppServerClient } from "@codex/app-server-client";
import { RPC_ERROR, VERSION } from "@codex/protocol";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { onApproval } from "../approvals.ts";
import { type BridgeOptions, readMessages, refuseAsJsonRpc, runBridge, writeMessage } from "../bridge.ts";
import { AgentCalls } from "./calls.ts";
import { elicitApproval } from "./elicit.ts";
import { JSONRPCMessageSchema, McpServer } from "./sdk.lazy.ts";
import { Answer, ReplyArguments, StartArguments } from "./tools.ts";

function buildServer(client: AppServerClient, options: BridgeOptions): McpServer {
  const server = new McpServer({ name: "codex", version: VERSION });
  const calls = new AgentCalls(client, options);
  server.registerTool(
    "codex",
    {
      description:
        "Give a task to a coding agent that reads and edits files and runs commands. Returns its last message.",
      inputSchema: StartArguments(),
      outputSchema: Answer(),
    },
    (given, context) => calls.start(given, context),
  );
  server.registerTool(
    "codex-reply",
    {
      description: "Send another message to a thread that the codex tool started.",
      inputSchema: ReplyArguments(),
      outputSchema: Answer(),
    },
    ({ threadId, conversationId, prompt }, context) => calls.reply(threadId ?? conversationId, prompt, context),
  );
  onApproval(client, (approval) => elicitApproval(server, approval));
  return server;
}

/** The SDK's own transport answers no malformed line, and ends at one that is too large. */
async function serve(server: McpServer): Promise<void> {
  const transport: Transport = {
    start: () => Promise.resolve(),
    send: (message) => Promise.resolve(writeMessage(message)),
    close: () => Promise.resolve(transport.onclose?.()),
  };
  await server.connect(transport);
  await readMessages({
    refused: refuseAsJsonRpc,
    message(value) {
      const message = JSONRPCMessageSchema.safeParse(value).data;
      if (message) transport.onmessage?.(message);
      else refuseAsJsonRpc("This is not a JSON-RPC 2.0 message.", RPC_ERROR.invalidRequest);
    },
  });
  await server.close();
}

export function runMcpServer(options: BridgeOptions): Promise<void> {
  return runBridge("codex_mcp_server", options, (client) => serve(buildServer(client, options)));
}
