import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describeIssues, type LazySchema, MessageRate } from "@codex/protocol";
import { boundedFrames, type Helper, type Link, ToolError, truncateMiddle } from "@codex/tools";
import type { MessageConnection } from "vscode-jsonrpc";
import type { ClientCapabilities, InitializeParams } from "vscode-languageserver-protocol";
import {
  CancellationTokenSource,
  createMessageConnection,
  ResponseError,
  StreamMessageReader,
  StreamMessageWriter,
} from "./jsonrpc.lazy.ts";
import { ConfigurationRequest, Initialized, Registrations, ServerStatus } from "./replies.ts";
import { uriOf } from "./text.ts";

const CAPABILITIES: ClientCapabilities = {
  general: { positionEncodings: ["utf-16"] },
  workspace: { configuration: true, didChangeWatchedFiles: { dynamicRegistration: true }, symbol: {} },
  textDocument: {
    synchronization: { didSave: true },
    publishDiagnostics: { versionSupport: true },
    diagnostic: { dynamicRegistration: true },
    hover: { contentFormat: ["plaintext", "markdown"] },
    definition: { linkSupport: true },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    references: {},
    completion: {},
  },
  experimental: { serverStatusNotification: true },
};
/** "Content modified" and "server cancelled": the server is still catching up. */
const ASK_AGAIN = [-32801, -32802];
const RETRY_MS = 100;
const MAX_TROUBLE_BYTES = 400;

/** JSON-RPC with one running server. */
export class Connection {
  readonly name: string;
  /** Why it is gone, once it is. */
  ending: string | null = null;
  canPullDiagnostics = false;
  commands: string[] = [];
  /** What the server calls itself. */
  product: string | null = null;
  /** While rust-analyzer loads a project, it answers that it found nothing. */
  isLoading = false;
  /** What the server says is wrong with the project as a whole. */
  problem: { message: string; isFatal: boolean } | null = null;
  readonly #rpc: MessageConnection;
  readonly #helper: Helper;
  #isInitialized = false;

  constructor(helper: Helper, link: Link) {
    const name = `The language server ${helper.id} (${basename(helper.program)})`;
    this.name = name;
    this.#helper = helper;
    const giveUp = (what: string): void => {
      this.ending ??= `${name} ${what}`;
      void link.stop();
    };
    const reader = new StreamMessageReader(boundedFrames(link.incoming, giveUp, new MessageRate()));
    // Its timer for a message that was cut short would keep the process alive.
    reader.partialMessageTimeout = 0;
    this.#rpc = createMessageConnection(reader, new StreamMessageWriter(link.outgoing));
    this.#rpc.onError(([error]) => giveUp(`does not speak the protocol: ${error.message.slice(0, 200)}`));
    this.#rpc.onRequest((method, params) => this.#answer(method, params));
    this.#rpc.onNotification("experimental/serverStatus", (params) => this.#onStatus(params));
    this.#rpc.listen();
    void link.ended.then((how) => {
      // A version manager, such as rustup, puts stand-ins on PATH for programs that are not installed.
      const advice = this.#isInitialized || helper.isConfigured ? "" : `\n${helper.install}.`;
      this.ending ??= `${name} ${how}${advice}`;
      this.#rpc.dispose();
    });
  }

  async initialize(root: string, signal: AbortSignal): Promise<void> {
    const params: InitializeParams = {
      // In a sandbox it cannot see our process, and would take us for dead.
      processId: null,
      clientInfo: { name: "codex" },
      rootUri: uriOf(root),
      workspaceFolders: [{ uri: uriOf(root), name: basename(root) }],
      capabilities: CAPABILITIES,
      initializationOptions: this.#helper.initialization_options,
    };
    const { capabilities, serverInfo } = await this.request("initialize", params, Initialized, signal);
    this.#isInitialized = true;
    this.product = serverInfo?.name ?? null;
    this.canPullDiagnostics ||= Boolean(capabilities.diagnosticProvider);
    this.commands = capabilities.executeCommandProvider?.commands ?? [];
    this.notify("initialized", {});
  }

  async request<T>(method: string, params: object, schema: LazySchema<T>, signal: AbortSignal): Promise<T> {
    const reply = schema().safeParse((await this.#send(method, params, signal)) ?? null);
    if (reply.success) return reply.data;
    throw new ToolError(`${this.name} gave a malformed answer to ${method}: ${describeIssues(reply.error)}`);
  }

  notify(method: string, params: object): void {
    // If it has gone, the next request says so.
    if (this.ending === null) this.#rpc.sendNotification(method, params).catch(() => {});
  }

  onNotification(method: string, listener: (params: unknown) => void): void {
    this.#rpc.onNotification(method, listener);
  }

  async #send(method: string, params: object, signal: AbortSignal): Promise<unknown> {
    signal.throwIfAborted();
    const cancellation = new CancellationTokenSource();
    const cancel = (): void => {
      if (this.ending === null) cancellation.cancel();
    };
    signal.addEventListener("abort", cancel);
    try {
      const result = await this.#rpc.sendRequest(method, params, cancellation.token);
      // Only now is it sure that the server's first status has come.
      if (!this.isLoading) return result;
    } catch (error) {
      if (this.ending !== null) throw new ToolError(this.ending);
      if (!(error instanceof ResponseError)) throw error;
      if (!ASK_AGAIN.includes(error.code)) throw new ToolError(`${this.name} refused ${method}: ${error.message}`);
    } finally {
      signal.removeEventListener("abort", cancel);
    }
    do await sleep(RETRY_MS);
    while (this.isLoading && this.ending === null && !signal.aborted);
    return this.#send(method, params, signal);
  }

  #onStatus(params: unknown): void {
    const { data } = ServerStatus().safeParse(params);
    if (!data) return;
    const { quiescent, health, message } = data;
    this.isLoading = !quiescent;
    this.problem =
      health !== "ok" && message
        ? { message: truncateMiddle(message.trim(), MAX_TROUBLE_BYTES), isFatal: health === "error" }
        : null;
  }

  #answer(method: string, params: unknown): unknown {
    if (method === "workspace/configuration")
      return ConfigurationRequest()
        .parse(params)
        .items.map(() => null);
    if (method === "workspace/applyEdit") return { applied: false };
    if (method === "client/registerCapability") {
      const { registrations } = Registrations().parse(params);
      this.canPullDiagnostics ||= registrations.some((each) => each.method === "textDocument/diagnostic");
    }
    return null;
  }
}
