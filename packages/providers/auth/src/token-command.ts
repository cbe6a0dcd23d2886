// Tokens that a provider's `auth.command` prints. They are kept in memory only.
import type { Home } from "./credential.ts";

export interface TokenCommand {
  providerId: string;
  command: string;
  args: string[];
  /** Relative to the home folder. */
  cwd: string;
  timeoutMs: number;
  /** 0 keeps a token until the provider refuses it. */
  refreshIntervalMs: number;
}

interface Slot {
  token?: { value: string; fetchedAt: number };
  running?: Promise<void>;
}

/** By environment, since two servers in one process may act for different people. */
const slots = new WeakMap<NodeJS.ProcessEnv, Map<string, Slot>>();

function slotOf(command: TokenCommand, { env }: Home): Slot {
  const byCommand = slots.get(env) ?? new Map<string, Slot>();
  slots.set(env, byCommand);
  const key = JSON.stringify(command);
  const slot = byCommand.get(key) ?? {};
  byCommand.set(key, slot);
  return slot;
}

/** What the command last printed, if it has run. */
export function commandToken(command: TokenCommand, home: Home): string | undefined {
  return slotOf(command, home).token?.value;
}

export function isCommandDue(command: TokenCommand, home: Home): boolean {
  const { token } = slotOf(command, home);
  if (!token) return true;
  return command.refreshIntervalMs > 0 && Date.now() - token.fetchedAt >= command.refreshIntervalMs;
}

/** Callers share a run that is under way. Throws a `UserError`, and keeps the earlier token, if the command gives none. */
export function renewCommandToken(command: TokenCommand, home: Home): Promise<void> {
  const slot = slotOf(command, home);
  const run = async (): Promise<void> => {
    const { runTokenCommand } = await import("./run-token-command.ts");
    slot.token = { value: await runTokenCommand(command, home), fetchedAt: Date.now() };
  };
  slot.running ??= run().finally(() => (slot.running = undefined));
  return slot.running;
}
