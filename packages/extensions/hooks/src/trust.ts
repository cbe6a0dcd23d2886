// `[hooks.state]`: which hooks the user has read, and which are switched off.
import { editUserConfig, type KeyEdit, type LoadedConfig } from "@codex/config";
import { type HookChange, type HookMetadata, isRecord } from "@codex/protocol";
import type { HookDefinition } from "./definitions.ts";

/** A project has no say in it, or it could trust its own hooks. */
function savedState({ layers }: LoadedConfig, key: string): Record<string, unknown> {
  const saved = {};
  for (const { source, config } of layers) {
    const states = source.kind !== "project" && isRecord(config.hooks) ? config.hooks.state : undefined;
    if (isRecord(states) && isRecord(states[key])) Object.assign(saved, states[key]);
  }
  return saved;
}

export function trustStatusOf(
  hook: HookDefinition,
  loaded: LoadedConfig,
): Pick<HookMetadata, "enabled" | "trustStatus"> {
  if (hook.isManaged) return { enabled: true, trustStatus: "managed" };
  const { enabled, trusted_hash: trusted } = savedState(loaded, hook.key);
  if (typeof trusted !== "string") return { enabled: enabled !== false, trustStatus: "untrusted" };
  // For a plugin's hook, Codex CLI puts a hash of the plugin's files after a slash.
  const isSame = trusted.split("/")[0] === hook.currentHash;
  return { enabled: enabled !== false, trustStatus: isSame ? "trusted" : "modified" };
}

/** Only for one run: no file can ask for it. */
export function bypassesTrust({ layers }: LoadedConfig): boolean {
  return layers.some(({ source, config }) => source.kind === "flags" && config.bypass_hook_trust);
}

export async function saveHookState(codexHome: string, changes: HookChange[]): Promise<void> {
  const edits = changes.flatMap(({ key, trustedHash, enabled }): KeyEdit[] => [
    { path: ["hooks", "state", key, "trusted_hash"], value: trustedHash },
    { path: ["hooks", "state", key, "enabled"], value: enabled },
  ]);
  await editUserConfig(
    codexHome,
    edits.filter(({ value }) => value !== undefined),
  );
}
