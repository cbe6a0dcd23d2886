import type { Decision } from "@codex/policy";
import { type CommandApprovalDecision, errorMessage } from "@codex/protocol";
import type { Action } from "@codex/tools";
import { saveAllowingRule } from "../policy/rule-files.ts";
import type { CallScope } from "./call-scope.ts";

type Question = Extract<Decision, { verdict: "ask" }>;

export type Answer = "accept" | "acceptForSession" | "acceptWithRule" | "acceptedEarlier" | "decline" | "cancel";

/** What an approval "for this thread" covers: one command in one folder, or each of some files. */
function grantKeys({ access }: Action, { escalated }: Question): string[] {
  if (access.kind === "command") return [JSON.stringify([escalated, access.cwd, access.script])];
  if (access.kind === "external") return [access.grant];
  return access.kind === "write" ? access.paths.map((path) => JSON.stringify([escalated, path])) : [];
}

/** Every client knows how to ask about a command, so any other tool is put to it as one. */
async function ask(
  { item, access }: Action,
  { reason, prefix }: Question,
  { turn, settings, signal }: CallScope,
): Promise<CommandApprovalDecision> {
  if (!item) return "decline";
  const request = { ...turn.ref, itemId: item.id, startedAtMs: Date.now(), reason };
  if (item.type === "fileChange")
    return (await turn.request("item/fileChange/requestApproval", request, signal))?.decision ?? "decline";
  const subject = access.kind === "command" ? access.script : "subject" in access && access.subject;
  const { command, cwd, commandActions } =
    item.type === "commandExecution" ? item : { command: subject || item.type, cwd: settings.cwd, commandActions: [] };
  const params = { ...request, command, cwd, commandActions, proposedExecpolicyAmendment: prefix ?? null };
  return (await turn.request("item/commandExecution/requestApproval", params, signal))?.decision ?? "decline";
}

/** Asks the user, and remembers what they allowed. */
export class Approvals {
  readonly #codexHome: string;
  readonly #granted = new Set<string>();

  constructor(codexHome: string) {
    this.#codexHome = codexHome;
  }

  async ask(action: Action, question: Question, context: CallScope): Promise<Answer> {
    const keys = grantKeys(action, question);
    if (keys.length > 0 && keys.every((key) => this.#granted.has(key))) return "acceptedEarlier";
    const decision = await ask(action, question, context);
    if (typeof decision !== "string") {
      this.#saveRule(decision.acceptWithExecpolicyAmendment.execpolicy_amendment, context);
      return "acceptWithRule";
    }
    if (decision === "cancel") context.turn.interrupt();
    if (decision === "acceptForSession") for (const key of keys) this.#granted.add(key);
    return decision;
  }

  #saveRule(words: string[], { guard, turn }: CallScope): void {
    guard.rules.prefixes.push({ pattern: words.map((word) => [word]), decision: "allow" });
    try {
      saveAllowingRule(this.#codexHome, words);
    } catch (error) {
      turn.channel.warn(`The rule holds for this turn only. ${errorMessage(error)}`);
    }
  }
}
