import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { AddressInfo, Socket } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { type WebSocket, WebSocketServer } from "ws";
import { isJson, type Json } from "./json.ts";
import { bedrockChannel, eventStreamChannel, sendJson, socketChannel } from "./channels.ts";
import { type RecordedRequest, refusal, type Replies, Script } from "./script.ts";
import { type Wire } from "./wire.ts";
import { anthropicWire } from "./wires/anthropic.ts";
import { chatWire } from "./wires/chat.ts";
import { geminiWire } from "./wires/gemini.ts";
import { responsesWire, SocketMemory } from "./wires/responses.ts";

const WIRES: Wire[] = [responsesWire, chatWire, anthropicWire, geminiWire];

export interface ScriptedModelOptions {
  /** What `GET /models` lists. */
  models?: string[];
  /** The built-in provider that it stands in for, whose own rules then hold too. */
  provider?: string;
  /** What becomes of a WebSocket handshake. The default is `accept`; `ignore` never answers. */
  webSocket?: "accept" | "refuse" | "ignore";
  /** Serves HTTPS with this key and certificate. */
  tls?: { key: string; cert: string };
}

export interface ScriptedModel {
  /** The base URL, which ends in `/v1`. */
  url: string;
  /** Every request for a reply so far. Requests for the list of models are not among them. */
  requests: RecordedRequest[];
  /** Waits for `requests[index]`. The first has index 0. */
  request(index: number): Promise<RecordedRequest>;
  /** How many WebSocket handshakes were tried. */
  readonly handshakes: number;
  /** Cuts every open connection, as a server does with those that have grown old. */
  disconnect(): void;
}

function parseBody(source: string): Json {
  const body: unknown = JSON.parse(source);
  if (!isJson(body)) throw new Error(`The request is no JSON object: ${source}`);
  return body;
}

async function serveHttp(
  request: IncomingMessage,
  response: ServerResponse,
  script: Script,
  models: string[],
): Promise<void> {
  const { method, url: path = "", headers } = request;
  const { pathname } = new URL(path, "http://localhost");
  if (method === "GET" && pathname.endsWith("/models")) {
    return sendJson(response, 200, { object: "list", data: models.map((id) => ({ id, object: "model" })) });
  }
  const wire = WIRES.find((candidate) => method === "POST" && candidate.path.test(pathname));
  if (!wire) return sendJson(response, 404, { error: { message: `The scripted model has no ${method} ${path}.` } });
  const body = parseBody(await text(request));
  const channel = (pathname.endsWith("/invoke-with-response-stream") ? bedrockChannel : eventStreamChannel)(
    response,
    wire,
  );
  await script.answer({ transport: "http", path, headers, body }, wire.read(body), wire.rules, channel);
}

function serveSocket(socket: WebSocket, { url: path = "", headers }: IncomingMessage, script: Script): void {
  const memory = new SocketMemory();
  const channel = socketChannel(socket, responsesWire);
  socket.on("error", () => {});
  socket.on("message", (data: Buffer) => {
    const body = parseBody(data.toString("utf8"));
    const exchange = memory.read(body);
    if (exchange)
      void script.answer({ transport: "websocket", path, headers, body }, exchange, responsesWire.rules, channel);
    else channel.fail(refusal("Previous response not found.", "previous_response_not_found"));
  });
}

/**
 * A model on loopback that gives `replies`, one for each request, and closes when the current test ends.
 * If a request breaks a provider's rule, or a reply function throws, the request is answered with 400 and the test fails.
 */
export async function scriptedModel(replies: Replies, options: ScriptedModelOptions = {}): Promise<ScriptedModel> {
  const { models = ["scripted"], webSocket = "accept", tls } = options;
  const script = new Script(replies, options.provider);
  const server = tls ? createSecureServer(tls) : createServer();
  const upgrader = new WebSocketServer({ noServer: true });
  const connections = new Set<Socket>();
  const disconnect = (): void => connections.forEach((connection) => connection.destroy());
  let handshakes = 0;

  server.on("connection", (connection: Socket) => {
    connections.add(connection);
    connection.on("close", () => connections.delete(connection));
  });
  server.on("request", (request: IncomingMessage, response: ServerResponse) => {
    serveHttp(request, response, script, models).catch((error: unknown) => {
      sendJson(response, 400, { error: { message: String(error) } });
    });
  });
  server.on("upgrade", (request: IncomingMessage, connection: Socket, head: Buffer) => {
    handshakes++;
    connection.on("error", () => {});
    if (webSocket === "refuse") connection.end("HTTP/1.1 426 Upgrade Required\r\nconnection: close\r\n\r\n");
    if (webSocket !== "accept") return;
    upgrader.handleUpgrade(request, connection, head, (socket) => serveSocket(socket, request, script));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    disconnect();
    if (script.errors.length > 0) throw script.errors[0];
  });

  return {
    url: `${tls ? "https" : "http"}://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests: script.requests,
    request: (index) => script.request(index),
    get handshakes() {
      return handshakes;
    },
    disconnect,
  };
}
