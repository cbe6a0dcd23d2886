import type { Decision, PathGrant } from "@codex/policy";
import { type CommandApprovalDecision, errorMessage, newId, type SandboxDecision } from "@codex/protocol";
import type { Access, Action } from "@codex/tools";
import { saveAllowingRule } from "../policy/rule-files.ts";
import type { PermissionContext } from "../policy/permission-context.ts";
import type { ActiveTurn } from "../turn/active-turn.ts";

type AskContext = PermissionContext & { turn: ActiveTurn; signal: AbortSignal };
type Question = Extract<Decision, { verdict: "ask" }>;
type Command = Extract<Access, { kind: "command" }>;

export type Answer = Extract<CommandApprovalDecision, string> | "acceptWithRule" | "acceptedEarlier";

const MAX_REFUSALS = 20;

/** What an approval "for this thread" covers: one command in one folder, or each of some files. */
function grantKeys({ access }: Action, { escalated, caution }: Question): string[] {
  if (access.kind === "command") return [JSON.stringify([escalated, access.cwd, access.script, caution])];
  if (access.kind === "external") return [access.grant];
  return access.kind === "write" ? access.paths.map((path) => JSON.stringify([escalated, path])) : [];
}

function sandboxDecisions(
  { access }: Action,
  { escalated, grant }: Question,
  { guard }: AskContext,
): SandboxDecision[] {
  if (access.kind !== "command" || !escalated) return [];
  if (grant) return ["acceptWithoutSandbox"];
  // Models ask to leave the sandbox for installs and commits, which work inside it.
  return guard.confinement?.writable.length ? ["acceptInSandbox"] : [];
}

function subjectOf(access: Access): string {
  if (access.kind === "command") return access.script;
  if (access.kind === "read") return `Read ${access.paths.join(", ")}`;
  return "subject" in access ? access.subject : "";
}

/** Every client can ask about a command, so any tool other than an edit is presented as a command. */
async function ask(action: Action, question: Question, context: AskContext): Promise<CommandApprovalDecision> {
  const { item, access } = action;
  const { reason, prefix, grant, escalated } = question;
  const { turn, settings, signal } = context;
  if (!item && !grant && access.kind !== "read") return "decline";
  const request = { ...turn.ref, itemId: item?.id ?? newId(), startedAtMs: Date.now(), reason };
  if (item?.type === "fileChange") {
    const params = { ...request, ...(grant && { grantRoot: grant.write[0] }) };
    return (await turn.request("item/fileChange/requestApproval", params, signal))?.decision ?? "decline";
  }
  const { command, cwd, commandActions } =
    item?.type === "commandExecution"
      ? item
      : { command: subjectOf(access) || (item?.type ?? ""), cwd: settings.cwd, commandActions: [] };
  const params = {
    ...request,
    command,
    cwd,
    commandActions,
    proposedExecpolicyAmendment: prefix ?? null,
    ...(grant && { approvalId: newId(), additionalPermissions: { fileSystem: grant } }),
    ...(escalated && { leavesSandbox: !grant, sandboxDecisions: sandboxDecisions(action, question, context) }),
  };
  return (await turn.request("item/commandExecution/requestApproval", params, signal))?.decision ?? "decline";
}

/** Asks the user, and remembers what they allowed. */
export class Approvals {
  readonly #codexHome: string;
  readonly #granted = new Set<string>();
  /** The paths that the sandbox refused to recent commands. */
  readonly #refusals = new Map<string, PathGrant>();

  constructor(codexHome: string) {
    this.#codexHome = codexHome;
  }

  async ask(action: Action, question: Question, context: AskContext): Promise<Answer> {
    const keys = grantKeys(action, question);
    if (keys.length > 0 && keys.every((key) => this.#granted.has(key))) return "acceptedEarlier";
    const decision = await ask(action, question, context);
    if (typeof decision !== "string") {
      if (!("acceptWithExecpolicyAmendment" in decision)) return "decline";
      await this.#saveRule(decision.acceptWithExecpolicyAmendment.execpolicy_amendment, context);
      return "acceptWithRule";
    }
    if (decision === "cancel") context.turn.interrupt();
    if (decision === "acceptForSession" && question.grant) {
      context.setup.grants.addPaths(question.grant);
      // The turn's later calls hold this same object.
      Object.assign(context.guard, context.guardWith());
    } else if (decision === "acceptForSession") for (const key of keys) this.#granted.add(key);
    return decision;
  }

  noteRefusal({ cwd, script }: Command, paths: PathGrant): void {
    this.#refusals.set(`${cwd}\0${script}`, paths);
    const [oldest = ""] = this.#refusals.keys();
    if (this.#refusals.size > MAX_REFUSALS) this.#refusals.delete(oldest);
  }

  takeRefusal({ cwd, script }: Command): PathGrant | undefined {
    const paths = this.#refusals.get(`${cwd}\0${script}`);
    this.#refusals.delete(`${cwd}\0${script}`);
    return paths;
  }

  async #saveRule(words: string[], { guard, turn }: AskContext): Promise<void> {
    guard.rules.prefixes.push({ pattern: words.map((word) => [word]), decision: "allow" });
    try {
      await saveAllowingRule(this.#codexHome, words);
    } catch (error) {
      turn.channel.warn(`The rule holds for this turn only. ${errorMessage(error)}`);
    }
  }
}
