// The flags of `codex app-server` that say where it listens and whom it lets in.
import { isIP } from "node:net";
import type { AuthOptions, ListenAddress } from "@codex/app-server";
import { socketPathOf } from "@codex/app-server-client";
import { findCodexHome } from "@codex/config";
import { type Command, InvalidArgumentError, Option } from "commander";
import { filled } from "./flags.ts";

export interface ListenFlags {
  listen?: string;
  wsAuth?: keyof typeof FLAGS_OF_MODE;
  wsTokenFile?: string;
  wsTokenSha256?: string;
  wsSharedSecretFile?: string;
  wsIssuer?: string;
  wsAudience?: string;
  wsMaxClockSkewSeconds?: number;
}

const FLAGS_OF_MODE = {
  "capability-token": ["wsTokenFile", "wsTokenSha256"],
  "signed-bearer-token": ["wsSharedSecretFile", "wsIssuer", "wsAudience", "wsMaxClockSkewSeconds"],
};

function digest(value: string): string {
  if (!/^[0-9a-f]{64}$/i.test(value.trim())) throw new InvalidArgumentError("It must be 64 hexadecimal digits.");
  return value.trim();
}

function seconds(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError("It must be a whole number of seconds.");
  return Number(value);
}

export function withListenFlags(command: Command): Command {
  const digestOption = new Option("--ws-token-sha256 <hex>", "capability-token: the token's SHA-256 digest instead");
  return command
    .option("--listen <url>", "stdio:// (the default), ws://IP:PORT, unix://PATH, or unix:// for the usual socket")
    .addOption(new Option("--stdio", "the same as --listen stdio://").conflicts("listen"))
    .addOption(new Option("--ws-auth <mode>", "demand a bearer token").choices(Object.keys(FLAGS_OF_MODE)))
    .option("--ws-token-file <path>", "capability-token: the file that holds the token", filled)
    .addOption(digestOption.argParser(digest).conflicts("wsTokenFile"))
    .option("--ws-shared-secret-file <path>", "signed-bearer-token: the file that holds the HS256 secret", filled)
    .option("--ws-issuer <issuer>", "signed-bearer-token: the iss claim to demand", filled)
    .option("--ws-audience <audience>", "signed-bearer-token: the aud claim to demand", filled)
    .option("--ws-max-clock-skew-seconds <seconds>", "signed-bearer-token: leeway for exp and nbf (30)", seconds);
}

/** Null for standard input and output. */
export function listenAddress({ listen = "stdio://" }: ListenFlags, command: Command): ListenAddress | null {
  if (listen === "stdio://") return null;
  if (listen === "off") command.error("error: --listen off is for remote control, which needs OpenAI's cloud.");
  const path = socketPathOf(listen, findCodexHome(process.env));
  if (path !== null) return { path };
  const [, ipv6, ipv4, port] = /^ws:\/\/(?:\[(.+)\]|([\d.]+)):(\d{1,5})\/?$/.exec(listen) ?? [];
  const host = ipv6 ?? ipv4 ?? "";
  if (isIP(host) && Number(port) <= 65535) return { host, port: Number(port) };
  return command.error(`error: --listen takes stdio://, unix://, unix://PATH or ws://IP:PORT, but got "${listen}".`);
}

/** A flag of a mode that is not on would leave the server open while its user thinks it is locked. */
function refuseStrayFlags(flags: ListenFlags, command: Command): void {
  for (const [mode, names] of Object.entries(FLAGS_OF_MODE)) {
    const stray = names.find((name) => name in flags && flags.wsAuth !== mode);
    const option = command.options.find((each) => each.attributeName() === stray);
    if (option) command.error(`error: ${option.long} needs --ws-auth ${mode}.`);
  }
}

export function authOptions(flags: ListenFlags, command: Command): AuthOptions | null {
  refuseStrayFlags(flags, command);
  const { wsAuth, wsTokenFile: tokenFile, wsTokenSha256: sha256, wsSharedSecretFile: secretFile } = flags;
  const { wsIssuer: issuer, wsAudience: audience, wsMaxClockSkewSeconds: clockSkewSeconds } = flags;
  if (!wsAuth) return null;
  if (tokenFile) return { mode: "token", tokenFile };
  if (sha256) return { mode: "digest", sha256 };
  if (secretFile) return { mode: "signed", secretFile, issuer, audience, clockSkewSeconds };
  const needed = wsAuth === "capability-token" ? "--ws-token-file or --ws-token-sha256" : "--ws-shared-secret-file";
  return command.error(`error: --ws-auth ${wsAuth} needs ${needed}.`);
}
