// Keeps one run's writes from widening a later run's permissions.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beginWritePeriod } from "@codex/config";
import { realPath } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import { canWrite } from "@codex/sandboxing";

function linksIn(folder: string): string[] {
  try {
    const links = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isSymbolicLink());
    return links.map(({ name }) => join(folder, name));
  } catch {
    return [];
  }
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
