// One connection to a server, from its handshake to its end.
import { setTimeout as sleep } from "node:timers/promises";
import {
  errorMessage,
  type LazySchema,
  MAX_TIMER_MS,
  type ServerResult,
  Timeout,
  UserError,
  VERSION,
} from "@codex/protocol";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { ElicitRequest, Progress } from "@modelcontextprotocol/sdk/types.js";
import { ConnectionLost, SessionEnded } from "../errors.ts";
import { callMs, type ServerSettings, type ServerEnvironment } from "../settings.ts";
import { authorizedFetch } from "./authorized-fetch.ts";
import { normalizeHandshake, withNormalizedAnswers } from "./leniency.ts";
import * as sdk from "./sdk.lazy.ts";
import { StdioTransport } from "./stdio.ts";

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
}

class NoSuchMethod extends UserError {}

export class Connection {
  readonly #settings: ServerSettings;
  readonly #environment: ServerEnvironment;
  readonly #events: ConnectionEvents;
  readonly #requests = new Set<{ timer: Timeout; stop: AbortController }>();
  readonly #questions = new Set<AbortController>();
  #client: InstanceType<typeof sdk.Client>;
  #transport: Transport | undefined;
  #isClosed = false;

  constructor(settings: ServerSettings, environment: ServerEnvironment, events: ConnectionEvents) {
    this.#settings = settings;
    this.#environment = environment;
    this.#events = events;
    this.#client = this.#newClient();
  }

  get info(): { name: string; version: string } | null {
    return this.#client.getServerVersion() ?? null;
  }

  get capabilities(): Record<string, unknown> {
    return this.#client.getServerCapabilities() ?? {};
  }

  get instructions(): string {
    return this.#client.getInstructions() ?? "";
  }

  async open(): Promise<void> {
    const { url } = this.#settings.config;
    try {
      await (url ? this.#openHttp(new URL(url)) : this.#connect(new StdioTransport(this.#settings, this.#environment)));
    } catch (error) {
      throw this.#explain(error);
    }
    this.#client.onclose = () => this.#lose(this.#ending() ?? "It closed the connection.");
    this.#client.onerror = ({ message }) => {
      // The SDK passes on only the text of a stream's error, and would leave its request waiting.
      const flood = /^SSE .*?(It sent .*more than .*)/.exec(message)?.[1];
      if (flood) return this.#lose(flood);
      // With SSE every answer comes on the one stream, and a new stream is a new session.
      if (message.startsWith("SSE error")) this.#lose("Its event stream ended.");
    };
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
      return await this.#client.request({ method, params }, sdk.ResultSchema, sdkOptions);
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
    this.#isClosed = true;
    for (const question of this.#questions) question.abort();
    const transport = this.#transport;
    if (transport instanceof sdk.StreamableHTTPClientTransport) {
      await Promise.race([transport.terminateSession().catch(() => {}), sleep(GOODBYE_MS, null, { ref: false })]);
    }
    await transport?.close().catch(() => {});
  }

  #newClient(): InstanceType<typeof sdk.Client> {
    const capabilities = { elicitation: { form: {}, url: {} } };
    const client = new sdk.Client({ name: "codex-agent", version: VERSION }, { capabilities });
    client.setNotificationHandler(sdk.ToolListChangedNotificationSchema, () => this.#events.toolsChanged());
    client.setRequestHandler(sdk.ElicitRequestSchema, async ({ params }, { signal }) => {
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

  async #connect(transport: Transport): Promise<void> {
    if (this.#isClosed) throw new UserError("It was stopped.");
    this.#transport = transport;
    // The client calls a handler that it finds here before its own.
    transport.onmessage = normalizeHandshake;
    await this.#client.connect(transport, { timeout: NEVER_MS });
  }

  /** A server that refuses the first POST is tried with the older transport. */
  async #openHttp(url: URL): Promise<void> {
    const fetch = withNormalizedAnswers(authorizedFetch(this.#settings, this.#environment));
    try {
      await this.#connect(new sdk.StreamableHTTPClientTransport(url, { fetch }));
    } catch (error) {
      if (!(error instanceof sdk.StreamableHTTPError && [400, 404, 405].includes(error.code ?? 0))) throw error;
      this.#client = this.#newClient();
      await this.#connect(new sdk.SSEClientTransport(url, { fetch })).catch(() => {
        throw new UserError(`It speaks neither streamable HTTP (status ${error.code}) nor SSE at that url.`);
      });
    }
  }

  #ending(): string | null {
    return this.#transport instanceof StdioTransport ? this.#transport.ending : null;
  }

  #lose(reason: string): void {
    if (this.#isClosed) return;
    for (const { stop } of this.#requests) stop.abort(new ConnectionLost(reason));
    this.#events.lost(reason);
  }

  #explain(error: unknown): UserError {
    if (error instanceof UserError) return error;
    const ending = this.#ending();
    if (ending) return new ConnectionLost(ending);
    const details = error instanceof sdk.McpError && error.data != null ? ` ${JSON.stringify(error.data)}` : "";
    const message = (errorMessage(error) + details).slice(0, MAX_REASON_LENGTH);
    if (error instanceof sdk.McpError && error.code === METHOD_NOT_FOUND) return new NoSuchMethod(message);
    if (!(error instanceof sdk.StreamableHTTPError)) return new UserError(message);
    const isForgotten = error.code === 404 || (error.code === 400 && /session/i.test(message));
    const text = `It answered with status ${error.code}: ${message}`;
    return isForgotten && this.#transport?.sessionId ? new SessionEnded(text) : new UserError(text);
  }
}
