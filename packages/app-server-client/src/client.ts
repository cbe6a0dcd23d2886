import {
  describeIssues,
  errorMessage,
  type LazySchema,
  type Method,
  methods,
  type Notification,
  notifications,
  type Params,
  type RequestId,
  type Result,
  RPC_ERROR,
  RpcError,
  RpcMessage,
  type ServerMethod,
  type ServerParams,
  serverRequests,
  type ServerResult,
  UserError,
  VERSION,
} from "@codex/protocol";
import type { OpenTransport, Transport } from "./transport.ts";

export interface ClientOptions {
  name: string;
  /** The notifications that the server need not send. */
  optOut?: string[];
  /** In place of the usual ones, which are all extensions and `optOut`. */
  capabilities?: Params<"initialize">["capabilities"];
}

/** Answers a request from the server. `withdrawn` aborts if the answer is no longer wanted. */
export type Responder<M extends ServerMethod> = (
  params: ServerParams<M>,
  withdrawn: AbortSignal,
) => ServerResult<M> | Promise<ServerResult<M>>;

interface Waiting {
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
}

function entry<Table extends object>(table: Table, name: string): Table[keyof Table] | undefined {
  return Object.hasOwn(table, name) ? table[name as keyof Table] : undefined;
}

/** A typed client of the app-server, over any transport. */
export class AppServerClient {
  /** Resolves, with the reason, if the connection ends without `close`. */
  readonly lost: Promise<string>;
  readonly #waiting = new Map<RequestId, Waiting>();
  readonly #listeners = new Set<(notification: Notification) => void>();
  readonly #responders = new Map<string, (params: never, withdrawn: AbortSignal) => unknown>();
  readonly #asked = new Map<RequestId, AbortController>();
  #transport: Transport | null = null;
  #endReason = "The connection to the app-server is closed.";
  #reportLoss: (reason: string) => void = () => {};
  #nextId = 1;

  /** Connects, and makes the handshake. */
  static async connect(open: OpenTransport, options: ClientOptions): Promise<AppServerClient> {
    const client = new AppServerClient();
    client.#transport = await open({
      message: (message) => client.#receive(message),
      lost: (reason) => client.#lose(reason),
    });
    const usual = { protocolExtensions: true, experimentalApi: true, optOutNotificationMethods: options.optOut };
    const capabilities = options.capabilities ?? usual;
    await client.request("initialize", { clientInfo: { name: options.name, version: VERSION }, capabilities });
    client.#transport?.send({ method: "initialized" });
    return client;
  }

  private constructor() {
    this.lost = new Promise((resolve) => (this.#reportLoss = resolve));
  }

  /** Rejects with an `RpcError` for an error response. */
  async request<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    const transport = this.#transport;
    if (!transport) throw new UserError(this.#endReason);
    const id = this.#nextId++;
    const result = await new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      transport.send({ id, method, params });
    });
    return (transport.inProcess ? result : checked(methods[method].result, result, method)) as Result<M>;
  }

  /** Returns a function that stops the listening. */
  onNotification(listener: (notification: Notification) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** A request with no responder gets an error, which the server takes as a refusal. */
  respondTo<M extends ServerMethod>(method: M, responder: Responder<M>): void {
    this.#responders.set(method, responder);
  }

  async close(): Promise<void> {
    const transport = this.#transport;
    this.#transport = null;
    await transport?.close();
    this.#abandonAll();
  }

  #lose(reason: string): void {
    if (!this.#transport) return;
    this.#transport = null;
    this.#endReason = reason;
    this.#abandonAll();
    this.#reportLoss(reason);
  }

  #abandonAll(): void {
    for (const { reject } of this.#waiting.values()) reject(new UserError(this.#endReason));
    for (const asked of this.#asked.values()) asked.abort();
    this.#waiting.clear();
  }

  #receive(input: unknown): void {
    const trusted = this.#transport?.inProcess ?? false;
    const message = trusted ? (input as RpcMessage) : RpcMessage().safeParse(input).data;
    if (!message) return;
    if (!("method" in message)) return this.#settle(message);
    if (message.id !== undefined) return void this.#answer(message.id, message.method, message.params);
    // A newer server may send notifications and items that this client does not know.
    const params = trusted
      ? message.params
      : entry(notifications, message.method)?.params().safeParse(message.params).data;
    if (params) this.#announce({ method: message.method, params } as Notification);
  }

  #announce(notification: Notification): void {
    if (notification.method === "serverRequest/resolved") this.#asked.get(notification.params.requestId)?.abort();
    for (const listener of this.#listeners) listener(notification);
  }

  #settle(response: Exclude<RpcMessage, { method: string }>): void {
    if (response.id === null) return;
    const waiting = this.#waiting.get(response.id);
    this.#waiting.delete(response.id);
    if ("error" in response)
      waiting?.reject(new RpcError(response.error.code, response.error.message, response.error.data));
    else waiting?.resolve(response.result);
  }

  async #answer(id: RequestId, method: string, params: unknown): Promise<void> {
    const withdrawal = new AbortController();
    // `thread/resume` repeats the open questions, and each then replaces its earlier copy.
    this.#asked.get(id)?.abort();
    this.#asked.set(id, withdrawal);
    try {
      const responder = this.#responders.get(method);
      const spec = entry(serverRequests, method);
      if (!responder || !spec) throw new RpcError(RPC_ERROR.methodNotFound, `This client does not answer ${method}.`);
      const result = await responder(checked(spec.params, params, method) as never, withdrawal.signal);
      if (!withdrawal.signal.aborted) this.#transport?.send({ id, result });
    } catch (error) {
      const code = error instanceof RpcError ? error.code : RPC_ERROR.internal;
      if (!withdrawal.signal.aborted) this.#transport?.send({ id, error: { code, message: errorMessage(error) } });
    } finally {
      if (this.#asked.get(id) === withdrawal) this.#asked.delete(id);
    }
  }
}

function checked(schema: LazySchema, value: unknown, method: string): unknown {
  const parsed = schema().safeParse(value);
  if (parsed.success) return parsed.data;
  throw new UserError(`The app-server's ${method} does not fit this client: ${describeIssues(parsed.error)}`);
}
