import type { AgentApp, AnyMessage, InitializeResponse } from "@agentclientprotocol/sdk";
import { isRecord, RPC_ERROR, RpcError, UserError, VERSION } from "@codex/protocol";
import { type BridgeOptions, readMessages, refuseAsJsonRpc, runBridge, writeMessage } from "../bridge.ts";
import { agent, PROTOCOL_VERSION, RequestError } from "./sdk.lazy.ts";
import { AcpSessions } from "./sessions.ts";

const GREETING: InitializeResponse = {
  protocolVersion: PROTOCOL_VERSION,
  agentInfo: { name: "codex", version: VERSION },
  authMethods: [],
  agentCapabilities: {
    loadSession: true,
    mcpCapabilities: { http: true, sse: true },
    promptCapabilities: { image: true, embeddedContext: true },
    sessionCapabilities: { list: {} },
  },
};

/** The SDK would answer "Internal error", and editors show only the message. */
async function explained<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof RpcError) throw new RequestError(error.code, error.message);
    throw error instanceof UserError ? new RequestError(RPC_ERROR.invalidParams, error.message) : error;
  }
}

function buildAgent(sessions: AcpSessions): AgentApp {
  return agent({ name: "codex" })
    .onRequest("initialize", ({ params }) => {
      sessions.takesNotices = Boolean(params.clientCapabilities?.session?.notices);
      return GREETING;
    })
    .onRequest("session/new", ({ params, client }) => explained(() => sessions.start(params, client)))
    .onRequest("session/load", ({ params, client }) => explained(() => sessions.load(params, client)))
    .onRequest("session/list", ({ params }) => explained(() => sessions.list(params)))
    .onRequest("session/prompt", ({ params, signal }) => explained(() => sessions.prompt(params, signal)))
    .onRequest("session/set_mode", ({ params }) =>
      explained(() => sessions.get(params.sessionId).setMode(params.modeId)),
    )
    .onNotification("session/cancel", ({ params }) => sessions.get(params.sessionId).cancel());
}

/** In place of the SDK's own stream, which ends at a message that is too large. */
function incomingMessages(): ReadableStream<AnyMessage> {
  return new ReadableStream({
    async start(controller) {
      const message = (value: unknown): void => {
        if (isRecord(value)) controller.enqueue(value as AnyMessage);
        else refuseAsJsonRpc("A message must be a JSON object.", RPC_ERROR.invalidRequest);
      };
      await readMessages({ message, refused: refuseAsJsonRpc });
      controller.close();
    },
  });
}

export function runAcp(options: BridgeOptions): Promise<void> {
  return runBridge("codex_acp", options, (client) => {
    const stream = { readable: incomingMessages(), writable: new WritableStream<AnyMessage>({ write: writeMessage }) };
    return buildAgent(new AcpSessions(client, options)).connect(stream).closed;
  });
}
