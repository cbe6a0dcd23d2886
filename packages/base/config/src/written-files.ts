// Whether a sandboxed command may have written a file, or a link on the way to it.
import { lstatSync, readlinkSync, type Stats } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { UserError } from "@codex/protocol";
import { canonical, contains, findCodexHome, withAncestors } from "./paths.ts";
import { isDuring, writePeriods } from "./write-periods.ts";

const MAX_LINKS = 40;

export function entryStats(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The links that are followed to reach `path`, each in its real folder, and where they end. */
export function routeTo(path: string): { links: string[]; target: string } {
  const links: string[] = [];
  const parts = (isAbsolute(path) ? path : `${process.cwd()}/${path}`).split("/");
  let target = "/";
  for (let part = parts.shift(); part !== undefined; part = parts.shift()) {
    const next = join(target, part);
    if (links.length < MAX_LINKS && entryStats(next)?.isSymbolicLink()) {
      const text = readlinkSync(next);
      links.push(next);
      parts.unshift(...text.split("/"));
      if (isAbsolute(text)) target = "/";
    } else target = next;
  }
  return { links, target };
}

interface Judging {
  /** True if the user has agreed to a version, so that who made the file no longer matters. */
  wasAgreed?: boolean;
}

/** Of the entry itself. Its creation counts too, so that a later `chmod` or a small edit does not clear it. */
export function changedByCommand(codexHome: string, path: string, { wasAgreed = false }: Judging = {}): boolean {
  const stats = entryStats(path);
  if (!stats) return false;
  const periods = writePeriods(codexHome, path);
  return isDuring(periods, stats.ctimeMs) || (!wasAgreed && isDuring(periods, stats.birthtimeMs));
}

/** True if the file, or a link on the way to it, was made or changed while commands could write there. */
export function mayBeWritten(codexHome: string, path: string, judging?: Judging): boolean {
  const { links, target } = routeTo(path);
  return [...links, target].some((entry) => changedByCommand(codexHome, entry, judging));
}

/** A link to a folder is harmless if the command could write that folder too. */
function staysWritable(codexHome: string, link: string): boolean {
  const target = canonical(link);
  const root = withAncestors(dirname(link)).findLast((folder) => writePeriods(codexHome, folder).length > 0);
  if (root === undefined || !entryStats(target)?.isDirectory() || !contains(root, target)) return false;
  return !/\/\./.test(target.slice(root.length));
}

/** For a path that we use outside the sandbox. Throws a `UserError` if a command may have made a link on the way to it. */
export function refusePlantedLink(path: string, codexHome = findCodexHome(process.env)): void {
  const link = routeTo(path).links.find((each) => changedByCommand(codexHome, each) && !staysWritable(codexHome, each));
  if (link === undefined) return;
  throw new UserError(
    `${link} is a link to ${readlinkSync(link)} that a sandboxed command may have made. Remove the link, or name its target.`,
  );
}
