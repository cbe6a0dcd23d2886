import type { ServerResponse } from "node:http";
import { EventStreamCodec } from "@smithy/eventstream-codec";
import type { WebSocket } from "ws";
import { isJson } from "./json.ts";
import type { Channel } from "./script.ts";
import { type Send, type Wire } from "./wire.ts";

export function sendJson(response: ServerResponse, status: number, body: object, headers: object = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

function serialise(event: object | string): string {
  return typeof event === "string" ? event : JSON.stringify(event);
}

export function eventStreamChannel(response: ServerResponse, wire: Wire): Channel {
  const send: Send = (event) => {
    if (!response.headersSent) response.writeHead(200, { "content-type": "text/event-stream" });
    const name = isJson(event) && typeof event.type === "string" ? `event: ${event.type}\n` : "";
    response.write(`${name}data: ${serialise(event)}\n\n`);
  };
  return {
    send,
    fail(step) {
      if (!response.headersSent) return sendJson(response, step.status, wire.errorBody(step), step.headers);
      send(wire.errorEvent(step));
      response.end();
    },
    end: () => response.end(),
    // Node 24 hands the writes of a tick to the socket only at its end.
    drop: () => void setImmediate(() => response.socket?.end()),
  };
}

/** AWS frames each event in a binary message. */
export function bedrockChannel(response: ServerResponse, wire: Wire): Channel {
  const codec = new EventStreamCodec(
    (bytes) => Buffer.from(bytes).toString(),
    (text) => Buffer.from(text),
  );
  const frame = (fields: Record<string, string>, body: object): void => {
    if (!response.headersSent) response.writeHead(200, { "content-type": "application/vnd.amazon.eventstream" });
    const headers = Object.entries(fields).map(([name, value]) => [name, { type: "string", value }] as const);
    response.write(codec.encode({ headers: Object.fromEntries(headers), body: Buffer.from(JSON.stringify(body)) }));
  };
  return {
    ...eventStreamChannel(response, wire),
    send: (event) =>
      frame(
        { ":message-type": "event", ":event-type": "chunk" },
        { bytes: Buffer.from(serialise(event)).toString("base64") },
      ),
    fail({ status, message, code = "internalServerException" }) {
      if (!response.headersSent) return sendJson(response, status, { message });
      frame({ ":message-type": "exception", ":exception-type": code }, { message });
      response.end();
    },
  };
}

export function socketChannel(socket: WebSocket, wire: Wire): Channel {
  const send: Send = (event) => socket.send(serialise(event));
  return {
    send,
    fail: (step) => send(wire.errorEvent(step)),
    end: () => {},
    drop: () => socket.close(1011),
  };
}
