// From flags to what a front end takes.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { inProcess, type LaunchOptions, type OpenTransport } from "@codex/app-server-client";
import { type ConfigFlags, hasImageExtension, type SessionSource } from "@codex/protocol";
import type { Command } from "commander";
import { CodexCommand } from "./codex-command.ts";
import { type Flags, refuseGiven } from "./flags.ts";
import { remoteServer } from "./remote.ts";

export function configFlags(flags: Flags): ConfigFlags {
  const overrides = [
    ...(flags.config ?? []),
    ...(flags.enable ?? []).map((feature) => `features.${feature}=true`),
    ...(flags.disable ?? []).map((feature) => `features.${feature}=false`),
    ...(flags.dangerouslyBypassHookTrust ? ["bypass_hook_trust=true"] : []),
    ...(flags.allowHost ? [`allowed_hosts=${JSON.stringify(flags.allowHost.map((host) => host.trim()))}`] : []),
    ...(flags.search ? ["web_search=live"] : []),
    ...(flags.tools === false ? ["tools.enabled=false"] : []),
  ];
  const { profile, strictConfig: strict, ignoreUserConfig, ignoreRules } = flags;
  return { overrides, profile, strict, ignoreUserConfig, ignoreRules };
}

/** The server that `--remote` names, or else one in this process, which records `source` with its threads. */
export function server(flags: Flags, source: SessionSource): OpenTransport {
  const config = configFlags(flags);
  if (flags.remote !== undefined) return remoteServer(flags.remote, flags, config.overrides ?? []);
  refuseGiven(flags, ["remoteAuthTokenEnv"], "without --remote");
  return inProcess({ source, flags: config });
}

export function bypassesSandbox(flags: Flags): boolean {
  return Boolean(flags.yolo ?? flags.dangerouslyBypassApprovalsAndSandbox);
}

/** For a front end that can ask. Undefined leaves it to the config. */
export function approvalPolicy(flags: Flags): Flags["askForApproval"] {
  return bypassesSandbox(flags) ? "never" : (flags.askForApproval ?? (flags.fullAuto ? "on-request" : undefined));
}

/** The folder of `--cd`, or else the current one. */
export function folderOf(flags: Flags): string {
  return resolve(flags.cd ?? "");
}

export function launchOptions(flags: Flags): LaunchOptions {
  const sandbox = flags.sandbox ?? (flags.fullAuto ? "workspace-write" : undefined);
  const cwd = folderOf(flags);
  const imageNames = (flags.image ?? []).flatMap((value) => (existsSync(value) ? value : value.split(",")));
  return {
    cwd,
    model: flags.model,
    modelProvider: flags.localProvider ?? (flags.oss ? "oss" : undefined),
    sandbox: bypassesSandbox(flags) ? "danger-full-access" : sandbox,
    addDirs: (flags.addDir ?? []).map((folder) => resolve(cwd, folder)),
    images: imageNames.map((name) => resolve(name)),
    worktree: flags.worktree,
    trust: flags.trust,
  };
}

/** `-i a.png b.png "prompt"` names two images, but the second arrives among the arguments. No word after `--` is one. */
export function splitImages(flags: Flags, command: Command): { flags: Flags; words: string[] } {
  const words = command.args;
  if (!flags.image) return { flags, words };
  const firstLiteral = words.length - (command instanceof CodexCommand ? command.literalCount : 0);
  const isImage = (word: string, index: number): boolean =>
    index < firstLiteral && hasImageExtension(word) && existsSync(word);
  return {
    flags: { ...flags, image: [...flags.image, ...words.filter(isImage)] },
    words: words.filter((word, index) => !isImage(word, index)),
  };
}
