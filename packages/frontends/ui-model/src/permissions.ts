import { type OpenedThread, presetId, type SandboxPolicy } from "@codex/protocol";
import type { VisibleSettings } from "./thread-state.ts";

/** The id in `permissionPreset/list` that a picker marks as current. Null for an external sandbox, which has no preset. */
export function currentPreset(
  settings: Pick<VisibleSettings, "sandboxPolicy" | "activePermissionProfile">,
): string | null {
  return presetId(settings.sandboxPolicy, settings.activePermissionProfile);
}

/** What to tell the user about flags that cannot take effect in this thread. */
export function launchWarnings({ sandbox }: OpenedThread, { addDirs }: { addDirs: string[] }): string[] {
  const ignoresDirs = addDirs.length > 0 && sandbox.type === "readOnly";
  return ignoresDirs ? ["--add-dir has no effect in a read-only sandbox. Add --sandbox workspace-write."] : [];
}

/** For the `changes` of `thread/permissions/offer/read`. */
export function stricterText(changes: string[]): string {
  return `Your settings are now stricter than this thread: ${changes.join(", ")}.`;
}

export function describeSandbox(sandbox: SandboxPolicy): string {
  switch (sandbox.type) {
    case "readOnly":
      return "read-only";
    case "workspaceWrite":
      return sandbox.networkAccess ? "workspace-write, network on" : "workspace-write";
    case "externalSandbox":
      return "external sandbox";
    case "dangerFullAccess":
      return "full access";
  }
}
