import type { AgentApp, AnyMessage, InitializeResponse } from "@agentclientprotocol/sdk";
import { isRecord, RPC_ERROR, RpcError, UserError, VERSION } from "@codex/protocol";
import { type BridgeOptions, readMessages, refuseAsJsonRpc, runBridge, writeMessage } from "../bridge.ts";
import { Auth, authMethods } from "./auth.ts";
import { agent, PROTOCOL_VERSION, RequestError } from "./sdk.lazy.ts";
import { AcpSessions } from "./sessions.ts";

const GREETING: InitializeResponse = {
  protocolVersion: PROTOCOL_VERSION,
  agentInfo: { name: "codex", version: VERSION },
  agentCapabilities: {
    loadSession: true,
    mcpCapabilities: { http: true, sse: true },
    promptCapabilities: { image: true, embeddedContext: true },
    auth: { status: {}, logout: {} },
    sessionCapabilities: {
      list: {},
      resume: {},
      close: {},
      delete: {},
      title: {},
      additionalDirectories: {},
      systemPrompt: { mode: { override: {} } },
    },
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

function buildAgent(sessions: AcpSessions, auth: Auth): AgentApp {
  return agent({ name: "codex" })
    .onRequest("initialize", ({ params }) => {
      sessions.capabilities = params.clientCapabilities ?? {};
      return { ...GREETING, authMethods: authMethods(sessions.capabilities) };
    })
    .onRequest("authenticate", ({ params }) => explained(() => auth.authenticate(params)))
    .onRequest("auth/status", () => explained(() => auth.status()))
    .onRequest("logout", () => explained(() => auth.logout()))
    .onRequest("session/new", ({ params, client }) => explained(() => sessions.start(params, client)))
    .onRequest("session/load", ({ params, client }) => explained(() => sessions.reopen(params, client, true)))
    .onRequest("session/resume", ({ params, client }) => explained(() => sessions.reopen(params, client, false)))
    .onRequest("session/close", ({ params }) => explained(() => sessions.close(params.sessionId)))
    .onRequest("session/delete", ({ params }) => explained(() => sessions.delete(params.sessionId)))
    .onRequest("session/list", ({ params }) => explained(() => sessions.list(params)))
    .onRequest("session/prompt", ({ params, signal }) => explained(() => sessions.prompt(params, signal)))
    .onRequest("session/set_title", ({ params }) => explained(() => sessions.setTitle(params)))
    .onRequest("session/set_mode", ({ params }) =>
      explained(() => sessions.get(params.sessionId).settings.setMode(params.modeId)),
    )
    .onRequest("session/set_config_option", ({ params }) =>
      explained(() => sessions.get(params.sessionId).settings.setOption(params)),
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
    const auth = new Auth(client, options);
    return buildAgent(new AcpSessions(client, options, auth), auth).connect(stream).closed;
  });
}
