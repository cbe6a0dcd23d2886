// One connection to a server, from its handshake to its end.
import { setTimeout as sleep } from "node:timers/promises";
import {
  adviceOn,
  errorMessage,
  JsonObject,
  type LazySchema,
  MAX_TIMER_MS,
  type McpTool,
  type ServerResult,
  Timeout,
  UserError,
  VERSION,
} from "@codex/protocol";
import type {
  Client,
  ElicitRequest,
  Progress,
  RequestOptions as SdkOptions,
  Tool,
  Transport,
} from "@modelcontextprotocol/client";
import { ConnectionLost, SessionEnded } from "../errors.ts";
import { callMs, type ServerSettings, type ServerEnvironment } from "../settings.ts";
import { authorizedFetch } from "./authorized-fetch.ts";
import { type Connect, type Link, openHttp, openStdio } from "./handshake.ts";
import { normalizeHandshake, withNormalizedAnswers } from "./normalize.ts";
import * as sdk from "./sdk.lazy.ts";
import { StdioTransport } from "./stdio.ts";
import { subscribeToTools } from "./subscription.ts";

/** The SDK always sets a timer. Ours stands still while the user is being asked, so theirs must never fire. */
const NEVER_MS = MAX_TIMER_MS;
const GOODBYE_MS = 500;
const MAX_PAGES = 100;
const MAX_LIST_MB = 16;
const MAX_REASON_LENGTH = 1000;
const METHOD_NOT_FOUND = -32_601;

export type Elicitation = ElicitRequest["params"];
export type ElicitationAnswer = ServerResult<"mcpServer/elicitation/request">;

export interface ConnectionEvents {
  elicit(question: Elicitation, withdrawn: AbortSignal): Promise<ElicitationAnswer>;
  toolsChanged(): void;
  /** Not called for an end that `close` caused. */
  lost(reason: string): void;
}

export interface RequestOptions {
  signal: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** The tool that a `tools/call` is for. */
  tool?: McpTool;
}

class NoSuchMethod extends UserError {}

export class Connection {
  readonly #settings: ServerSettings;
  readonly #environment: ServerEnvironment;
  readonly #events: ConnectionEvents;
  readonly #requests = new Set<{ timer: Timeout; stop: AbortController }>();
  readonly #questions = new Set<AbortController>();
  /** One for each attempt at a handshake. */
  readonly #transports: Transport[] = [];
  readonly #closed = new AbortController();
  #link: Link | undefined;

  constructor(settings: ServerSettings, environment: ServerEnvironment, events: ConnectionEvents) {
    this.#settings = settings;
    this.#environment = environment;
    this.#events = events;
  }

  get info(): { name: string; version: string } | null {
    return this.#link?.client.getServerVersion() ?? null;
  }

  get capabilities(): Record<string, unknown> {
    return this.#link?.client.getServerCapabilities() ?? {};
  }

  get instructions(): string {
    return this.#link?.client.getInstructions() ?? "";
  }

  async open(): Promise<void> {
    const [settings, environment] = [this.#settings, this.#environment];
    const { url } = settings.config;
    try {
      this.#link = await (url
        ? openHttp(new URL(url), withNormalizedAnswers(authorizedFetch(settings, environment)), this.#connect)
        : openStdio(() => new StdioTransport(settings, environment), this.#connect));
    } catch (error) {
      throw this.#explain(error);
    }
    const { client } = this.#link;
    client.onclose = () => this.#lose(this.#ending() ?? "It closed the connection.");
    client.onerror = ({ message }) => {
      // The SDK passes on only the text of a stream's error, and would leave its request waiting.
      const flood = /^SSE .*?(It sent .*more than .*)/.exec(message)?.[1];
      if (flood) return this.#lose(flood);
      // With SSE every answer comes on the one stream, and a new stream is a new session.
      if (message.startsWith("SSE error")) this.#lose("Its event stream ended.");
    };
    if (client.getProtocolEra() === "modern" && client.getServerCapabilities()?.tools?.listChanged)
      await subscribeToTools(client, this.#closed.signal, () => this.#events.toolsChanged());
  }

  /** Throws a `UserError`. */
  async request(
    method: string,
    params: Record<string, unknown>,
    options: RequestOptions,
  ): Promise<Record<string, unknown>> {
    const { signal, onProgress: onprogress } = options;
    const limitMs = callMs(this.#settings.config);
    const stop = new AbortController();
    const timer = new Timeout(() => {
      if (this.#questions.size > 0) return timer.refresh();
      stop.abort(new UserError(`It timed out after ${limitMs / 1000} s. tool_timeout_sec sets that limit.`));
    }, limitMs);
    const interrupt = (): void => stop.abort(new UserError("It was interrupted."));
    const pending = { timer, stop };
    if (signal.aborted) interrupt();
    signal.addEventListener("abort", interrupt);
    this.#requests.add(pending);
    try {
      const sdkOptions = { signal: stop.signal, timeout: NEVER_MS, onprogress };
      return await this.#send(method, params, options.tool, sdkOptions);
    } catch (error) {
      if (!stop.signal.aborted) throw this.#explain(error);
      // A server may not take back the question that it asked for this call.
      if (this.#requests.size === 1) for (const question of this.#questions) question.abort();
      throw stop.signal.reason;
    } finally {
      timer.clear();
      signal.removeEventListener("abort", interrupt);
      this.#requests.delete(pending);
    }
  }

  /** Every page of a list. An entry that is not well formed is left out, and told to `onBad`. */
  async list<Entry>(
    [method, key]: [method: string, key: string],
    schema: LazySchema<Entry>,
    signal: AbortSignal,
    onBad?: (entry: unknown) => void,
  ): Promise<Entry[]> {
    const entries: Entry[] = [];
    const declaresNothing = !["tools", "resources", "prompts"].some((kind) => this.capabilities[kind]);
    const isServed = declaresNothing ? key === "tools" : this.capabilities[method.split("/")[0] ?? ""];
    if (!isServed) return entries;
    let cursor: unknown;
    let size = 0;
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const page = await this.request(method, cursor ? { cursor } : {}, { signal }).catch((error: unknown) => {
        if (error instanceof NoSuchMethod) return null;
        throw error;
      });
      const listed = page?.[key];
      size += JSON.stringify(listed ?? []).length;
      if (size > MAX_LIST_MB * 1024 * 1024) throw new UserError(`Its ${method} is larger than ${MAX_LIST_MB} MB.`);
      for (const each of Array.isArray(listed) ? listed : []) {
        const parsed = schema().safeParse(each);
        if (parsed.success) entries.push(parsed.data);
        else onBad?.(each);
      }
      if (!page?.nextCursor || page.nextCursor === cursor) return entries;
      cursor = page.nextCursor;
    }
    throw new UserError(`Its ${method} has more than ${MAX_PAGES} pages.`);
  }

  /** Never rejects. */
  async close(): Promise<void> {
    this.#closed.abort();
    for (const question of this.#questions) question.abort();
    const transport = this.#link?.transport;
    if (transport instanceof sdk.StreamableHTTPClientTransport) {
      await Promise.race([transport.terminateSession().catch(() => {}), sleep(GOODBYE_MS, null, { ref: false })]);
    }
    await Promise.allSettled(this.#transports.map((each) => each.close()));
  }

  #newClient(revision: string | undefined): Client {
    const client = new sdk.Client(
      { name: "codex-agent", version: VERSION },
      {
        capabilities: { elicitation: { form: {}, url: {} } },
        versionNegotiation: { mode: revision ? { pin: revision } : "legacy" },
      },
    );
    client.setNotificationHandler("notifications/tools/list_changed", () => this.#events.toolsChanged());
    client.setRequestHandler("elicitation/create", async ({ params }, { mcpReq: { signal } }) => {
      const question = new AbortController();
      signal.addEventListener("abort", () => question.abort());
      this.#questions.add(question);
      const { action, content } = await this.#events.elicit(params, question.signal);
      this.#questions.delete(question);
      for (const { timer } of this.#requests) timer.refresh();
      return action === "accept" && params.mode !== "url" ? { action, content: content ?? {} } : { action };
    });
    return client;
  }

  readonly #connect: Connect = async (transport, revision, timeout = NEVER_MS) => {
    if (this.#closed.signal.aborted) throw new UserError("It was stopped.");
    this.#transports.push(transport);
    // The client calls a handler that it finds here before its own.
    transport.onmessage = normalizeHandshake;
    const client = this.#newClient(revision);
    await client.connect(transport, { timeout });
    return { client, transport };
  };

  #send(
    method: string,
    params: Record<string, unknown>,
    tool: McpTool | undefined,
    options: SdkOptions,
  ): Promise<Record<string, unknown>> {
    const client = this.#link?.client;
    if (!client) throw new ConnectionLost("It is not connected.");
    if (!tool || client.getProtocolEra() !== "modern") return client.request({ method, params }, JsonObject(), options);
    // The SDK repeats in headers the arguments that the tool's schema marks for that.
    const toolDefinition = { name: tool.name, inputSchema: tool.inputSchema as Tool["inputSchema"] };
    return client.callTool({ ...params, name: tool.name }, { ...options, toolDefinition });
  }

  #ending(): string | null {
    const transport = this.#transports.at(-1);
    return transport instanceof StdioTransport ? transport.ending : null;
  }

  #lose(reason: string): void {
    if (this.#closed.signal.aborted) return;
    for (const { stop } of this.#requests) stop.abort(new ConnectionLost(reason));
    this.#events.lost(reason);
  }

  #explain(error: unknown): UserError {
    if (error instanceof UserError) return error;
    const isAnswer = error instanceof sdk.ProtocolError;
    const ending = isAnswer ? null : this.#ending();
    if (ending) return new ConnectionLost(ending);
    if (error instanceof sdk.InsufficientScopeError) {
      const scopes = error.requiredScope ?? "that it names";
      return new UserError(
        `It needs the scopes ${scopes}. Add them to its scopes, ${adviceOn("mcpScopes", this.#settings.name)}`,
      );
    }
    const details = isAnswer && error.data != null ? ` ${JSON.stringify(error.data)}` : "";
    const message = `${isAnswer ? `MCP error ${error.code}: ` : ""}${errorMessage(error)}${details}`.slice(
      0,
      MAX_REASON_LENGTH,
    );
    if (isAnswer && error.code === METHOD_NOT_FOUND) return new NoSuchMethod(message);
    if (!(error instanceof sdk.SdkHttpError)) return new UserError(message);
    const isForgotten = error.status === 404 || (error.status === 400 && /session/i.test(message));
    const text = `It answered with status ${error.status}: ${message}`;
    if (isForgotten && this.#link?.transport.sessionId) return new SessionEnded(text);
    // The current revision sends that error with status 404.
    return message.includes(String(METHOD_NOT_FOUND)) ? new NoSuchMethod(text) : new UserError(text);
  }
}
