import type { CallPort, Extension, Participant, ThreadPort, TurnPort, Verdict } from "@codex/extension";
import { errorMessage } from "@codex/protocol";
import type { FileEdit, Helper, Tool, ToolResult } from "@codex/tools";
import { BackgroundCheck, INTRODUCED } from "./background-checks.ts";
import { languageServerCatalog } from "./catalog.ts";
import type { ServerPool } from "./pool.ts";
import { lspTool } from "./tool.ts";

/** How long the end of a turn waits for a check, whose errors would otherwise come too late. */
const LAST_WAIT_MS = 3000;

class LspParticipant implements Participant {
  readonly #thread: ThreadPort;
  readonly #tools: Tool[];
  readonly #checks = new Map<string, BackgroundCheck>();
  #pool: ServerPool | undefined;
  /** Once true it stays so, since a thread's tools only grow. */
  #isOffered = false;

  constructor(thread: ThreadPort) {
    this.#thread = thread;
    this.#tools = [lspTool(thread, () => this.#loadPool())];
  }

  async beginTurn({ cwd }: TurnPort): Promise<void> {
    if (this.#isOffered) return;
    const { loaded, commands } = this.#thread;
    const catalog = languageServerCatalog(loaded.config);
    const canStart = async (specs: typeof catalog.specs, login: boolean): Promise<boolean> => {
      const place = { loaded, cwd, env: await commands.variables(login) };
      return specs.some((spec) => typeof catalog.locate(spec, place) !== "string");
    };
    // The login profile is slow, so a turn waits for it only where a server is known to be wanted.
    const configured = catalog.specs.filter(({ isConfigured }) => isConfigured);
    this.#isOffered =
      (await canStart(catalog.specs, false)) || (configured.length > 0 && (await canStart(configured, true)));
  }

  tools(): Tool[] {
    return this.#isOffered ? this.#tools : [];
  }

  /** A model that calls the tool unoffered learns what to install. */
  awaitTool(name: string): Promise<void> {
    this.#isOffered ||= name === "lsp";
    return Promise.resolve();
  }

  async afterTool(_use: unknown, { edits }: ToolResult, call: CallPort): Promise<Verdict | undefined> {
    const groups = edits?.length ? await this.#byServer(edits, call) : [];
    const fresh = await Promise.all(
      groups.map(({ helper, edits: own }) => {
        const check = this.#checks.get(helper.id) ?? new BackgroundCheck();
        this.#checks.set(helper.id, check);
        return check.start(own, (all, signal) => this.#check(helper, all, { ...call, signal }), call.signal);
      }),
    );
    const context = [...fresh, ...(await this.#lateReports(0, call.signal))].filter(Boolean).join("\n");
    return context ? { context } : undefined;
  }

  async beforeStop(_reply: string, { signal }: TurnPort): Promise<string | undefined> {
    const reports = await this.#lateReports(LAST_WAIT_MS, signal);
    return reports.filter((report) => report.startsWith(INTRODUCED)).join("\n") || undefined;
  }

  /** The user may change or undo the edits before the next turn. */
  endTurn(): void {
    for (const check of this.#checks.values()) check.cancel();
  }

  async close(): Promise<void> {
    this.endTurn();
    await this.#pool?.close();
  }

  #lateReports(waitMs: number, signal: AbortSignal): Promise<string[]> {
    return Promise.all([...this.#checks.values()].map((check) => check.take(waitMs, signal)));
  }

  async #loadPool(): Promise<ServerPool> {
    const { ServerPool } = await import("./pool.ts");
    this.#pool ??= new ServerPool(this.#thread);
    return this.#pool;
  }

  async #byServer(edits: FileEdit[], { cwd }: CallPort): Promise<{ helper: Helper; edits: FileEdit[] }[]> {
    const { loaded, commands } = this.#thread;
    const catalog = languageServerCatalog(loaded.config);
    const groups: { helper: Helper; edits: FileEdit[] }[] = [];
    let left = edits;
    for (const spec of catalog.specs) {
      const handled = left.filter(({ path }) => catalog.handling(path).includes(spec));
      if (handled.length === 0) continue;
      // The login profile is slow, so an edit waits for it only where a server is known to be wanted.
      const isWanted = spec.isConfigured || this.#pool?.started.some(({ id }) => id === spec.id) === true;
      const helper = catalog.locate(spec, { loaded, cwd, env: await commands.variables(isWanted) });
      if (typeof helper === "string") {
        if (spec.isConfigured) this.#thread.warn(helper);
        continue;
      }
      groups.push({ helper, edits: handled });
      left = left.filter((edit) => !handled.includes(edit));
    }
    return groups;
  }

  /** The edit has been made, so a server's failure warns the user and does not change the result. */
  async #check(helper: Helper, edits: FileEdit[], call: CallPort): Promise<string> {
    try {
      const { checkEdits } = await import("./check-edits.ts");
      return await checkEdits(await this.#loadPool(), helper, edits, call);
    } catch (error) {
      const wayOut = `To do without it, set lsp_servers.${helper.id}.enabled = false.`;
      if (!call.signal.aborted)
        this.#thread.warn(`An edit was not checked for errors. ${errorMessage(error)}\n${wayOut}`);
      return "";
    }
  }
}

export const lsp: Extension = { name: "lsp", join: (thread) => new LspParticipant(thread) };
