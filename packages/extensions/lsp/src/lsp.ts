import type { CallPort, Extension, Participant, ThreadPort, Verdict } from "@codex/extension";
import { type FileEdit, type Helper, type Tool, ToolError, type ToolResult } from "@codex/tools";
import { languageServerCatalog } from "./catalog.ts";
import type { ServerPool } from "./pool.ts";
import { lspTool } from "./tool.ts";

class LspParticipant implements Participant {
  readonly #thread: ThreadPort;
  readonly #tools: Tool[];
  #pool: ServerPool | undefined;

  constructor(thread: ThreadPort) {
    this.#thread = thread;
    this.#tools = [lspTool(thread, () => this.#loadPool())];
  }

  tools(): Tool[] {
    return this.#tools;
  }

  async afterTool(_use: unknown, { edits }: ToolResult, call: CallPort): Promise<Verdict | undefined> {
    if (!edits?.length) return undefined;
    const groups = await this.#byServer(edits, call);
    const reports = await Promise.all(groups.map((group) => this.#check(group.helper, group.edits, call)));
    const context = reports.filter(Boolean).join("\n");
    return context ? { context } : undefined;
  }

  async close(): Promise<void> {
    await this.#pool?.close();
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
      if (!(error instanceof ToolError)) throw error;
      const wayOut = `To do without it, set lsp_servers.${helper.id}.enabled = false.`;
      if (!call.signal.aborted) this.#thread.warn(`An edit was not checked for errors. ${error.message}\n${wayOut}`);
      return "";
    }
  }
}

export const lsp: Extension = { name: "lsp", join: (thread) => new LspParticipant(thread) };
