// What a scripted reply is made of. No step knows a wire format.

export interface Usage {
  input: number;
  output: number;
  /** The part of `input` that came from the provider's cache. */
  cached: number;
}

export interface SayStep {
  kind: "say";
  text: string;
  /** The text as it is streamed. */
  deltas: string[];
  phase?: string;
}

export interface CallStep {
  kind: "call";
  name: string;
  arguments: string;
  id?: string;
  /** Sent in place of `arguments` where the request offers the tool as a custom one. */
  freeform?: string;
}

export interface ErrorStep {
  kind: "error";
  status: number;
  message: string;
  headers: Record<string, string>;
  code?: string;
}

export type Step =
  | SayStep
  | CallStep
  | ErrorStep
  | { kind: "think"; text: string }
  | { kind: "search"; query: string }
  | { kind: "usage"; usage: Usage }
  | { kind: "drop" }
  | { kind: "stall" }
  | { kind: "wait"; promise: PromiseLike<unknown> }
  | { kind: "raw"; event: object };

function split(text: string, size: number): string[] {
  const characters = Array.from(text);
  const count = Math.ceil(characters.length / size);
  return Array.from({ length: count }, (_, index) => characters.slice(index * size, (index + 1) * size).join(""));
}

/** An assistant message, streamed `chunk` characters at a time, or else in one delta. */
export function say(text: string, { chunk, phase }: { chunk?: number; phase?: string } = {}): Step {
  return { kind: "say", text, deltas: chunk ? split(text, chunk) : [text], phase };
}

export function think(text: string): Step {
  return { kind: "think", text };
}

/** A string is sent as it is, so it may be broken JSON. */
export function callTool(name: string, args: object | string = {}, { id }: { id?: string } = {}): Step {
  return { kind: "call", name, arguments: typeof args === "string" ? args : JSON.stringify(args), id };
}

export function runCommand(cmd: string, extraArgs: object = {}): Step {
  return callTool("exec_command", { cmd, ...extraArgs });
}

export function applyPatch(text: string): Step {
  return { kind: "call", name: "apply_patch", arguments: JSON.stringify({ input: text }), freeform: text };
}

/** JavaScript for code mode. */
export function runScript(source: string): Step {
  return { kind: "call", name: "exec", arguments: JSON.stringify({ input: source }), freeform: source };
}

/** A search that the provider ran by itself. Only Responses has these. */
export function searchWeb(query: string): Step {
  return { kind: "search", query };
}

/** What the reply reports when it completes. Without this step it reports 10 tokens in and 5 out. */
export function usage({ input = 0, output = 0, cached = 0 }: Partial<Usage>): Step {
  return { kind: "usage", usage: { input, output, cached } };
}

/** Ends the reply with an HTTP status or, on a WebSocket or once the stream has begun, with an error event. */
export function httpError(
  status: number,
  message = "Scripted failure",
  { headers = {}, code }: { headers?: Record<string, string>; code?: string } = {},
): Step {
  return { kind: "error", status, message, headers, code };
}

/** Cuts the connection, after the steps before it have been delivered. */
export function dropStream(): Step {
  return { kind: "drop" };
}

/** Keeps the connection open and sends nothing more. */
export function stall(): Step {
  return { kind: "stall" };
}

/** Holds back the steps after it. */
export function waitFor(promise: PromiseLike<unknown>): Step {
  return { kind: "wait", promise };
}

/** An event in the wire's own format, sent as it is. */
export function rawEvent(event: object): Step {
  return { kind: "raw", event };
}
