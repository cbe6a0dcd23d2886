import { planLaunch } from "@codex/app-server-client";
import { plainText } from "@codex/ui-model/terminal";
import type { Chat } from "./chat.ts";
import { outputOf } from "./terminal/programs.ts";

/** What the footer shows and no notification tells. It is looked up when a thread opens and after each turn. */
export class FooterFacts {
  branch: string | null = null;
  /** The first line from the user's own command. */
  statusLine: string | null = null;
  readonly #chat: Chat;

  constructor(chat: Chat) {
    this.#chat = chat;
  }

  async update(): Promise<void> {
    const { client, conversation, preferences } = this.#chat;
    const state = conversation.state;
    if (!state) return;
    const { cwd, model, effort, mode } = state.settings;
    // The folder may be gone, which the next turn will report.
    this.branch = (await client.request("workspace/read", { cwd }).catch(() => null))?.branch ?? null;
    if (!preferences.status_line_command) return;
    const facts = {
      thread_id: state.id,
      cwd,
      branch: this.branch,
      model,
      effort,
      mode,
      context_left_percent: state.contextLeftPercent,
      cost_usd: state.usage?.costUsd ?? null,
      usage: state.usage?.total ?? null,
    };
    const { env, held } = planLaunch(preferences.status_line_command, { env: process.env, cwd });
    if (held.length > 0) {
      this.statusLine = "tui.status_line_command has a changed script: see /trust";
      return;
    }
    const argv = ["/bin/sh", "-c", preferences.status_line_command];
    const output = await outputOf(argv, JSON.stringify(facts), { cwd, env });
    this.statusLine = output
      ? (plainText(output.toString("utf8", 0, 4096)).split("\n")[0] ?? "")
      : "tui.status_line_command failed";
  }
}
