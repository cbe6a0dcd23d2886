// Works out which files a system call is about to change.
import { closeSync, constants, fstatSync, lstatSync, openSync, readlinkSync } from "node:fs";
import { basename, dirname } from "node:path";
import { O_PATH } from "@codex/host";
import { tryOr } from "@codex/protocol";
import type { PendingWrite } from "../backend.ts";
import type { Call } from "./broker.ts";
import type { WRITE_CALLS } from "./seccomp.ts";

const { O_APPEND, O_CREAT, O_EXCL, O_NOFOLLOW, O_RDWR, O_TRUNC, O_WRONLY } = constants;
const [RENAME_NOREPLACE, RENAME_EXCHANGE] = [1, 2];
/** Such a name would lead to the agent's own streams. Those of the caller were checked when it opened them. */
const STREAM = /\/root\/dev\/(null|std(in|out|err))$/;

type Write = Omit<PendingWrite, "pid">;

/** The real path of what the caller finds at `path`. Null if it is missing, or the agent finds another file there. */
function realPathOf(path: string, flags: number): string | null {
  const file = tryOr(() => openSync(Buffer.from(path, "latin1"), O_PATH | flags), null);
  if (file === null) return null;
  try {
    const real = readlinkSync(`/proc/self/fd/${file}`, "buffer");
    const [theirs, ours] = [fstatSync(file), tryOr(() => lstatSync(real), null)];
    return ours?.ino === theirs.ino && ours.dev === theirs.dev ? real.toString("latin1") : null;
  } finally {
    closeSync(file);
  }
}

/** As `realPathOf`, but the file need not exist yet. */
function locate(path: string, followsLink: boolean): Buffer | null {
  if (STREAM.test(path)) return null;
  const folder = realPathOf(dirname(path), 0);
  const real = realPathOf(path, followsLink ? 0 : O_NOFOLLOW) ?? (folder && `${folder}/${basename(path)}`);
  return real ? Buffer.from(real, "latin1") : null;
}

function write(effect: Write["effect"], given: string, followsLink = false): Write[] {
  const path = locate(given, followsLink);
  return path ? [{ effect, path }] : [];
}

function open(path: string, flags: number): Write[] {
  if (flags & O_CREAT && flags & O_EXCL) return write("touch", path);
  const followsLink = (flags & O_NOFOLLOW) === 0;
  if (flags & O_TRUNC) return write("overwrite", path, followsLink);
  if (flags & (O_WRONLY | O_RDWR)) return write(flags & O_APPEND ? "append" : "overwrite", path, followsLink);
  return flags & O_CREAT ? write("touch", path, followsLink) : [];
}

function rename(source: string, target: string, flags = 0): Write[] {
  const [from, to] = [locate(source, false), locate(target, false)];
  if (!from || !to) return [];
  const move: Write = { effect: "move", path: from, to };
  if (flags & RENAME_EXCHANGE) return [move, { effect: "move", path: to, to: from }];
  return flags & RENAME_NOREPLACE ? [move] : [{ effect: "remove", path: to }, move];
}

/** The file can be written under its new name too. */
const link = (source: string, target: string): Write[] => [...write("touch", source), ...write("touch", target)];

const WRITES: Record<(typeof WRITE_CALLS)[number] | "open" | "openat", (call: Call) => Write[]> = {
  open: (call) => open(call.path(0), call.int(1)),
  openat: (call) => open(call.pathAt(0), call.int(2)),
  openat2: (call) => open(call.pathAt(0), call.bytes(2, 4).readInt32LE()),
  creat: (call) => open(call.path(0), O_TRUNC),
  truncate: (call) => write("overwrite", call.path(0), true),
  ftruncate: (call) => write("overwrite", call.file(0), true),
  unlink: (call) => write("remove", call.path(0)),
  unlinkat: (call) => write("remove", call.pathAt(0)),
  rmdir: (call) => write("remove", call.path(0)),
  rename: (call) => rename(call.path(0), call.path(1)),
  renameat: (call) => rename(call.pathAt(0), call.pathAt(2)),
  renameat2: (call) => rename(call.pathAt(0), call.pathAt(2), call.int(4)),
  mkdir: (call) => write("touch", call.path(0)),
  mkdirat: (call) => write("touch", call.pathAt(0)),
  symlink: (call) => write("touch", call.path(1)),
  symlinkat: (call) => write("touch", call.pathAt(1)),
  link: (call) => link(call.path(0), call.path(1)),
  linkat: (call) => link(call.pathAt(0), call.pathAt(2)),
  chmod: (call) => write("touch", call.path(0), true),
  fchmod: (call) => write("touch", call.file(0), true),
  fchmodat: (call) => write("touch", call.pathAt(0), true),
  fchmodat2: (call) => write("touch", call.pathAt(0), true),
};

/** Null for a call of another kind. Throws if the caller's memory cannot be read. */
export function writesOf(call: Call): PendingWrite[] | null {
  const readers: Partial<Record<string, (call: Call) => Write[]>> = WRITES;
  return readers[call.name ?? ""]?.(call).map((each) => ({ ...each, pid: call.pid })) ?? null;
}
