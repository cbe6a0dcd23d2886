// Whether a sandboxed command may have written a file, or a link on the way to it.
import { readlinkSync } from "node:fs";
import { dirname } from "node:path";
import { isWithin, realPath, statsOf, traceLinks, withAncestors } from "@codex/host";
import { UserError } from "@codex/protocol";
import { findCodexHome } from "./codex-home.ts";
import { isDuring, writePeriods } from "./write-periods.ts";

interface AgreementOptions {
  /** True if the user has agreed to a version, so that who made the file no longer matters. */
  wasAgreed?: boolean;
}

/**
 * Judges the entry itself, not a link's target. Its creation time counts too, so that a later `chmod` or a small edit
 * does not clear it.
 */
export function changedByCommand(
  codexHome: string,
  path: string,
  { wasAgreed = false }: AgreementOptions = {},
): boolean {
  const stats = statsOf(path);
  if (!stats) return false;
  const periods = writePeriods(codexHome, path);
  return isDuring(periods, stats.ctimeMs) || (!wasAgreed && isDuring(periods, stats.birthtimeMs));
}

/** True if the file, or a link on the way to it, was made or changed while commands could write there. */
export function mayBeWritten(codexHome: string, path: string, judging?: AgreementOptions): boolean {
  const { links, target } = traceLinks(path);
  return [...links, target].some((entry) => changedByCommand(codexHome, entry, judging));
}

/** A link to a folder is harmless if the command could write that folder too. */
function staysWritable(codexHome: string, link: string): boolean {
  const target = realPath(link);
  const root = withAncestors(dirname(link)).findLast((folder) => writePeriods(codexHome, folder).length > 0);
  if (root === undefined || !statsOf(target)?.isDirectory() || !isWithin(root, target)) return false;
  return !/\/\./.test(target.slice(root.length));
}

/** For a path that we use outside the sandbox. Throws a `UserError` if a command may have made a link on the way to it. */
export function refusePlantedLink(path: string, codexHome = findCodexHome(process.env)): void {
  const link = traceLinks(path).links.find(
    (each) => changedByCommand(codexHome, each) && !staysWritable(codexHome, each),
  );
  if (link === undefined) return;
  throw new UserError(
    `${link} is a link to ${readlinkSync(link)} that a sandboxed command may have made. Remove the link, or name its target.`,
  );
}
