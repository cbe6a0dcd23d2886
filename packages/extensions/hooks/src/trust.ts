// `[hooks.state]`: which hooks the user has read, and which are switched off.
//
// As in Codex CLI, an entry's key names a file, an event and a position. Positions shift when hooks are added or
// removed, so among the hooks of one file and event, an entry belongs to the hook that has its hash.
import { editUserConfig, type KeyEdit, type LoadedConfig, valueAt } from "@codex/config";
import { type HookChange, type HookMetadata, isRecord, UserError } from "@codex/protocol";

type State = Record<string, unknown>;
type States = Map<string, State>;
type HookIdentity = Pick<HookMetadata, "key" | "currentHash">;

const STATE_KEYS = ["trusted_hash", "enabled"];

/** A key without its position. */
function listOf(key: string): string {
  return key.replace(/:\d+:\d+$/, "");
}

function trustedHashOf(state: State | undefined): string | undefined {
  // For a plugin's hook, Codex CLI puts a hash of the plugin's files after a slash.
  return typeof state?.trusted_hash === "string" ? state.trusted_hash.split("/")[0] : undefined;
}

function statesIn(configs: unknown[]): States {
  const states: States = new Map();
  for (const table of configs.map((config) => valueAt(config, ["hooks", "state"])).filter(isRecord))
    for (const [key, state] of Object.entries(table))
      if (isRecord(state)) states.set(key, { ...states.get(key), ...state });
  return states;
}

/** By a hook's key, the key of its entry. An entry whose hash no hook has stays with the hook in its position. */
function entryKeys(hooks: HookIdentity[], states: States): Map<string, string> {
  const [found, free] = [new Map<string, string>(), new Set(states.keys())];
  const hasHash = (hook: HookIdentity, key: string): boolean => trustedHashOf(states.get(key)) === hook.currentHash;
  const rules: (typeof hasHash)[] = [
    (hook, key) => key === hook.key && hasHash(hook, key),
    (hook, key) => hasHash(hook, key) && listOf(key) === listOf(hook.key),
    (hook, key) => key === hook.key,
  ];
  for (const belongs of rules) {
    for (const hook of hooks.filter(({ key }) => !found.has(key))) {
      const key = [...free].find((each) => belongs(hook, each));
      if (key !== undefined && free.delete(key)) found.set(hook.key, key);
    }
  }
  return found;
}

/** A project has no say in it, or it could trust its own hooks. */
export function withTrustStatus<Hook extends HookIdentity & Pick<HookMetadata, "isManaged">>(
  hooks: Hook[],
  { layers }: LoadedConfig,
): (Hook & Pick<HookMetadata, "enabled" | "trustStatus">)[] {
  const states = statesIn(layers.filter(({ source }) => source.kind !== "project").map(({ config }) => config));
  const keys = entryKeys(hooks, states);
  return hooks.map((hook) => {
    if (hook.isManaged) return { ...hook, enabled: true, trustStatus: "managed" };
    const state = states.get(keys.get(hook.key) ?? "");
    const trusted = trustedHashOf(state);
    const ifTrusted = trusted === hook.currentHash ? "trusted" : "modified";
    return { ...hook, enabled: state?.enabled !== false, trustStatus: trusted === undefined ? "untrusted" : ifTrusted };
  });
}

/** Only for one run: no file can ask for it. */
export function bypassesTrust({ layers }: LoadedConfig): boolean {
  return layers.some(({ source, config }) => source.kind === "flags" && config.bypass_hook_trust);
}

/** The hook that a user saw under `key`, wherever it stands now. */
export function hookSeenAs<Hook extends HookIdentity>(hooks: Hook[], { key, currentHash }: HookIdentity): Hook {
  const same = hooks.filter((hook) => hook.currentHash === currentHash && listOf(hook.key) === listOf(key));
  const hook = same.find((each) => each.key === key) ?? same[0];
  if (!hook) throw new UserError("That hook has been changed or removed meanwhile. Look at the list again.");
  return hook;
}

/** The entries, each under the key that its hook has now. */
function movedStates(hooks: HookIdentity[], states: States): States {
  const keys = entryKeys(hooks, states);
  const moved = new Map(states);
  for (const [key, state] of states) {
    const isOfHook = hooks.some(
      (hook) => listOf(hook.key) === listOf(key) && hook.currentHash === trustedHashOf(state),
    );
    // A second entry for one hook would bring back trust that was taken from the first.
    if (isOfHook) moved.delete(key);
  }
  for (const [hookKey, entryKey] of keys) moved.set(hookKey, states.get(entryKey) ?? {});
  return moved;
}

function editsBetween(before: States, after: States): KeyEdit[] {
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((key): KeyEdit[] => {
    const path = ["hooks", "state", key];
    const state = after.get(key) ?? {};
    if (before.get(key) === state) return [];
    if (Object.values(state).every((value) => value === null)) return [{ path, value: null }];
    return STATE_KEYS.map((name) => ({ path: [...path, name], value: state[name] ?? null }));
  });
}

/** `hooks` are those that there are now. The entries of those that have moved are moved first, so that none is overwritten. */
export async function saveHookState(codexHome: string, changes: HookChange[], hooks: HookIdentity[]): Promise<void> {
  const lists = new Set(changes.map(({ key }) => listOf(key)));
  const affected = hooks.filter(({ key }) => lists.has(listOf(key)));
  await editUserConfig(codexHome, (written) => {
    const before = statesIn([written]);
    const after = movedStates(affected, before);
    for (const { key, trustedHash, enabled } of changes) {
      const changed = Object.entries({ trusted_hash: trustedHash, enabled }).filter(([, value]) => value !== undefined);
      after.set(key, { ...after.get(key), ...Object.fromEntries(changed) });
    }
    return editsBetween(before, after);
  });
}
