import type { AppServerClient } from "@codex/app-server-client";
import { hookFacts } from "@codex/ui-model";
import { type HookChange, type HookMetadata, UserError } from "@codex/protocol";
import { print, printJson, tell } from "./output.ts";

const CHANGES = {
  trust: ({ key, currentHash }: HookMetadata): HookChange => ({ key, currentHash, trustedHash: currentHash }),
  untrust: ({ key, currentHash }: HookMetadata): HookChange => ({ key, currentHash, trustedHash: null }),
  enable: ({ key, currentHash }: HookMetadata): HookChange => ({ key, currentHash, enabled: true }),
  disable: ({ key, currentHash }: HookMetadata): HookChange => ({ key, currentHash, enabled: false }),
};

async function hooksHere(client: AppServerClient, isQuiet = false): Promise<HookMetadata[]> {
  const [entry] = (await client.request("hooks/list", { cwds: [process.cwd()] })).data;
  const faults = [...(entry?.warnings ?? []), ...(entry?.errors ?? []).map(({ message }) => message)];
  if (!isQuiet) for (const fault of faults) tell(`warning: ${fault}`);
  return entry?.hooks ?? [];
}

function printHooks(hooks: HookMetadata[]): void {
  for (const hook of hooks) print(`${hook.displayOrder + 1}. ${hookFacts(hook)}`);
}

export async function listHooks(client: AppServerClient, { json }: { json?: boolean }): Promise<void> {
  const hooks = await hooksHere(client);
  if (json) printJson(hooks);
  else if (hooks.length === 0)
    tell(
      "There are no hooks in effect. Write hooks.json in ~/.codex, or in the .codex folder of a project that you trust.",
    );
  else printHooks(hooks);
}

/** `name` is a key, or a number in the list. */
function hookNamed(name: string, hooks: HookMetadata[]): HookMetadata {
  const hook = hooks.find(({ key, displayOrder }) => name === key || name === String(displayOrder + 1));
  if (!hook) throw new UserError(`There is no hook ${name}. codex hooks list shows them.`);
  if (hook.isManaged) throw new UserError(`Hook ${name} is the administrator's, and always runs.`);
  return hook;
}

export async function removeHooks(client: AppServerClient, names: string[]): Promise<void> {
  const hooks = await hooksHere(client);
  for (const hook of new Set(names.map((name) => hookNamed(name, hooks)))) {
    await client.request("hooks/remove", { cwd: process.cwd(), key: hook.key, currentHash: hook.currentHash });
    tell(`Removed: ${hookFacts(hook)}`);
  }
}

export async function changeHooks(
  client: AppServerClient,
  change: keyof typeof CHANGES,
  names: string[],
  all = false,
): Promise<void> {
  const hasNames = names.length > 0;
  if (all === hasNames) throw new UserError("Give either --all, or numbers or keys from codex hooks list.");
  const hooks = await hooksHere(client);
  const named = names.map((name) => hookNamed(name, hooks));
  const changes = (all ? hooks.filter(({ isManaged }) => !isManaged) : named).map(CHANGES[change]);
  await client.request("hooks/state/write", { changes, cwd: process.cwd() });
  printHooks((await hooksHere(client, true)).filter((hook) => changes.some(({ key }) => key === hook.key)));
}
