// Keeps one run's writes from widening a later run's permissions.
import { join } from "node:path";
import { beginWritePeriod } from "@codex/config";
import { entriesOf, realPath } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import { canWrite } from "@codex/sandboxing";

function linksIn(folder: string): string[] {
  return entriesOf(folder).flatMap((entry) => (entry.isSymbolicLink() ? join(folder, entry.name) : []));
}

/** Records that commands can now write what `confinement` allows. */
export function recordWriteAccess({ writable, git }: Confinement, codexHome: string): void {
  if (writable.length > 0) beginWritePeriod(codexHome, [...writable, ...(git?.folders ?? [])]);
}

/** The user's own settings may be links into a project, such as their dotfiles, so those targets become read-only. */
export function protectLinkedSettings(confinement: Confinement, codexHome: string): Confinement {
  if (confinement.writable.length === 0) return confinement;
  const targets = [codexHome, join(codexHome, "rules")]
    .flatMap(linksIn)
    .filter((link) => /\/(rules|agents|plugins|hooks(\.json)?|[^/]*\.(toml|rules))$/.test(link))
    .map(realPath)
    .filter((target) => canWrite(confinement, target));
  return { ...confinement, protected: [...confinement.protected, ...targets] };
}
