import { RPC_ERROR, VERSION } from "@codex/protocol";
import type { ServerContext, Transport } from "@modelcontextprotocol/server";
import { type BridgeOptions, readMessages, refuseAsJsonRpc, runBridge, writeMessage } from "../bridge.ts";
import { olderCaller } from "./caller.ts";
import { AgentCalls } from "./calls.ts";
import { Rounds } from "./rounds.ts";
import { isSpecType, McpServer, serveStdio } from "./sdk.lazy.ts";
import { Answer, ReplyArguments, StartArguments } from "./tools.ts";

function buildServer(calls: AgentCalls, era: "legacy" | "modern"): McpServer {
  const server = new McpServer({ name: "codex", version: VERSION });
  const rounds = new Rounds();
  const run: Rounds["serve"] = (context: ServerContext, work) =>
    era === "modern" ? rounds.serve(context, work) : work(olderCaller(server, context));
  server.registerTool(
    "codex",
    {
      description:
        "Give a task to a coding agent that reads and edits files and runs commands. Returns its last message.",
      inputSchema: StartArguments(),
      outputSchema: Answer(),
    },
    (given, context) => run(context, (caller) => calls.start(given, caller)),
  );
  server.registerTool(
    "codex-reply",
    {
      description: "Send another message to a thread that the codex tool started.",
      inputSchema: ReplyArguments(),
      outputSchema: Answer(),
    },
    ({ threadId, conversationId, prompt }, context) =>
      run(context, (caller) => calls.reply(threadId ?? conversationId, prompt, caller)),
  );
  return server;
}

/** The SDK's own transport answers no malformed line, and ends at one that is too large. */
async function serve(calls: AgentCalls): Promise<void> {
  const transport: Transport = {
    start: () => Promise.resolve(),
    send: (message) => Promise.resolve(writeMessage(message)),
    close: () => Promise.resolve(transport.onclose?.()),
  };
  // The client's first message decides the revision.
  const server = serveStdio(({ era }) => buildServer(calls, era), { transport });
  await readMessages({
    refused: refuseAsJsonRpc,
    message(value) {
      if (isSpecType.JSONRPCMessage(value)) transport.onmessage?.(value);
      else refuseAsJsonRpc("This is not a JSON-RPC 2.0 message.", RPC_ERROR.invalidRequest);
    },
  });
  await server.close();
}

export function runMcpServer(options: BridgeOptions): Promise<void> {
  return runBridge("codex_mcp_server", options, (client) => serve(new AgentCalls(client, options)));
}
