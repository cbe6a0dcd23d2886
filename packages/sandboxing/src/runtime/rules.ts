// A confinement as the library's four lists of paths.
import { homedir, tmpdir } from "node:os";
import { dirname } from "node:path";
import { distFolder, isWithin, realPath, statsOf } from "@codex/host";
import { type Confinement, UserError } from "@codex/protocol";
import { canRead, canWrite } from "../access.ts";
import { workTreeOf } from "../git/locate.ts";
import type { GuardedFiles } from "./guarded-files.ts";

export interface Rules {
  write: string[];
  protect: string[];
  read: string[];
  hide: string[];
}

/** For a missing path the library would put a file in the project, and of a link it guards only the target. */
const canBeNamed = (path: string): boolean => statsOf(path)?.isSymbolicLink() === false;

/** The protected paths that a command could otherwise write. */
function exposed(confinement: Confinement): string[] {
  return confinement.protected.filter(
    (path) =>
      canRead(confinement, path) && (canWrite(confinement, dirname(path)) || confinement.writable.includes(path)),
  );
}

/** The agent has to revert changes to these. */
export function unenforced(confinement: Confinement, running: { rules: Rules; files: GuardedFiles }[]): string[] {
  return exposed(confinement).filter(
    (path) =>
      !canBeNamed(path) || running.some(({ rules, files }) => !rules.protect.includes(path) || files.isReplaced(path)),
  );
}

/** The writable paths that the library keeps read-only all the same. */
export function overruled(confinement: Confinement): string[] {
  const { write, protect } = rulesFor(confinement);
  return write.filter((path) => protect.some((folder) => isWithin(folder, path)));
}

export function rulesFor(confinement: Confinement): Rules {
  const { writable, readable = [], hidden } = confinement;
  const isCovered = (path: string): boolean => !writable.includes(path) && canWrite(confinement, dirname(path));
  return {
    write: [...new Set([...writable, ...readable])].filter(
      (path) => canBeNamed(path) && canWrite(confinement, path) && !isCovered(path),
    ),
    protect: exposed(confinement).filter(canBeNamed),
    read: readable.filter((path) => canBeNamed(path) && canRead(confinement, path)),
    hide: hidden.filter(canBeNamed),
  };
}

/**
 * On Windows a command has an account of its own, which reads nothing in the user's home folder until that is granted. Each
 * rule is written to every file below its path, so those that change nothing are left out.
 */
export function windowsRulesFor(confinement: Confinement, cwd: string, home = realPath(homedir())): Rules {
  if (confinement.hidden.some((path) => dirname(path) === path))
    throw new UserError(
      "The sandbox on Windows cannot hide a whole drive, so the command did not run. Choose another permission profile.",
    );
  // The library grants a folder inside the temporary folder, but never all of it.
  const temporary = [realPath("/tmp"), realPath(tmpdir())];
  const rules = rulesFor({
    ...confinement,
    writable: confinement.writable.filter((path) => !temporary.includes(path)),
  });
  const { write } = rules;
  const project = write.some((root) => isWithin(root, cwd)) ? [] : [cwd];
  if ([...write, ...project].some((path) => isWithin(path, home)))
    throw new UserError(
      "The sandbox on Windows cannot open your whole home folder, so the command did not run. Work in a project's folder.",
    );

  const read = rules.read.filter((path) => !write.includes(path));
  for (const path of [workTreeOf(cwd), cwd, distFolder(), realPath(process.execPath)]) {
    const isGranted = [...write, ...read].some((root) => isWithin(root, path));
    if (!isGranted && isWithin(home, path) && path !== home && canRead(confinement, path)) read.push(path);
  }
  const stores = [realPath(confinement.codexHome ?? home), ...(confinement.credentials ?? [])];
  const isClosed = (path: string): boolean =>
    stores.includes(path) &&
    isWithin(home, path) &&
    statsOf(path)?.isDirectory() === true &&
    ![...write, ...read].some((root) => isWithin(root, path));
  return { write, protect: rules.protect, read, hide: rules.hide.filter((path) => !isClosed(path)) };
}
