import type { Decision } from "@codex/policy";
import type { ApprovalDecision } from "@codex/protocol";
import type { Action } from "@codex/tools";
import type { ActiveTurn } from "../turn/active-turn.ts";

type Question = Extract<Decision, { verdict: "ask" }>;

/** What an approval "for this thread" covers: one command in one folder, or each of some files. */
function grantKeys({ access }: Action, { escalated }: Question): string[] {
  if (access.kind === "command") return [JSON.stringify([escalated, access.cwd, access.script])];
  return access.kind === "write" ? access.paths.map((path) => JSON.stringify([escalated, path])) : [];
}

async function ask({ item }: Action, { reason }: Question, turn: ActiveTurn): Promise<ApprovalDecision> {
  if (!item) return "decline";
  const request = { ...turn.ref, itemId: item.id, startedAtMs: Date.now(), reason };
  const answer =
    item.type === "commandExecution"
      ? await turn.request("item/commandExecution/requestApproval", {
          ...request,
          command: item.command,
          cwd: item.cwd,
          commandActions: item.commandActions,
        })
      : await turn.request("item/fileChange/requestApproval", request);
  return answer?.decision ?? "decline";
}

/** Asks the user, and remembers what they allowed for the rest of the thread. */
export class Approvals {
  readonly #granted = new Set<string>();

  async approve(action: Action, question: Question, turn: ActiveTurn): Promise<boolean> {
    const keys = grantKeys(action, question);
    if (keys.length > 0 && keys.every((key) => this.#granted.has(key))) return true;
    const decision = await ask(action, question, turn);
    if (decision === "cancel") turn.interrupt();
    if (decision === "acceptForSession") for (const key of keys) this.#granted.add(key);
    return decision === "accept" || decision === "acceptForSession";
  }
}
