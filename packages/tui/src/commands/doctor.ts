import { UserError } from "@codex/protocol";
import type { SlashCommand } from "./command.ts";

export const doctorCommand: SlashCommand<"client" | "conversation" | "notice" | "showFacts"> = {
  name: "doctor",
  summary: "check the set-up",
  argument: "[thorough]",
  async run(chat, argument) {
    if (argument && argument !== "thorough") throw new UserError("Type /doctor, or /doctor thorough.");
    // It must work when a fault keeps the thread from opening.
    const { cwd, model, modelProvider } = chat.conversation.state?.settings ?? chat.conversation.launch;
    chat.notice("info", "Checking the set-up…");
    const { ok, checks } = await chat.client.request("doctor/run", {
      cwd,
      model,
      modelProvider,
      thorough: argument !== "",
    });
    const rows = checks.map(({ id, status, detail, fix }): [string, string] => [
      id,
      fix ? `${status}: ${detail}\nFix: ${fix}` : detail,
    ]);
    chat.showFacts(ok ? "No fault was found" : "The set-up has a fault", rows);
  },
};
