// One configured server: stopped, starting, ready or failed.
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { errorMessage, type McpServerStatus, McpTool, timeoutSignal, unlessAborted, UserError } from "@codex/protocol";
import type { Connection, ConnectionEvents } from "./client/connection.ts";
import { ConnectionLost, SessionEnded, SignInNeeded } from "./errors.ts";
import { type ServerListing, listingPath, readListing, saveListing } from "./listing.ts";
import { Refresher } from "./refresher.ts";
import { launchFault, type ServerSettings, startupMs, type ServerEnvironment } from "./settings.ts";

const MAX_RESTARTS = 3;
const RESTART_STEP_MS = 250;
/** After running this long, a server counts as stable and its restart count is reset. */
const STABLE_MS = 10 * 60_000;

export type ServerState = McpServerStatus["runtimeStatus"];

/** The thread or request that the server runs for. */
export interface ServerOwner extends Pick<ConnectionEvents, "elicit"> {
  mayStore: boolean;
  stateChanged(): void;
  warn(message: string): void;
}

export class McpServer {
  readonly settings: ServerSettings;
  state: ServerState;
  /** Why it is not running. */
  error: string | null;
  /** Before it is ready, what it offered the last time. The same object for as long as that holds. */
  listing: ServerListing | null;
  readonly #environment: ServerEnvironment;
  readonly #owner: ServerOwner;
  #connection: Connection | null = null;
  /** Aborts when the present run, or attempt at one, is over. */
  #run = new AbortController();
  #starting: Promise<void> = Promise.resolve();
  #ending: Promise<unknown> = Promise.resolve();
  #refresher: Refresher | null = null;
  #restarts = 0;
  #readyAtMs = 0;

  constructor(settings: ServerSettings, environment: ServerEnvironment, owner: ServerOwner) {
    this.settings = settings;
    this.#environment = environment;
    this.#owner = owner;
    this.state = settings.enabled ? "notStarted" : "disabled";
    this.error = settings.problem;
    const mayRun = settings.enabled && settings.problem === null;
    this.listing = mayRun ? readListing(listingPath(environment.codexHome, settings)) : null;
  }

  get name(): string {
    return this.settings.name;
  }

  get isPending(): boolean {
    return this.state === "notStarted" || this.state === "starting";
  }

  get hasFailed(): boolean {
    return this.state === "failed" || this.state === "authenticationRequired";
  }

  /** Starts it if nothing has yet, and resolves when it is ready or has failed. */
  async settled(): Promise<void> {
    if (this.state === "notStarted") this.#start(0);
    while (this.state === "starting") await this.#starting;
  }

  restart(): void {
    if (this.state === "disabled") return;
    this.#restarts = 0;
    this.#start(0);
  }

  /** Does `work` once the server is ready. Throws a `UserError` that names the server. */
  async use<T>(signal: AbortSignal, work: (connection: Connection) => Promise<T>, mayRepeat = true): Promise<T> {
    let connection: Connection | null = null;
    try {
      await unlessAborted(this.settled(), signal);
      connection = this.#connection;
      if (!connection) throw new UserError(this.error ?? "It is switched off.");
      const result = await work(connection);
      // A call that changed the tool list is followed by a request that should show it.
      if (this.#refresher) await unlessAborted(this.#refresher.catchUp(), signal).catch(() => {});
      return result;
    } catch (error) {
      if (connection && connection === this.#connection) {
        if (error instanceof ConnectionLost) this.#recover(error.message);
        if (error instanceof SignInNeeded) this.#fail(error);
      }
      if (error instanceof SessionEnded && mayRepeat) return this.use(signal, work, false);
      throw new UserError(`MCP server ${this.name}: ${errorMessage(error)}`);
    }
  }

  /** Stops the server for good. Resolves when its processes have exited. */
  async close(): Promise<void> {
    this.state = "disabled";
    this.#endRun();
    await this.#ending;
  }

  #endRun(): void {
    this.#run.abort();
    this.#ending = Promise.all([this.#ending, this.#connection?.close()]);
    this.#connection = null;
  }

  #enter(state: ServerState, error: string | null = null): void {
    this.state = state;
    this.error = error;
    this.#owner.stateChanged();
  }

  #fail(error: unknown): void {
    this.#endRun();
    this.#enter(error instanceof SignInNeeded ? "authenticationRequired" : "failed", errorMessage(error));
  }

  #recover(reason: string): void {
    if (this.state === "connected" && Date.now() - this.#readyAtMs > STABLE_MS) this.#restarts = 0;
    if (this.#restarts === MAX_RESTARTS)
      return this.#fail(new UserError(`It was given up after ${MAX_RESTARTS} restarts. ${reason}`));
    this.#start(RESTART_STEP_MS * this.#restarts++);
  }

  #start(delayMs: number): void {
    this.#endRun();
    this.#run = new AbortController();
    const { signal } = this.#run;
    this.#enter("starting");
    this.#starting = unlessAborted(this.#connect(delayMs, signal), signal).catch((error: unknown) => {
      if (signal.aborted) return;
      if (this.#restarts > 0 && !(error instanceof SignInNeeded)) this.#recover(errorMessage(error));
      else this.#fail(error);
    });
  }

  async #connect(delayMs: number, signal: AbortSignal): Promise<void> {
    const fault = launchFault(this.settings, this.#environment.env);
    if (fault !== null) throw new UserError(fault);
    // The old process may hold a port or a lock.
    await Promise.all([this.#ending, delayMs > 0 && sleep(delayMs, null, { signal })]);
    const { Connection } = await import("./client/connection.ts");
    signal.throwIfAborted();
    const refresher = new Refresher(() => this.#refresh(connection, signal), signal);
    const connection: Connection = new Connection(this.settings, this.#environment, {
      elicit: (question, withdrawn) => this.#owner.elicit(question, withdrawn),
      toolsChanged: () => refresher.noteChange(),
      lost: (reason) => {
        if (this.state === "connected" && this.#connection === connection) this.#recover(reason);
      },
    });
    this.#connection = connection;
    this.#refresher = refresher;
    const limitMs = startupMs(this.settings.config);
    const timeout = timeoutSignal(limitMs);
    const opening = connection.open().then(() => this.#readListing(connection, signal));
    await unlessAborted(opening, timeout).catch((error: unknown) => {
      if (!timeout.aborted) throw error;
      throw new UserError(`It did not start within ${limitMs / 1000} s. startup_timeout_sec sets that limit.`);
    });
    signal.throwIfAborted();
    this.#readyAtMs = Date.now();
    this.#enter("connected");
  }

  async #readListing(connection: Connection, signal: AbortSignal): Promise<void> {
    const onBad = (): void =>
      this.#owner.warn(`MCP server ${this.name} lists a tool that is not well formed. It is left out.`);
    const tools = await connection.list(["tools/list", "tools"], McpTool, signal, onBad);
    const listing = {
      tools,
      instructions: connection.instructions,
      hasResources: "resources" in connection.capabilities,
    };
    if (signal.aborted || isDeepStrictEqual(listing, this.listing)) return;
    this.listing = listing;
    if (this.#owner.mayStore) saveListing(listingPath(this.#environment.codexHome, this.settings), listing);
  }

  async #refresh(connection: Connection, signal: AbortSignal): Promise<void> {
    try {
      await this.#starting;
      await this.#readListing(connection, signal);
    } catch (error) {
      if (!signal.aborted)
        this.#owner.warn(`MCP server ${this.name} did not list its new tools. ${errorMessage(error)}`);
    }
  }
}
