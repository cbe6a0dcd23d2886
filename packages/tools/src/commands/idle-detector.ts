// Decides when waiting for a command has stopped being useful.
import type { Activity } from "@codex/sandboxing";

/** How long a command has to be at rest before a call returns. */
const REST_MS = { input: 250, server: 1000, news: 2000, unobserved: 10_000, silent: 30_000 };
/** A command that uses less of a processor than this is at rest. Idle servers run timers and collect garbage. */
const BUSY_SHARE = 0.1;

export interface Wait {
  /** The longest that the call may take. */
  maxMs: number;
  /** `start` and `input` follow a start or typed text. `news` is a poll. `exit` waits for nothing but the end. */
  until: "start" | "input" | "news" | "exit";
  /** True if the model chose `maxMs`. Silence alone then ends no wait. */
  isChosen: boolean;
}

export interface Observation {
  /** Since the wait began. */
  atMs: number;
  /** Null where the system does not tell. */
  activity: Activity | null;
  unreadBytes: number;
  /** Whether it has a terminal, and its last line is unfinished. */
  showsPrompt: boolean;
}

export class IdleDetector {
  readonly #wait: Wait;
  #last: Observation | undefined;
  #workedAt = 0;
  #printedAt = 0;

  constructor(wait: Wait) {
    this.#wait = wait;
  }

  /** Null to go on waiting. Otherwise a sentence for the model on why the call returns, which may be empty. */
  observe(now: Observation): string | null {
    this.#track(now);
    const { until, isChosen } = this.#wait;
    const { activity, atMs, unreadBytes } = now;
    const restMs = atMs - this.#workedAt;
    const quietMs = Math.min(restMs, atMs - this.#printedAt);
    const hasNews = unreadBytes > 0;
    // A script that runs `sleep` goes on by itself, even if it has started a server.
    const isStopped = !activity?.sleeps && (until !== "news" || hasNews);
    const ports = activity?.ports ?? [];
    const listening = ports.length > 0 ? `It listens on port ${ports.join(", ")}.` : "";

    if (isStopped && activity?.readsTerminal && quietMs >= REST_MS.input) return "It waits for input.";
    if (isStopped && now.showsPrompt && quietMs >= REST_MS.server) return "It seems to wait for input.";
    if (isStopped && listening && (until === "start" ? restMs : quietMs) >= REST_MS.server) return listening;
    if (isChosen) return null;
    if (isStopped && activity?.watchesFiles && hasNews && quietMs >= REST_MS.news) return "It watches for changes.";
    if (until !== "start" && hasNews && quietMs >= REST_MS.news) return listening;
    if (listening && restMs >= REST_MS.silent) return listening;
    const limitMs = activity ? REST_MS.silent : REST_MS.unobserved;
    return quietMs >= limitMs ? `It has been ${activity ? "idle" : "silent"} for ${limitMs / 1000} s.` : null;
  }

  #track(now: Observation): void {
    const { atMs = 0, activity, unreadBytes = 0 } = this.#last ?? {};
    if (now.unreadBytes !== unreadBytes) this.#printedAt = now.atMs;
    const usedMs = now.activity && activity ? Math.abs(now.activity.cpuMs - activity.cpuMs) : 0;
    if (now.activity?.isRunnable || usedMs > (now.atMs - atMs) * BUSY_SHARE) this.#workedAt = now.atMs;
    this.#last = now;
  }
}
