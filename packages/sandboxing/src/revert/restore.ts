import { mkdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { linkTarget, namesIn, statsOf } from "@codex/host";
import { errorMessage } from "@codex/protocol";
import { isUnsearchable } from "../access.ts";
import { isPlaceholder } from "./placeholders.ts";
import { atPath, type Quarantine } from "./safe-writes.ts";
import { type FileSnapshot, readContent, signatureOf, type Snapshot } from "./snapshot.ts";

/** A change that the sandbox has reverted, or has failed to revert. */
export interface Revert {
  path: string;
  /** Where the changed version was moved. */
  kept?: string;
  failure?: string;
}

/** Restores `path` from `snapshot`, except for the paths that `skips` names. Never throws. */
export function restore(
  path: string,
  snapshot: Snapshot,
  quarantine: Quarantine,
  skips: (path: string) => boolean = () => false,
): Revert[] {
  let reverts: Revert[] = [];
  try {
    // `atPath` makes a folder readable again if a command has removed its permissions.
    const isIntact = isUnsearchable(path)
      ? atPath(path, quarantine, (route) => matches(route, snapshot))
      : matches(path, snapshot);
    if (!isIntact) reverts = [atPath(path, quarantine, (route) => replace(path, route, snapshot, quarantine))];
  } catch (error) {
    return [{ path, failure: errorMessage(error) }];
  }
  if (snapshot?.kind !== "folder") return reverts;
  const entries = new Map(snapshot.entries);
  const inside = [...new Set([...entries.keys(), ...namesIn(path)])]
    .filter((name) => !skips(join(path, name)))
    .flatMap((name) => restore(join(path, name), entries.get(name) ?? null, quarantine, skips));
  return reverts.length > 0 ? [...reverts, ...inside.filter(({ failure }) => failure)] : inside;
}

/** For a folder, this says nothing of its entries. */
function matches(path: string, snapshot: Snapshot): boolean {
  const stats = statsOf(path);
  if (!stats) return !snapshot;
  // Another sandbox in the same project may have put a placeholder there.
  if (!snapshot) return isPlaceholder(path);
  if (snapshot.kind === "link") return linkTarget(path) === snapshot.target;
  // One that its owner cannot list could hold anything.
  if (snapshot.kind === "folder") return stats.isDirectory() && (stats.mode & 0o500) === (snapshot.mode & 0o500);
  if (signatureOf(stats) === snapshot.signature) return true;
  return (stats.mode & 0o7777) === snapshot.mode && snapshot.content !== null && readContent(path) === snapshot.content;
}

function replace(path: string, route: string, snapshot: Snapshot, quarantine: Quarantine): Revert {
  if (snapshot?.kind === "file" && snapshot.content === null) return { path, failure: "no copy of it could be kept" };
  const kept = statsOf(route) && quarantine.move(path, route);
  if (snapshot?.kind === "folder") mkdirSync(route, snapshot.mode);
  if (snapshot?.kind === "link") symlinkSync(snapshot.target, route);
  if (snapshot?.kind === "file") writeWhole(route, snapshot);
  return { path, kept };
}

/** In one step, so that no program reads half of it. */
function writeWhole(route: string, snapshot: FileSnapshot): void {
  const draft = `${route}.${process.pid}.draft`;
  writeFileSync(draft, snapshot.content ?? "", { encoding: "base64", flag: "wx", mode: snapshot.mode });
  renameSync(draft, route);
  // The umask may have changed the mode. In that case only the signature shows that this is the file that we wrote.
  const stats = statsOf(route);
  if (stats) snapshot.signature = signatureOf(stats);
}
