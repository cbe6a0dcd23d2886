// What the user's answers add to a sandbox.
import { isDeepStrictEqual } from "node:util";
import { realPath } from "@codex/host";
import type { PathGrant } from "@codex/policy";
import { SandboxPolicy } from "@codex/protocol";
import { type Guard, type GuardSources, resolveGuard } from "./guard.ts";
import type { Permissions } from "./permissions.ts";

/** The grants that the user gave "for this thread". They are not stored, so a resumed thread asks again. */
export class ThreadGrants {
  readonly hosts = new Set<string>();
  paths: PathGrant = { read: [], write: [] };

  addPaths(grant: PathGrant): void {
    this.paths = joinGrants([this.paths, grant]);
  }

  /** Choosing another sandbox drops the grants that were added to the previous one. */
  dropIfChanged(before: Permissions, after: Permissions): void {
    if (isDeepStrictEqual([before.sandbox, before.profile?.id], [after.sandbox, after.profile?.id])) return;
    this.hosts.clear();
    this.paths = { read: [], write: [] };
  }
}

export function joinGrants(grants: PathGrant[]): PathGrant {
  // A command may have put a link in the place of a folder since the user agreed to it.
  const all = (access: keyof PathGrant): string[] =>
    [...new Set(grants.flatMap((grant) => grant[access]))].filter((path) => realPath(path) === path);
  return { read: all("read"), write: all("write") };
}

/** A folder is added as `--add-dir` adds it, so the hooks and settings in it stay protected. */
function withFolders({ sandbox, cwd }: GuardSources, folders: string[]): SandboxPolicy {
  if (folders.length === 0) return sandbox;
  if (sandbox.type === "workspaceWrite") return { ...sandbox, writableRoots: [...sandbox.writableRoots, ...folders] };
  if (sandbox.type !== "readOnly" || !folders.includes(realPath(cwd))) return sandbox;
  return SandboxPolicy().parse({ ...sandbox, type: "workspaceWrite", writableRoots: folders });
}

export function guardWithGrants(sources: GuardSources, grants: PathGrant[]): Guard {
  const { read, write } = joinGrants(sources.isLocked ? [] : grants);
  return resolveGuard({ ...sources, sandbox: withFolders(sources, write), opened: read });
}
