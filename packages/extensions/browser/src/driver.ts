import { stripVTControlCharacters } from "node:util";
import { launchEnvironment } from "@codex/config";
import type { ThreadPort } from "@codex/extension";
import { errorMessage, OneAtATime, unlessAborted } from "@codex/protocol";
import {
  type Access,
  type CallContext,
  type ShownResult,
  ToolError,
  truncateMiddle,
  withTimeLimit,
} from "@codex/tools";
import { accessFor } from "./access.ts";
import type { Step } from "./input.ts";
import { locateBrowser } from "./locate.ts";
import { limitsNetwork, SandboxNetwork } from "./network.ts";
import { type Launch, Session } from "./session.ts";
import { perform, type StepResult, timeoutOf } from "./steps.ts";

/** Lets Playwright's own timeout fire first, since its message says more. */
const GRACE_MS = 2000;
const MAX_ERROR_BYTES = 1500;
const RESTART = "Use navigate to start again; cookies and page state are gone.";

export interface Request {
  steps: Step[];
  isBatch: boolean;
  stopsOnError: boolean;
}

interface Plan {
  access: Access;
  run: () => Promise<ShownResult>;
}

function explain(error: unknown): string {
  const message = stripVTControlCharacters(errorMessage(error)).replace(/^\w+\.\w+: (Error: )?/, "");
  return truncateMiddle(message.trim(), MAX_ERROR_BYTES);
}

/** A thread's browser, which starts at the first `navigate` and again after it is lost. */
export class Driver {
  readonly #thread: ThreadPort;
  #session: Session | undefined;
  /** Calls that only look may arrive together, but a `wait` has to end before the next begins. */
  readonly #queue = new OneAtATime();

  constructor(thread: ThreadPort) {
    this.#thread = thread;
  }

  /** A call that cannot work fails in its cell, and nobody is asked about it. */
  async plan(request: Request, context: CallContext): Promise<Plan> {
    try {
      const hasWindow = this.#thread.loaded.config.browser?.headless === false;
      const access = accessFor(request.steps, this.#session?.page?.url(), hasWindow, context);
      const launch = await this.#launch(context.cwd);
      return {
        access,
        run: () => this.#queue.run(() => this.#asCaller(context, () => this.#run(request, launch, context))),
      };
    } catch (error) {
      return { access: { kind: "none" }, run: () => Promise.reject(error) };
    }
  }

  /** An open page goes on running its scripts, so a browser must not outlast the policy that it was started under. */
  async closeIfUnlimited(): Promise<void> {
    if (this.#session?.network === null) await this.close();
  }

  async close(): Promise<void> {
    const session = this.#session;
    this.#session = undefined;
    await session?.close();
  }

  async #launch(cwd: string): Promise<Launch> {
    const { loaded, commands } = this.#thread;
    const env = await commands.variables(false);
    const found = locateBrowser({ loaded, cwd, env });
    if ("problem" in found) throw new ToolError(`${found.problem} Tell the user: ${found.fix}`);
    const { args = [], headless = true } = loaded.config.browser ?? {};
    return {
      program: found.program,
      args,
      headless,
      env: launchEnvironment([found.program], { env, cwd, codexHome: commands.codexHome }),
    };
  }

  /** Makes host approvals name the browser as the requester. "Allow once" lasts until the call ends. */
  async #asCaller({ callId: id, cwd }: CallContext, work: () => Promise<ShownResult>): Promise<ShownResult> {
    const { hosts } = this.#thread.commands.sandbox;
    const caller = { running: true, item: { id, command: "The browser", cwd, commandActions: [] } };
    hosts.caller = caller;
    try {
      return await work();
    } finally {
      caller.running = false;
      hosts.caller = null;
    }
  }

  async #run({ steps, isBatch, stopsOnError }: Request, launch: Launch, context: CallContext): Promise<ShownResult> {
    const lines: string[] = [];
    const images: string[] = [];
    let failed = false;
    for (const [index, step] of steps.entries()) {
      if (context.signal.aborted || (failed && stopsOnError)) {
        lines.push(`The last ${steps.length - index} of ${steps.length} steps did not run.`);
        failed = true;
        break;
      }
      const label = isBatch ? `${index + 1}. ${step.action}: ` : "";
      try {
        const { text, image } = await this.#step(step, launch, context);
        lines.push(label + text);
        if (image) images.push(image);
      } catch (error) {
        failed = true;
        lines.push(`${label}Failed. ${explain(error)}`);
        if (!context.signal.aborted) lines.push(...(await this.#dropIfLost()));
      }
      lines.push(...(this.#session?.takeEvents() ?? []));
    }
    return { text: lines.join("\n"), images, failed };
  }

  async #step(step: Step, launch: Launch, context: CallContext): Promise<StepResult> {
    if (step.action === "close") {
      await this.close();
      return { text: "The browser is closed." };
    }
    const { sandbox } = this.#thread.commands;
    const { confinement } = context;
    const isLimited = limitsNetwork(confinement);
    if (isLimited) sandbox.hosts.setAllowed(confinement.allowedDomains);
    if (isLimited) await this.closeIfUnlimited();
    if (step.action === "navigate") {
      if (!this.#session?.page || (this.#session.network && !isLimited)) await this.close();
      this.#session ??= new Session(launch, isLimited ? new SandboxNetwork(sandbox) : null, context);
    }
    const session = this.#session;
    if (!session) throw new ToolError("No page is open. Use navigate first.");
    const page = await session.pageFor(step, context);
    const deadline = { ms: timeoutOf(step) + GRACE_MS, signal: context.signal, who: "The page" };
    const attempt = (): Promise<StepResult> => withTimeLimit(deadline, (over) => perform(step, page, context, over));
    const { questions } = sandbox.hosts;
    try {
      return await attempt();
    } catch (error) {
      // The time that the user takes to decide about a host does not count. Only these steps are safe to do twice.
      if (!questions.isAsking || !["navigate", "wait"].includes(step.action) || context.signal.aborted) throw error;
      await unlessAborted(questions.settled(), context.signal);
      // The first navigation goes on once the host is allowed, and may arrive just as the second begins.
      return await attempt().catch((again: unknown) => {
        if (!errorMessage(again).includes("interrupted by another navigation")) throw again;
        return attempt();
      });
    } finally {
      await unlessAborted(questions.settled(), context.signal).catch(() => {});
    }
  }

  /** Returns what to tell the model, if anything. */
  async #dropIfLost(): Promise<string[]> {
    const session = this.#session;
    if (!session || (await session.answers())) return [];
    await this.close();
    return session.hasStarted ? [`The page has crashed, hung or closed, so the browser was ended. ${RESTART}`] : [];
  }
}
