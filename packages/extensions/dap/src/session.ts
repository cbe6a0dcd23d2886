import { EventEmitter, once } from "node:events";
import { type Link, OutputBuffer, TimedOut, ToolError, withTimeLimit } from "@codex/tools";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { AdapterClient, LAUNCH_MS } from "./client.ts";
import {
  Anything,
  type Binding,
  BreakpointChanged,
  Breakpoints,
  Capabilities,
  Exited,
  Output,
  Stopped,
  Threads,
} from "./replies.ts";

const MAX_OUTPUT_BYTES = 16_000;
const FAREWELL_MS = 2000;

export interface Breakpoint {
  /** A real path. */
  path: string;
  line: number;
  condition?: string | undefined;
}

export interface Start {
  request: "launch" | "attach";
  adapterId: string;
  arguments: object;
  breakpoints: Breakpoint[];
}

/** One program under a debugger. */
export class DebugSession {
  readonly client: AdapterClient;
  /** Why the program is standing still, while it is. */
  stop: Stopped | null = null;
  /** False for a stop that came between calls. The model is shown it before the program may go on. */
  isStopKnown = false;
  /** A sentence, once the program or the adapter is gone. */
  ending: string | null = null;
  readonly #name: string;
  readonly #changes = new EventEmitter();
  #capabilities: Capabilities = {};
  #output = new OutputBuffer(MAX_OUTPUT_BYTES);
  #filesWithBreakpoints = new Set<string>();
  #breakpoints: (Breakpoint & { binding: Binding | undefined })[] = [];
  /** By id. GDB binds breakpoints only when the program loads, and reports that in events. */
  #laterBindings = new Map<unknown, Binding>();
  #exitCode: number | null = null;
  #isInitialized = false;
  #isLaunched = false;

  constructor(name: string, link: Link) {
    this.#name = name;
    this.client = new AdapterClient(name, link, (event, body) => this.#receive(event, body));
    void this.client.ended.then((how) => this.#end(how));
  }

  async start(start: Start, signal: AbortSignal): Promise<void> {
    const { client } = this;
    const hello: DebugProtocol.InitializeRequestArguments = {
      clientID: "codex",
      adapterID: start.adapterId,
      linesStartAt1: true,
      columnsStartAt1: true,
      pathFormat: "path",
    };
    this.#capabilities = await client.request("initialize", hello, Capabilities, signal);
    this.#isLaunched = start.request === "launch";
    // Some adapters answer this only when the configuration is done, and others take none before they have answered.
    const started = client.request(start.request, start.arguments, Anything, signal);
    await Promise.all([started, this.#configure(start.breakpoints, signal)]);
  }

  /** Replaces all breakpoints. */
  async setBreakpoints(all: Breakpoint[], signal: AbortSignal): Promise<void> {
    if (all.some(({ condition }) => condition) && !this.#capabilities.supportsConditionalBreakpoints)
      throw new ToolError(`${this.#name} has no conditional breakpoints. Leave the condition out.`);
    this.#breakpoints = [];
    this.#laterBindings.clear();
    for (const { path } of all) this.#filesWithBreakpoints.add(path);
    for (const path of this.#filesWithBreakpoints) {
      const breakpoints = all.filter((each) => each.path === path).map(({ line, condition }) => ({ line, condition }));
      const args: DebugProtocol.SetBreakpointsArguments = { source: { path }, breakpoints };
      const reply = await this.client.request("setBreakpoints", args, Breakpoints, signal);
      for (const [index, { line }] of breakpoints.entries())
        this.#breakpoints.push({ path, line, binding: reply.breakpoints[index] });
    }
  }

  /** A sentence for each breakpoint that is not where it was asked for. */
  breakpointNotes(): string[] {
    return this.#breakpoints.flatMap(({ path, line, binding: first }) => {
      const binding = this.#laterBindings.get(first?.id) ?? first;
      const subject = `The breakpoint at ${path}:${line}`;
      if (!binding?.verified) return [`${subject} is not bound to code so far. ${binding?.message ?? ""}`.trim()];
      return binding.line && binding.line !== line ? [`${subject} moved to line ${binding.line}.`] : [];
    });
  }

  async threadId(signal: AbortSignal): Promise<number> {
    return this.stop?.threadId ?? (await this.client.request("threads", {}, Threads, signal)).threads[0]?.id ?? 0;
  }

  async resume(command: string, signal: AbortSignal): Promise<void> {
    const threadId = await this.threadId(signal);
    const { stop } = this;
    // The next stop can come before the answer.
    this.stop = null;
    this.isStopKnown = false;
    try {
      await this.client.request(command, { threadId }, Anything, signal);
    } catch (error) {
      if (this.ending !== null) return;
      if (!signal.aborted) this.stop ??= stop;
      throw error;
    }
  }

  async pause(signal: AbortSignal): Promise<void> {
    await this.client.request("pause", { threadId: await this.threadId(signal) }, Anything, signal);
  }

  /** Waits until the program stops or ends, but no longer than `ms`. */
  async settle(ms: number, signal: AbortSignal): Promise<void> {
    await this.#until(() => this.stop !== null, ms, signal).catch((error: unknown) => {
      if (!(error instanceof TimedOut)) throw error;
    });
  }

  takeOutput(): string {
    const text = this.#output.text();
    this.#output = new OutputBuffer(MAX_OUTPUT_BYTES);
    return text.replaceAll("\r\n", "\n").trimEnd();
  }

  /** Ends a program that was launched, and lets one that was attached to go on. Never rejects. */
  async close(): Promise<void> {
    const args: DebugProtocol.DisconnectArguments = { terminateDebuggee: this.#isLaunched };
    await this.client.request("disconnect", args, Anything, AbortSignal.timeout(FAREWELL_MS)).catch(() => {});
    await this.client.stop();
  }

  async #configure(breakpoints: Breakpoint[], signal: AbortSignal): Promise<void> {
    await this.#until(() => this.#isInitialized, LAUNCH_MS, signal);
    await this.setBreakpoints(breakpoints, signal);
    const { exceptionBreakpointFilters, supportsConfigurationDoneRequest } = this.#capabilities;
    const filters = (exceptionBreakpointFilters ?? []).filter((each) => each.default).map(({ filter }) => filter);
    if (filters.length > 0) await this.client.request("setExceptionBreakpoints", { filters }, Anything, signal);
    if (supportsConfigurationDoneRequest) await this.client.request("configurationDone", {}, Anything, signal);
  }

  #until(holds: () => boolean, ms: number, signal: AbortSignal): Promise<void> {
    return withTimeLimit({ ms, signal, who: this.#name }, async (over) => {
      while (!holds() && this.ending === null) await once(this.#changes, "change", { signal: over });
    });
  }

  #receive(event: string, body: unknown): void {
    if (event === "output") {
      const { data } = Output().safeParse(body);
      if (data && data.category !== "telemetry") this.#output.append(Buffer.from(data.output));
      return;
    }
    if (event === "breakpoint") {
      const binding = BreakpointChanged().safeParse(body).data?.breakpoint;
      if (typeof binding?.id === "number") this.#laterBindings.set(binding.id, binding);
    }
    if (event === "initialized") this.#isInitialized = true;
    if (event === "stopped") this.stop ??= Stopped().safeParse(body).data ?? { reason: "unknown" };
    if (event === "exited") this.#exitCode = Exited().safeParse(body).data?.exitCode ?? null;
    if (event === "terminated") this.#end("The program has ended.");
    this.#changes.emit("change");
  }

  #end(how: string): void {
    this.ending ??= this.#exitCode === null ? how : `The program exited with code ${this.#exitCode}.`;
    this.stop = null;
    this.#changes.emit("change");
  }
}
