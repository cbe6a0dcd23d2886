import type { Confinement } from "@codex/protocol";

/** The length of the deepest of `folders` that holds `path`, or -1. */
function depthIn(folders: string[], path: string): number {
  const holding = folders.filter(
    (folder) => path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`),
  );
  return Math.max(-1, ...holding.map((folder) => folder.length));
}

export function canRead(path: string, confinement: Confinement): boolean {
  return depthIn(confinement.hidden, path) === -1;
}

/** The nearest rule counts, so a worktree inside the protected home folder can be written. */
export function canWrite(path: string, confinement: Confinement): boolean {
  return canRead(path, confinement) && depthIn(confinement.writable, path) > depthIn(confinement.protected, path);
}
