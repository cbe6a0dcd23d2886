// Asks a thread's user about the hosts that its commands reach for.
import { mayAskToLeaveSandbox } from "@codex/policy";
import {
  clockMs,
  type CommandApprovalDecision,
  errorMessage,
  type NetworkPolicyAmendment,
  newId,
} from "@codex/protocol";
import {
  type HostAnswer,
  type HostApprover,
  type HostCaller,
  hostKind,
  type HostRequest,
  hostSubject,
} from "@codex/sandboxing";
import { takesHostAnswers } from "../policy/allowed-domains.ts";
import { ProjectHosts } from "../policy/project-hosts.ts";
import type { ThreadState } from "../thread-port.ts";

/**
 * The proxy cannot tell which command opened a connection, so the newest running one is assumed. Undefined means a
 * background job.
 */
type Requester = HostCaller | undefined;

/** How long "allow once" lasts for a background job, whose end we cannot see. */
const BACKGROUND_ONCE_MS = 60_000;
const PLACES = {
  loopback: ", a port of your own machine",
  private: ", in your private network",
  public: "",
  special: "",
};

export class HostApprovals implements HostApprover {
  readonly #thread: ThreadState;
  readonly #codexHome: string;
  /** For each host that was allowed once, a test of whether that still holds. */
  readonly #once = new Map<string, () => boolean>();
  /** A refusal covers the command that asked, so that its retries do not ask again. It also covers background jobs. */
  readonly #declined = new Map<string, WeakSet<object>>();

  constructor(thread: ThreadState, codexHome: string) {
    this.#thread = thread;
    this.#codexHome = codexHome;
  }

  get mayAsk(): boolean {
    const { settings, activeTurn, channel, summary } = this.#thread;
    // A question in a turn waits for a client to come back. A background job should not hang on one.
    const isAttended = activeTurn !== null || (!summary.meta.parent && channel.isHeard("turn/completed"));
    return isAttended && this.#takesAnswers() && mayAskToLeaveSandbox(settings.approvalPolicy);
  }

  recall(request: HostRequest): HostAnswer | null {
    if (!this.#takesAnswers()) return null;
    const subject = hostSubject(request);
    const saved = this.#saved(subject);
    if (saved) return saved === "allow" ? "allowed" : "denied";
    if (this.#thread.setup.grants.hosts.has(subject) || this.#once.get(subject)?.()) return "allowed";
    const [declinedFor, requester] = [this.#declined.get(subject), this.#requester()];
    return declinedFor && (!requester || declinedFor.has(requester)) ? "declined" : null;
  }

  async ask(request: HostRequest, withdrawn: AbortSignal): Promise<HostAnswer> {
    const { id: threadId, latestTurnId, activeTurn: turn, channel, settings } = this.#thread;
    const host = hostSubject(request);
    const requester = this.#requester();
    const item = requester?.item;
    const reason = `It wants to reach ${host}${PLACES[hostKind(request.host)]}, and stays in the sandbox. While the host is allowed, even once, every running command of this thread could send there what it can read.`;
    const params = {
      threadId,
      turnId: latestTurnId ?? "",
      itemId: item?.id ?? newId(),
      approvalId: newId(),
      startedAtMs: Date.now(),
      reason,
      command: item?.command ?? "A background job",
      cwd: item?.cwd ?? settings.cwd,
      commandActions: item?.commandActions ?? [],
      networkApprovalContext: { host, protocol: request.protocol },
      proposedNetworkPolicyAmendments: (["allow", "deny"] as const).map((action) => ({ host, action })),
    };
    const signal = turn ? AbortSignal.any([withdrawn, turn.signal]) : withdrawn;
    const reply = await channel.request("item/commandExecution/requestApproval", params, signal);
    if (!reply && signal.aborted) return "unasked";
    const decision = reply?.decision ?? "decline";
    const answer = await this.#apply(decision, host, requester);
    const record = { callId: params.itemId, tool: "network", subject: host, reason, answer, outsideSandbox: false };
    this.#thread.recorder?.decision({ ...record, turnId: params.turnId, verdict: "ask" });
    if (reply) channel.announceAnswer(record);
    if (answer.startsWith("accept")) return "allowed";
    this.#declined.set(host, (this.#declined.get(host) ?? new WeakSet()).add(requester ?? this));
    if (decision === "cancel") this.#thread.activeTurn?.interrupt();
    return reply ? "declined" : "unasked";
  }

  /** Gives the answer's name, for the record. */
  async #apply(decision: CommandApprovalDecision, host: string, requester: Requester): Promise<string> {
    if (decision === "accept") {
      // Where the command gave up while the user decided, the answer is for its next run.
      const until = requester?.running ? 0 : clockMs() + BACKGROUND_ONCE_MS;
      this.#once.set(host, () => requester?.running === true || clockMs() < until);
    } else if (decision === "acceptForSession") {
      this.#thread.setup.grants.hosts.add(host);
    } else if (typeof decision !== "string" && "applyNetworkPolicyAmendment" in decision) {
      const amendment = decision.applyNetworkPolicyAmendment.network_policy_amendment;
      return amendment.host === host ? this.#save(amendment) : "decline";
    } else return decision === "cancel" ? decision : "decline";
    return decision;
  }

  async #save({ host, action }: NetworkPolicyAmendment): Promise<string> {
    try {
      await this.#project().set(host, action);
    } catch (error) {
      if (action === "allow") this.#thread.setup.grants.hosts.add(host);
      this.#thread.channel.warn(`The answer about ${host} is not saved for the project. ${errorMessage(error)}`);
    }
    return action === "allow" ? "acceptForProject" : "declineForProject";
  }

  /** Read for each connection, so that a host that was removed closes at once. */
  #saved(host: string): NetworkPolicyAmendment["action"] | undefined {
    try {
      return this.#project()
        .list()
        .find((each) => each.host === host)?.action;
    } catch (error) {
      this.#thread.channel.warnOnce(`The project's saved hosts are not used. ${errorMessage(error)}`);
      return undefined;
    }
  }

  #project(): ProjectHosts {
    return new ProjectHosts(this.#codexHome, this.#thread.settings.cwd);
  }

  #requester(): Requester {
    const { commands } = this.#thread;
    return (
      commands.sandbox.hosts.caller ??
      commands.running().findLast(({ item, running }) => running && item.source !== "userShell")
    );
  }

  #takesAnswers(): boolean {
    const { settings, setup, activeTurn } = this.#thread;
    const isLocked = settings.isLocked || settings.mode === "plan" || activeTurn?.kind === "review";
    return takesHostAnswers({ ...settings, loaded: setup.loaded, isLocked });
  }
}
