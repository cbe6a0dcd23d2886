// Which folder to offer for a write that the sandbox refuses, and what the user must know about it.
import { homedir } from "node:os";
import { delimiter, isAbsolute, join, relative } from "node:path";
import { ancestors, isWithin, realPath, statsOf } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import { canRead, canWrite, userMayWrite } from "@codex/sandboxing";

const NEVER_OFFERED = ["/proc", "/sys", "/dev", "/run"];
const SYSTEM_FOLDERS = ["/etc", "/usr", "/opt", "/boot", "/lib", "/bin", "/sbin", "/var/spool", "/var/lib"];
/** Files here control Git or the agent, in any project. */
const CONTROL_FOLDERS =
  /\/(\.git\/(.+\/)?(config|hooks)|\.codex|\.agents|\.claude(?!\/worktrees\/)|\.mcp\.json)([/.]|$)/;

/** True for what stays read-only though the folder around it is writable. */
export function isProtected(path: string, confinement: Confinement): boolean {
  return CONTROL_FOLDERS.test(path) || confinement.protected.some((each) => isWithin(each, path));
}

/** True if code that a command leaves there is likely to be run outside the sandbox, without the user meaning to. */
export function leadsOutOfSandbox(folder: string): boolean {
  const home = realPath(homedir());
  const programs = [...(process.env.PATH ?? "").split(delimiter), process.execPath, process.argv[1] ?? ""];
  return (
    [home, ...programs.filter(isAbsolute).map(realPath)].some((path) => isWithin(folder, path)) ||
    SYSTEM_FOLDERS.some((system) => isWithin(system, folder) || isWithin(folder, system)) ||
    isWithin(join(home, "Library"), folder) ||
    (isWithin(home, folder) && relative(home, folder).startsWith(".")) ||
    /\/(node_modules|site-packages)(\/|$)/.test(folder)
  );
}

/** The least that lets a command write the real `path`. Null where no folder would do, or none may be offered. */
export function folderToGrant(path: string, confinement: Confinement, cwd: string): string | null {
  if (!canRead(confinement, path) || CONTROL_FOLDERS.test(path) || !userMayWrite(path)) return null;
  if (confinement.protected.some((each) => isWithin(each, path))) return null;
  const workspace = realPath(cwd);
  if (!canWrite(confinement, workspace)) return isWithin(workspace, path) ? workspace : null;
  // Git records work in a repository whose top folder is writable.
  const target = path.replace(/\/\.git(\/.*)?$/, "");
  const folder = [target, ...ancestors(target)].find((each) => statsOf(each)?.isDirectory()) ?? "/";
  if (
    folder === "/" ||
    canWrite(confinement, folder) ||
    !canRead(confinement, folder) ||
    NEVER_OFFERED.some((each) => isWithin(each, folder))
  )
    return null;
  return folder;
}
