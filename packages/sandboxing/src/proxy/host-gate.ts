import type { CommandAction } from "@codex/protocol";
import { addressKind, hostKind, normalHost, withPort } from "./addresses.ts";
import { AllowList } from "./allow-list.ts";
import { OpenQuestions } from "./open-questions.ts";

export interface HostRequest {
  /** In its normal spelling. */
  host: string;
  port: number;
  protocol: "http" | "https";
}

/** `unasked`: nobody could be asked. `address`: it leads to an address that is not for commands. */
export type HostRefusalCause = "denied" | "declined" | "unasked" | "address";
export type HostAnswer = "allowed" | Exclude<HostRefusalCause, "address">;

/** What became of a connection that a command wanted. `late`: it was allowed after the command had given up. */
export interface HostEvent extends HostRequest {
  outcome: HostRefusalCause | "late";
}

/** Answers for the user about hosts that the policy does not list. */
export interface HostApprover {
  readonly mayAsk: boolean;
  /** An answer that needs no question, if there is one. */
  recall(request: HostRequest): HostAnswer | null;
  /** `withdrawn` aborts when the answer is no longer wanted. */
  ask(request: HostRequest, withdrawn: AbortSignal): Promise<HostAnswer>;
}

export interface HostCaller {
  running: boolean;
  /** The host as an approval request names it. */
  item: { id: string; command: string; cwd: string; commandActions: CommandAction[] };
}

const MAX_EVENTS = 100;

/** Decides which hosts the commands of one sandbox may reach, and keeps a record of what it refused. */
export class HostGate {
  approver: HostApprover | null = null;
  /** Set while a tool other than a command runs. Connections are then attributed to that call. */
  caller: HostCaller | null = null;
  readonly questions = new OpenQuestions<HostAnswer>();
  #entries = "[]";
  #list = new AllowList([]);
  readonly #events: HostEvent[] = [];
  #eventCount = 0;

  /** The policy's hosts. Throws a `UserError` if one is not a host. */
  setAllowed(domains: string[] | undefined = []): void {
    const entries = JSON.stringify(domains);
    if (entries === this.#entries) return;
    this.#list = new AllowList(domains);
    this.#entries = entries;
  }

  /** True if the policy allows `host` by name, on some port. */
  names(host: string): boolean {
    return this.#list.allowed.names(host);
  }

  /** True if the policy allows this very host and port. */
  lists({ host, port }: HostRequest): boolean {
    return this.#list.allowed.names(host, port);
  }

  /**
   * Asks the user if need be, with one question for all connections to a host. `gone` aborts when the client hangs up.
   * Gives the cause of a refusal, or else a test for the addresses that the host may lead to.
   */
  async admit(request: HostRequest, gone: AbortSignal): Promise<HostRefusalCause | ((address: string) => boolean)> {
    const { host, port } = request;
    const { allowed, denied, asked, mayBePrivate } = this.#list;
    if (denied.matches(host, port)) return this.record(request, "denied");
    const kind = hostKind(host);
    const isListed = kind === "public" ? allowed.matches(host, port) : allowed.names(host, port);
    const needsAnswer = !isListed || asked.matches(host, port);
    if (needsAnswer) {
      if (kind === "special") return this.record(request, "address");
      const answer = await this.#answer(request, gone);
      if (answer !== "allowed") return this.record(request, answer);
      if (gone.aborted) this.record(request, "late");
    }
    // Whoever owns a name can point it anywhere. So only a name that the user saw may lead into their own network.
    const isAgreed = needsAnswer || mayBePrivate.names(host, port);
    return (address) => {
      const normal = normalHost(address) ?? address;
      if (denied.names(normal, port)) return false;
      const leadsTo = addressKind(address);
      return (
        leadsTo === "public" || leadsTo === kind || allowed.names(normal, port) || (leadsTo === "private" && isAgreed)
      );
    };
  }

  record<Outcome extends HostEvent["outcome"]>(request: HostRequest, outcome: Outcome): Outcome {
    this.#eventCount++;
    if (this.#events.push({ ...request, outcome }) > MAX_EVENTS) this.#events.shift();
    return outcome;
  }

  /** A marker of this moment, to pass to `eventsSince`. */
  get mark(): number {
    return this.#eventCount;
  }

  eventsSince(mark: number): HostEvent[] {
    return mark < this.#eventCount ? this.#events.slice(mark - this.#eventCount) : [];
  }

  async #answer(request: HostRequest, gone: AbortSignal): Promise<HostAnswer> {
    const { approver } = this;
    const known = approver?.recall(request);
    if (known) return known;
    if (!approver?.mayAsk) return "unasked";
    const answer = await this.questions.join(subjectOf(request), gone, (withdrawn) => approver.ask(request, withdrawn));
    return answer ?? "unasked";
  }
}

/** What the user is asked about. The machine's own ports are each a service of their own. */
export function subjectOf({ host, port }: HostRequest): string {
  return hostKind(host) === "loopback" ? withPort(host, port) : host;
}
