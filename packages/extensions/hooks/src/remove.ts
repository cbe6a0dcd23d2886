// Takes one hook out of what a file holds.
import type { KeyEdit } from "@codex/config";
import { type HookMetadata, isRecord, UserError } from "@codex/protocol";
import { eventNamed } from "./events.ts";

type Target = Pick<HookMetadata, "key" | "eventName" | "command" | "sourcePath">;

/** The event's name as it is written, and the groups that are left of it. Null if none is. */
function remainingGroups(events: unknown, hook: Target): [name: string, groups: unknown[] | null] {
  const [groupIndex = 0, position = 0] = hook.key.split(":").slice(-2).map(Number);
  for (const [name, written] of Object.entries(isRecord(events) ? events : {})) {
    const groups: unknown[] = [written].flat();
    const group = groups[groupIndex];
    if (eventNamed(name) !== hook.eventName || !isRecord(group) || !Array.isArray(group.hooks)) continue;
    const handler: unknown = group.hooks[position];
    if (!isRecord(handler) || handler.command !== hook.command) continue;
    const hooks = group.hooks.toSpliced(position, 1);
    const rest = hooks.length > 0 ? groups.with(groupIndex, { ...group, hooks }) : groups.toSpliced(groupIndex, 1);
    return [name, rest.length > 0 ? rest : null];
  }
  throw new UserError(`${hook.sourcePath} has changed meanwhile. Look at the list again.`);
}

/** For a config.toml. */
export function hookRemovalEdit(written: Record<string, unknown>, hook: Target): KeyEdit {
  const [name, value] = remainingGroups(written.hooks, hook);
  return { path: ["hooks", name], value };
}

/** For a hooks.json. Its indentation stays. */
export function jsonWithoutHook(text: string, hook: Target): string {
  const document = JSON.parse(text) as Record<string, unknown>;
  const events = isRecord(document.hooks) ? document.hooks : document;
  const [name, groups] = remainingGroups(events, hook);
  events[name] = groups ?? undefined;
  return `${JSON.stringify(document, null, /^[ \t]+/m.exec(text)?.[0] ?? 2)}\n`;
}
