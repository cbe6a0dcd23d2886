import { mkdirSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { entriesOf } from "@codex/host";

const UUID = String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`;

/** Codex CLI continues a reverted thread in a new file, whose name has a second id: that of the segment. */
const FILE_NAME = new RegExp(String.raw`^rollout-.*?(${UUID})(?:_(${UUID}))?\.jsonl$`);

export interface RolloutFile {
  path: string;
  threadId: string;
  segmentId: string;
  archived: boolean;
}

export function newRolloutPath(codexHome: string, threadId: string, time: Date): string {
  const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
  const name = `rollout-${local.replaceAll(":", "-")}-${threadId}.jsonl`;
  return join(codexHome, "sessions", ...local.slice(0, 10).split("-"), name);
}

/** Null if the file is not named as a rollout. */
export function threadIdOfRollout(path: string): string | null {
  return FILE_NAME.exec(basename(path))?.[1] ?? null;
}

function filesUnder(folder: string, archived: boolean): RolloutFile[] {
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return filesUnder(path, archived);
    const [, threadId, segmentId] = FILE_NAME.exec(entry.name) ?? [];
    return threadId ? [{ path, threadId, segmentId: segmentId ?? threadId, archived }] : [];
  });
}

export function allRolloutFiles(codexHome: string): RolloutFile[] {
  return [...filesUnder(join(codexHome, "sessions"), false), ...filesUnder(join(codexHome, "archived_sessions"), true)];
}

/** Each thread's current file, by thread id. Ids sort by time, so that is the file with the greatest segment id. */
export function currentFiles(files: RolloutFile[]): Map<string, RolloutFile> {
  const current = new Map<string, RolloutFile>();
  for (const file of files) {
    const other = current.get(file.threadId);
    const isLater =
      !other ||
      other.segmentId === other.threadId ||
      (file.segmentId !== file.threadId && file.segmentId > other.segmentId);
    if (isLater) current.set(file.threadId, file);
  }
  return current;
}

/** The archive has no folders by day. When a file is unarchived, its name gives the day. */
export function moveRollout(codexHome: string, { path }: RolloutFile, toArchive: boolean): void {
  const name = basename(path);
  const day = /^rollout-(\d{4})-(\d\d)-(\d\d)/.exec(name)?.slice(1) ?? [];
  const folder = toArchive ? join(codexHome, "archived_sessions") : join(codexHome, "sessions", ...day);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  renameSync(path, join(folder, name));
}
