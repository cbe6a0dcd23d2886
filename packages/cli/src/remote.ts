// From `--remote` to a transport.
import { asRemote, type OpenTransport, overSocket, socketPathOf, type SocketOptions } from "@codex/app-server-client";
import { findCodexHome, mergeTables, overridesTable } from "@codex/config";
import { UserError } from "@codex/protocol";
import { type Flags, refuseGiven } from "./flags.ts";

function addressOf(text: string): SocketOptions["address"] {
  const path = socketPathOf(text, findCodexHome(process.env));
  if (path !== null) return { path };
  if (/^wss?:\/\//i.test(text) && URL.canParse(text)) return { url: text };
  throw new UserError(`--remote takes ws://HOST:PORT, wss://HOST:PORT, unix:// or unix://PATH, but got "${text}".`);
}

function tokenIn(variable: string | undefined): string | undefined {
  if (variable === undefined) return undefined;
  const token = process.env[variable]?.trim();
  if (!token) throw new UserError(`--remote-auth-token-env names ${variable}, which is empty or not set.`);
  return token;
}

/** `overrides` are as given to `-c`. */
export function remoteServer(address: string, flags: Flags, overrides: string[]): OpenTransport {
  const serverFlags = ["profile", "strictConfig", "ignoreUserConfig", "ignoreRules"] as const;
  refuseGiven(flags, serverFlags, "with --remote: the server decides which config files it reads");
  const table = overridesTable(overrides);
  const socket = overSocket({ address: addressOf(address), token: tokenIn(flags.remoteAuthTokenEnv) });
  return asRemote(socket, { values: table, layOver: (config) => mergeTables(config, table) });
}
