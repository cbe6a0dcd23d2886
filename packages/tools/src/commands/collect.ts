import { isRecord, unlessAborted } from "@codex/protocol";
import type { Sandbox } from "@codex/sandboxing";
import type { Presentation } from "../logs/present.ts";
import type { SavedLogs } from "../logs/saved-logs.ts";
import type { ToolResult } from "../tool.ts";
import { type Blocked, blockedIn, type CommandRun } from "./blocked.ts";
import type { Wait } from "./idle-detector.ts";
import type { CommandSession } from "./session.ts";
import type { CommandSessions } from "./sessions.ts";

export type ResultSize = Pick<Presentation, "maxBytes" | "isSizeChosen">;

/** Collects one command's results. Each result lists what the sandbox has blocked since the previous one. */
export class Collector {
  readonly #sandbox: Sandbox;
  readonly #command: Omit<CommandRun, "output" | "exitCode"> | null;
  readonly #logs: SavedLogs;
  readonly #script: string;
  #mark: number;

  /** Make it before the command starts. `command` is null for one that has no sandbox. */
  constructor(
    { sandbox, logs }: CommandSessions,
    script: string,
    command: Omit<CommandRun, "output" | "exitCode"> | null,
  ) {
    this.#sandbox = sandbox;
    this.#logs = logs;
    this.#script = script;
    this.#command = command;
    this.#mark = sandbox.hosts.mark;
  }

  async collect(session: CommandSession, wait: Wait, size: ResultSize, signal: AbortSignal): Promise<ToolResult> {
    const result = await session.collect(wait, { ...size, script: this.#script, logs: this.#logs }, signal);
    if (!this.#command || signal.aborted || !isRecord(result.value)) return result;
    const { hosts } = this.#sandbox;
    const exitCode = typeof result.value.exit_code === "number" ? result.value.exit_code : null;
    // A failed command may have given up on a host that awaits approval. The model should then get the user's answer.
    if (exitCode === 0) hosts.questions.dropUnneeded();
    else if (exitCode !== null && hosts.questions.isAsking)
      await unlessAborted(hosts.questions.settled(), signal).catch(() => {});

    const events = hosts.eventsSince(this.#mark).filter(({ outcome }) => outcome !== "late" || exitCode);
    this.#mark = hosts.mark;
    // What such a command prints is a file's text, and not its own errors.
    const onlyShowsFiles = exitCode === 0 && session.item.commandActions.every(({ type }) => type !== "unknown");
    const output = String(result.value.output);
    const found =
      onlyShowsFiles && output !== "" ? [] : await blockedIn({ ...this.#command, output, exitCode }, this.#sandbox);
    const unkept = session.takeRefusedWrites().map((path): Blocked => ({ kind: "unkept", path }));
    return { ...result, blocked: [...events.map((event): Blocked => ({ kind: "host", event })), ...unkept, ...found] };
  }
}
