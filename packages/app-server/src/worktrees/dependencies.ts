// Gives a new worktree the packages that are installed in another checkout, without installing them again.
import { constants } from "node:fs";
import { copyFile, cp, mkdir, readFile, readlink, stat, symlink, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { ignoredNames } from "@codex/git";
import { entriesOf, isFolder, isWithin, realPath, statsOf } from "@codex/host";

const DEPENDENCY_FOLDERS = ["node_modules", ".venv", "venv", "vendor"];
/** Package managers add and remove entries in these, so the worktree needs its own. */
const HOLDS_PACKAGES = /^(@.*|\.bin|\.pnpm|node_modules|bin|lib|python\d.*|site-packages|composer)$/;
const CACHE = /^(\.cache|\.vite.*|\.tmp|__pycache__)$/;
const MAX_SCRIPT_BYTES = 256 * 1024;

export interface ShareOptions {
  source: string;
  worktree: string;
  isHidden: (path: string) => boolean;
  /** False where a command in the worktree could write through a link. Packages are then copied. */
  mayLink: boolean;
}

/** Scripts, editable installs and links name the checkout, and would otherwise run its code in place of the worktree's. */
function relocated(text: string, { source, worktree }: ShareOptions): string {
  const [first = "", ...rest] = text.split(source);
  return first + rest.map((after) => (/^[\w.-]/.test(after) ? source : worktree) + after).join("");
}

async function shareFile(from: string, to: string, shareOptions: ShareOptions): Promise<void> {
  const { size, mode } = await stat(from);
  const text = size <= MAX_SCRIPT_BYTES ? await readFile(from, "utf8") : "";
  const namesCheckout = text.includes(shareOptions.source) && !/[\0\ufffd]/.test(text);
  await (namesCheckout
    ? writeFile(to, relocated(text, shareOptions), { mode })
    : copyFile(from, to, constants.COPYFILE_FICLONE));
}

async function shareLink(from: string, to: string, shareOptions: ShareOptions): Promise<void> {
  const written = await readlink(from);
  const target = resolve(dirname(from), written);
  await symlink(isWithin(shareOptions.source, target) ? relocated(written, shareOptions) : target, to);
}

function sharePackage(from: string, to: string, { mayLink, isHidden }: ShareOptions): Promise<void> {
  if (mayLink) return symlink(from, to);
  const filter = (path: string): boolean => !isHidden(path);
  return cp(from, to, { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE, filter });
}

/** The folder itself is a real one, so Git ignores it, and its relative links lead to the worktree's own packages. */
async function shareFolder(from: string, to: string, shareOptions: ShareOptions): Promise<void> {
  await mkdir(to);
  for (const entry of entriesOf(from)) {
    const [inner, target] = [join(from, entry.name), join(to, entry.name)];
    if (CACHE.test(entry.name) || shareOptions.isHidden(inner)) continue;
    if (entry.isSymbolicLink()) await shareLink(inner, target, shareOptions);
    else if (entry.isFile()) await shareFile(inner, target, shareOptions);
    else if (entry.isDirectory())
      await (HOLDS_PACKAGES.test(entry.name) ? shareFolder : sharePackage)(inner, target, shareOptions);
  }
}

/** Returns the folders that the worktree got. */
export async function shareDependencies(shareOptions: ShareOptions): Promise<string[]> {
  const { source, worktree, isHidden } = shareOptions;
  const hasPlace = (name: string): boolean => {
    const parent = dirname(join(worktree, name));
    return isFolder(parent) && realPath(parent) === parent && !statsOf(join(worktree, name));
  };
  const names = (await ignoredNames(source))
    .flatMap((name) => (name.endsWith("/") ? name.slice(0, -1) : []))
    .filter((name) => DEPENDENCY_FOLDERS.includes(basename(name)) && !isHidden(join(source, name)) && hasPlace(name));
  for (const name of names) await shareFolder(join(source, name), join(worktree, name), shareOptions);
  return names;
}
