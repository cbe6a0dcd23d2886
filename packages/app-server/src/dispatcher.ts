import { ConfigWriteError } from "@codex/config";
import {
  adviceOn,
  explainIssues,
  errorMessage,
  isMethod,
  isRecord,
  MAX_MESSAGE_BYTES,
  methods,
  type MethodSpec,
  type RequestId,
  RPC_ERROR,
  RpcError,
  RpcMessage,
  UserError,
} from "@codex/protocol";
import { admit } from "./admission.ts";
import type { Connection } from "./connection.ts";
import type { Call, ServerState } from "./handler.ts";
import { handlers } from "./handlers/index.ts";

interface Request {
  id: RequestId;
  method: string;
  params?: unknown;
  size: number;
}

/** The most that one client may have waiting for an answer. */
const IN_FLIGHT_LIMIT = { requests: 4096, size: 2 * MAX_MESSAGE_BYTES };

function isOverloaded({ inFlight }: Connection, { method, size }: Request): boolean {
  if (method === "turn/interrupt") return false;
  return inFlight.requests >= IN_FLIGHT_LIMIT.requests || inFlight.size + size > IN_FLIGHT_LIMIT.size;
}

function invoke(request: Request, call: Call): unknown {
  const method = admit(request.method, request.params, call.connection);
  const params = methods[method].params().safeParse(request.params ?? {});
  if (!params.success) {
    throw new RpcError(RPC_ERROR.invalidParams, `${adviceOn("invalidParams", method)} ${explainIssues(params.error)}`);
  }
  const handler = handlers[method] as (params: unknown, call: Call) => unknown;
  return handler(params.data, call);
}

/** Requests with the same key run in the order of their arrival. An interrupt never waits. */
function queueKey({ method, params }: Request): string | null {
  if (method === "turn/interrupt") return null;
  const spec: MethodSpec | null = isMethod(method) ? methods[method] : null;
  if (spec?.queue) return spec.queue === "none" ? null : spec.queue;
  return isRecord(params) && typeof params.threadId === "string" ? params.threadId.toLowerCase() : null;
}

/** Takes each message of each client to its handler. Every request gets exactly one response. */
export class Dispatcher {
  readonly #state: ServerState;
  readonly #queues = new Map<string, Promise<void>>();
  readonly #running = new Set<Promise<void>>();

  constructor(state: ServerState) {
    this.#state = state;
  }

  receive(input: unknown, connection: Connection, size: number): void {
    const message = RpcMessage().safeParse(input).data;
    if (!message) {
      const id = isRecord(input) && (typeof input.id === "string" || typeof input.id === "number") ? input.id : null;
      const error = {
        code: RPC_ERROR.invalidRequest,
        message: "This is not a JSON-RPC request, notification or response.",
      };
      connection.send({ id, error });
    } else if ("method" in message) {
      // The only notification that clients send is `initialized`, which asks for nothing.
      if (message.id !== undefined) this.#enqueue({ ...message, id: message.id, size }, connection);
    } else if (message.id !== null) {
      this.#state.subscriptions.answer(message.id, "result" in message ? message.result : null, connection);
    }
  }

  /** Resolves when every request so far has been answered. */
  async drain(): Promise<void> {
    await Promise.all(this.#running);
  }

  #enqueue(request: Request, connection: Connection): void {
    if (isOverloaded(connection, request)) {
      const message = "Too many of this client's requests are waiting. Send this one again when some are answered.";
      return connection.send({ id: request.id, error: { code: RPC_ERROR.overloaded, message } });
    }
    connection.inFlight.requests++;
    connection.inFlight.size += request.size;
    const key = queueKey(request);
    const earlier = key === null ? undefined : this.#queues.get(key);
    const serve = (): Promise<void> => this.#serve(request, connection);
    const done: Promise<void> = (earlier ? earlier.then(serve) : serve()).finally(() => {
      connection.inFlight.requests--;
      connection.inFlight.size -= request.size;
      this.#running.delete(done);
      if (key !== null && this.#queues.get(key) === done) this.#queues.delete(key);
    });
    this.#running.add(done);
    if (key !== null) this.#queues.set(key, done);
  }

  async #serve(request: Request, connection: Connection): Promise<void> {
    const followUps: (() => void)[] = [];
    const afterResponse = (action: () => void): void => void followUps.push(action);
    const announce: Call["announce"] = (news) => afterResponse(() => this.#state.subscriptions.broadcast(news));
    try {
      const result = (await invoke(request, { ...this.#state, connection, afterResponse, announce })) ?? {};
      // This throws for a result that is too large or too deep to serialise.
      connection.send({ id: request.id, result });
    } catch (error) {
      return connection.send({ id: request.id, error: this.#describe(error) });
    }
    for (const action of followUps) action();
  }

  #describe(error: unknown): { code: number; message: string; data?: unknown } {
    const message = errorMessage(error);
    if (error instanceof RpcError) return { code: error.code, message, data: error.data };
    if (error instanceof ConfigWriteError) {
      return { code: RPC_ERROR.invalidRequest, message, data: { config_write_error_code: error.reason } };
    }
    if (error instanceof UserError) return { code: RPC_ERROR.invalidRequest, message };
    this.#state.services.log.write("error", null, (error instanceof Error && error.stack) || message);
    return { code: RPC_ERROR.internal, message };
  }
}
