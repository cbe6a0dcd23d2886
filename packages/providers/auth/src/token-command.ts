// Tokens that a provider's `auth.command` prints. They are kept in memory only.
import type { Home } from "./credential.ts";
import type { TokenCommand } from "./run-token-command.ts";

interface CachedToken {
  token?: { value: string; fetchedAt: number };
  running?: Promise<void>;
}

/** By environment, since two servers in one process may act for different people. */
const cache = new WeakMap<NodeJS.ProcessEnv, Map<string, CachedToken>>();

function cachedToken(command: TokenCommand, { env }: Home): CachedToken {
  const byCommand = cache.get(env) ?? new Map<string, CachedToken>();
  cache.set(env, byCommand);
  const key = JSON.stringify(command);
  const cached = byCommand.get(key) ?? {};
  byCommand.set(key, cached);
  return cached;
}

/** What the command last printed, if it has run. */
export function commandToken(command: TokenCommand, home: Home): string | undefined {
  return cachedToken(command, home).token?.value;
}

export function isCommandDue(command: TokenCommand, home: Home): boolean {
  const { token } = cachedToken(command, home);
  if (!token) return true;
  return command.refreshIntervalMs > 0 && Date.now() - token.fetchedAt >= command.refreshIntervalMs;
}

/** Callers share a run that is under way. Throws a `UserError`, and keeps the earlier token, if the command gives none. */
export function renewCommandToken(command: TokenCommand, home: Home): Promise<void> {
  const cached = cachedToken(command, home);
  const run = async (): Promise<void> => {
    const { runTokenCommand } = await import("./run-token-command.ts");
    cached.token = { value: await runTokenCommand(command, home), fetchedAt: Date.now() };
  };
  cached.running ??= run().finally(() => (cached.running = undefined));
  return cached.running;
}
