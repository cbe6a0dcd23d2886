import type { ItemOf, Notification, ServerPort, ThreadItem } from "@codex/protocol";
import { titleLine } from "./item-title.ts";
import { scriptOf } from "./script-text.ts";

const PRINTED_PORT = /(?:(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]):|\bon port )(?:\W\[\d+m)?(\d{2,5})\b/;

export interface RunningCommand {
  script: string;
  /** Nothing waits for it any more. */
  isInBackground: boolean;
  /** The first port that its output names. */
  printedPort: number | null;
}

export interface AgentRow {
  name: string;
  step: string;
  startedAtMs: number;
}

function portIn(output: string): number | null {
  return Number(PRINTED_PORT.exec(output.slice(0, 4000))?.[1]) || null;
}

function stepText(step: ThreadItem | null): string {
  if (step?.type === "commandExecution") return `Running ${scriptOf(step)}`;
  if (step?.type === "agentMessage" || step?.type === "plan") return "Writing";
  return (step && titleLine(step)) ?? "Thinking";
}

/** A thread's commands, servers and sub-agents, folded from notifications. */
export class RunningWork {
  /** By the id of their item. */
  readonly commands = new Map<string, RunningCommand>();
  /** Those that are working, by the id of their thread. */
  readonly agents = new Map<string, AgentRow>();
  #sandboxPorts: ServerPort[] = [];

  get background(): RunningCommand[] {
    return [...this.commands.values()].filter(({ isInBackground }) => isInBackground);
  }

  /** The sandbox knows its ports. Those of a server outside it are known only from what the server printed. */
  get ports(): number[] {
    const listening = this.#sandboxPorts.filter(({ isListening }) => isListening).map(({ port }) => port);
    return listening.length > 0 ? listening : [...new Set(this.background.flatMap((each) => each.printedPort ?? []))];
  }

  /** Such as "npm run dev :3000". Null if nothing runs in the background. */
  get summary(): string | null {
    const { background, ports } = this;
    const [only] = background;
    if (!only && ports.length === 0) return null;
    const script = only?.script.replaceAll(/\s+/g, " ") ?? "server";
    const what = background.length > 1 ? `${background.length} commands` : script;
    return [what.length > 20 ? `${what.slice(0, 19)}…` : what, ...ports.map((port) => `:${port}`)].join(" ");
  }

  start(item: ItemOf<"commandExecution">, { isInBackground = false } = {}): void {
    const printedPort = portIn(item.aggregatedOutput ?? "");
    this.commands.set(item.id, { script: scriptOf(item), isInBackground, printedPort });
  }

  moveToBackground(itemIds: Iterable<string>): void {
    for (const id of itemIds) {
      const command = this.commands.get(id);
      if (command) command.isInBackground = true;
    }
  }

  apply({ method, params }: Notification): void {
    switch (method) {
      case "item/started":
        if (params.item.type === "commandExecution") this.start(params.item);
        return;
      case "item/commandExecution/outputDelta": {
        const command = this.commands.get(params.itemId);
        if (command) command.printedPort ??= portIn(params.delta);
        return;
      }
      case "item/completed":
        return void this.commands.delete(params.item.id);
      case "turn/completed":
        this.agents.clear();
        return this.moveToBackground(this.commands.keys());
      case "thread/ports/changed":
        this.#sandboxPorts = params.ports;
        return;
      case "thread/agent/progress": {
        const { agentThreadId: id, name, isWorking, step } = params;
        const startedAtMs = this.agents.get(id)?.startedAtMs ?? Date.now();
        if (isWorking) this.agents.set(id, { name, step: stepText(step), startedAtMs });
        else this.agents.delete(id);
        return;
      }
      default:
    }
  }
}
