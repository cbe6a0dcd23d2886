import { readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, parse, resolve, sep } from "node:path";
import { tryOr } from "@codex/protocol";
import { statsOf } from "./stats.ts";

const MAX_LINKS = 40;

/**
 * Where `path` really leads. Links are resolved even if they dangle, and parts that do not exist yet are kept.
 * It never throws: links that form a loop are left as they are, and nothing can be opened through them.
 */
export function realPath(path: string): string {
  let linksLeft = MAX_LINKS;
  const follow = (route: string): string => {
    try {
      return realpathSync.native(route);
    } catch {
      // A drive or a share that is not there.
      if (dirname(route) === route) return resolve(route);
      const folder = follow(dirname(route));
      const entry = join(folder, basename(route));
      const target = linkTarget(entry);
      if (target === null || linksLeft-- <= 0) return entry;
      return follow(isAbsolute(target) ? target : `${folder}/${target}`);
    }
  };
  return follow(isAbsolute(path) ? path : `${resolve()}/${path}`);
}

/** Null if `path` is not a symbolic link. */
export function linkTarget(path: string): string | null {
  return tryOr(() => readlinkSync(path), null);
}

/** True if `path` is `folder` or lies below it. Both are absolute and normalised. */
export function isWithin(folder: string, path: string): boolean {
  const { length } = folder;
  if (path.length <= length) return path === folder;
  return (path[length] === sep || folder[length - 1] === sep) && path.startsWith(folder);
}

/** `path` with forward slashes, as patterns and Git write it. */
export function withSlashes(path: string): string {
  return sep === "/" ? path : path.replaceAll(sep, "/");
}

/** The folders above `path`, nearest first. */
export function ancestors(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...ancestors(folder)];
}

/** `path`, and then each folder above it. */
export function withAncestors(path: string): string[] {
  return [path, ...ancestors(path)];
}

/** Makes a path that a user wrote absolute. A leading `~` is the home folder. */
export function resolvePath(base: string, path: string): string {
  return resolve(base, expandHome(path));
}

/** Replaces a leading `~` with the home folder. */
export function expandHome(path: string): string {
  return path === "~" || path.startsWith("~/") || path.startsWith(`~${sep}`) ? homedir() + path.slice(1) : path;
}

/** The links that are followed to reach `path`, each in its real folder, and where they end. */
export function traceLinks(path: string): { links: string[]; target: string } {
  const links: string[] = [];
  const partsOf = (text: string): string[] => withSlashes(text.slice(parse(text).root.length)).split("/");
  const whole = isAbsolute(path) ? path : `${process.cwd()}/${path}`;
  const parts = partsOf(whole);
  let target = resolve(parse(whole).root);
  for (let part = parts.shift(); part !== undefined; part = parts.shift()) {
    const next = join(target, part);
    if (links.length < MAX_LINKS && statsOf(next)?.isSymbolicLink()) {
      const text = readlinkSync(next);
      links.push(next);
      parts.unshift(...partsOf(text));
      if (isAbsolute(text)) target = resolve(target, parse(text).root);
    } else target = next;
  }
  return { links, target };
}
