import { type CallContext, type Helper, HelperFolder, type Link, ToolError } from "@codex/tools";
import type { DebugInput } from "./input.ts";
import { Inspector } from "./inspector.ts";
import { type Breakpoint, DebugSession, type Start } from "./session.ts";

const DEFAULT_WAIT_MS = 20_000;
const STEPS = { continue: "continue", step_over: "next", step_into: "stepIn", step_out: "stepOut" } as const;
const STILL_RUNNING = "The program is running. Use continue to wait for it, pause to stop it, or disconnect.";

/** A thread's debugger, which has one program at a time. */
export class Debugger {
  /** For what an adapter builds. It lasts as long as the thread, so that a second launch is quick. */
  readonly builds = new HelperFolder();
  #session: DebugSession | null = null;

  /** `helper` is null for an adapter that somebody else started. */
  async begin(
    link: Link,
    helper: Helper | null,
    start: Start,
    input: DebugInput,
    context: CallContext,
  ): Promise<string> {
    const session = new DebugSession(`The debug adapter ${helper?.id ?? `on port ${input.port}`}`, link);
    this.#session = session;
    try {
      await session.start(start, context.signal);
    } catch (error) {
      const advice = session.ending !== null && helper && !helper.isConfigured ? `${helper.install}.` : "";
      await this.close();
      if (!(error instanceof ToolError)) throw error;
      throw new ToolError([error.message, session.takeOutput(), advice].filter(Boolean).join("\n"));
    }
    // With no breakpoint, a program that was attached to has no reason to stop.
    const waitMs = start.request === "attach" && start.breakpoints.length === 0 ? 500 : DEFAULT_WAIT_MS;
    await session.settle(input.timeout_ms ?? waitMs, context.signal);
    return [await this.#report(session, context), ...session.breakpointNotes()].join("\n");
  }

  /** Any action on a session that has begun. */
  async act(input: DebugInput, breakpoints: Breakpoint[], context: CallContext): Promise<string> {
    const session = this.#session;
    const { action, frame = 0 } = input;
    const { signal } = context;
    if (!session) throw new ToolError("No program is being debugged. Use launch or attach first.");
    if (session.ending !== null) return this.#report(session, context);
    if (action === "disconnect") {
      await this.close();
      return withOutput("Disconnected.", session);
    }
    if (action === "set_breakpoints") {
      await session.setBreakpoints(breakpoints, signal);
      return [`Breakpoints: ${breakpoints.length}.`, ...session.breakpointNotes()].join("\n");
    }
    if (!session.stop && action !== "continue" && action !== "pause") throw new ToolError(STILL_RUNNING);

    const inspector = new Inspector(session, context);
    if (action === "stack") return inspector.stack();
    if (action === "variables") return inspector.variables(frame, input.reference);
    if (action === "evaluate") return withOutput(await inspector.evaluate(input.expression ?? "", frame), session);
    if (action === "pause") {
      if (!session.stop) await session.pause(signal);
    } else if (session.stop && session.isStopKnown && action !== "launch" && action !== "attach") {
      await session.resume(STEPS[action], signal);
    }
    await session.settle(input.timeout_ms ?? DEFAULT_WAIT_MS, signal);
    return this.#report(session, context);
  }

  async close(): Promise<void> {
    const session = this.#session;
    this.#session = null;
    await session?.close();
  }

  /** When the thread ends. */
  async dispose(): Promise<void> {
    await this.close();
    await this.builds.remove();
  }

  async #report(session: DebugSession, context: CallContext): Promise<string> {
    if (session.ending !== null) {
      await this.close();
      return withOutput(session.ending, session);
    }
    if (!session.stop) return withOutput(STILL_RUNNING, session);
    session.isStopKnown = true;
    return withOutput(await new Inspector(session, context).whereStopped(), session);
  }
}

function withOutput(text: string, session: DebugSession): string {
  const output = session.takeOutput();
  return output ? `${text}\nOutput:\n${output}` : text;
}
