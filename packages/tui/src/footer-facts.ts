import { systemShellArgv } from "@codex/host";
import { contextLeftPercent } from "@codex/ui-model";
import { type AppServerClient, planOutsideLaunch } from "@codex/app-server-client";
import { plainText } from "@codex/ui-model/terminal";
import type { ThreadState } from "@codex/ui-model";
import { outputOf } from "./terminal/programs.ts";

/** What the footer shows and no notification tells. It is looked up when a thread opens and after each turn. */
export class FooterFacts {
  branch: string | null = null;
  /** The first line from the user's own command. */
  statusLine: string | null = null;
  readonly #client: AppServerClient;
  readonly #statusLineCommand: string | undefined;

  constructor(client: AppServerClient, statusLineCommand: string | undefined) {
    this.#client = client;
    this.#statusLineCommand = statusLineCommand;
  }

  async update(state: ThreadState | null): Promise<void> {
    if (!state) return;
    const { cwd, model, effort, mode } = state.settings;
    // The folder may be gone, which the next turn will report.
    this.branch = (await this.#client.request("workspace/read", { cwd }).catch(() => null))?.branch ?? null;
    if (!this.#statusLineCommand) return;
    const facts = {
      thread_id: state.id,
      cwd,
      branch: this.branch,
      model,
      effort,
      mode,
      context_left_percent: state.usage?.context ? contextLeftPercent(state.usage.context) : null,
      cost_usd: state.usage?.costUsd ?? null,
      usage: state.usage?.total ?? null,
    };
    const { env, held } = planOutsideLaunch(this.#statusLineCommand, { env: process.env, cwd });
    if (held.length > 0) {
      this.statusLine = "tui.status_line_command has a changed script: see /trust";
      return;
    }
    const argv = systemShellArgv(this.#statusLineCommand);
    const output = await outputOf(argv, JSON.stringify(facts), { cwd, env });
    this.statusLine = output
      ? (plainText(output.toString("utf8", 0, 4096)).split("\n")[0] ?? "")
      : "tui.status_line_command failed";
  }
}
