// Landlock does not cover a file's mode, owner, times or extended attributes. The broker changes them on a command's
// behalf, if the command may write the file.
import { closeSync, constants as files, fstatSync, openSync, readlinkSync, type Stats } from "node:fs";
import { constants } from "node:os";
import { AT_EMPTY_PATH, AT_FDCWD, isWithin, O_PATH, trySyscall, words } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import { isKeptObject } from "../git/kept-objects.ts";
import { canWrite } from "../access.ts";
import type { Call } from "../linux/broker.ts";
import { SHARED_MEMORY } from "./rules.ts";

const { E2BIG, ENOENT, ENOTSUP, EPERM } = constants.errno;
const AT_SYMLINK_NOFOLLOW = 0x100;
const MAX_ATTRIBUTE_BYTES = 65_536;
/** Other attributes need privileges, which the agent may have and a command does not. */
const PLAIN_ATTRIBUTE = /^(user\.|system\.posix_acl_)/;

/** Takes the index of the first argument after those that name the file. Gives the call's result. */
type Change = (call: Call, first: number, path: string, stats: Stats) => number;

/** How a call names its file: by path, by path with no link followed, by descriptor, or by folder and path. */
type FileArgument = "path" | "link" | "file" | "at";

const changeMode: Change = (call, first, path, stats) =>
  isKeptObject(stats) && (call.int(first) & 0o222) !== 0
    ? -EPERM
    : trySyscall("fchmodat", AT_FDCWD, path, call.int(first));

const changeOwner: Change = (call, first, path, { uid, gid }) => {
  const [user, group] = [call.int(first), call.int(first + 1)];
  const groups = [-1, gid, process.getegid?.(), ...(process.getgroups?.() ?? [])];
  return [-1, uid].includes(user) && groups.includes(group)
    ? trySyscall("fchownat", AT_FDCWD, path, user, group, 0)
    : -EPERM;
};

/** `nanoseconds` is the unit of a time's second field, or 0 if it has only seconds. */
function changeTimes(nanoseconds: number): Change {
  return (call, first, path) => {
    if (call.pointer(first) === 0n) return trySyscall("utimensat", AT_FDCWD, path, 0, 0);
    const given = call.bytes(first, nanoseconds === 0 ? 16 : 32);
    const field = (index: number): bigint => given.readBigInt64LE(index * 8);
    const times =
      nanoseconds === 0
        ? words(field(0), 0, field(1), 0)
        : words(field(0), field(1) * BigInt(nanoseconds), field(2), field(3) * BigInt(nanoseconds));
    return trySyscall("utimensat", AT_FDCWD, path, times, 0);
  };
}

const setAttribute: Change = (call, first, path, stats) => {
  const [name, size] = [call.text(first).toString(), call.int(first + 2)];
  if (!PLAIN_ATTRIBUTE.test(name) || isKeptObject(stats)) return -ENOTSUP;
  if (size < 0 || size > MAX_ATTRIBUTE_BYTES) return -E2BIG;
  const value = call.bytes(first + 1, size);
  return trySyscall("setxattr", path, name, value.length > 0 ? value : 0, value.length, call.int(first + 3));
};

const removeAttribute: Change = (call, first, path) => {
  const name = call.text(first).toString();
  return PLAIN_ATTRIBUTE.test(name) ? trySyscall("removexattr", path, name) : -ENOTSUP;
};

const CALLS: Partial<Record<NonNullable<Call["name"]>, [FileArgument, Change, flagsIndex?: number]>> = {
  chmod: ["path", changeMode],
  fchmod: ["file", changeMode],
  fchmodat: ["at", changeMode],
  fchmodat2: ["at", changeMode, 3],
  chown: ["path", changeOwner],
  lchown: ["link", changeOwner],
  fchown: ["file", changeOwner],
  fchownat: ["at", changeOwner, 4],
  utime: ["path", changeTimes(0)],
  utimes: ["path", changeTimes(1000)],
  futimesat: ["at", changeTimes(1000)],
  utimensat: ["at", changeTimes(1), 3],
  setxattr: ["path", setAttribute],
  lsetxattr: ["link", setAttribute],
  fsetxattr: ["file", setAttribute],
  removexattr: ["path", removeAttribute],
  lremovexattr: ["link", removeAttribute],
  fremovexattr: ["file", removeAttribute],
};

export function changeMetadata(call: Call, confinement: Confinement): number {
  const entry = call.name && CALLS[call.name];
  if (!entry) return -EPERM;
  const [naming, change, flagsIndex] = entry;
  const file = openTarget(call, naming, flagsIndex === undefined ? 0 : call.int(flagsIndex));
  if (file === null) return -ENOENT;
  try {
    // From here on the open file is used, so it does not matter what the path comes to mean.
    const handle = `/proc/self/fd/${file}`;
    const [path, stats] = [readlinkSync(handle), fstatSync(file)];
    const hasNoName = stats.nlink === 0 || !path.startsWith("/");
    const isWritable = hasNoName || canWrite(confinement, path) || isWithin(SHARED_MEMORY, path);
    return isWritable && stats.uid === process.geteuid?.()
      ? change(call, naming === "at" ? 2 : 1, handle, stats)
      : -EPERM;
  } finally {
    closeSync(file);
  }
}

/** Finds the file as the caller would. Null for an empty path. */
function openTarget(call: Call, naming: FileArgument, flags: number): number | null {
  if (naming === "file" || (naming === "at" && call.pointer(1) === 0n)) return openSync(call.file(0), O_PATH);
  if (call.text(naming === "at" ? 1 : 0).length === 0)
    return flags & AT_EMPTY_PATH ? openSync(call.file(0), O_PATH) : null;
  const path = naming === "at" ? call.pathAt(0) : call.path(0);
  const followsLink = naming !== "link" && (flags & AT_SYMLINK_NOFOLLOW) === 0;
  return openSync(Buffer.from(path, "latin1"), O_PATH | (followsLink ? 0 : files.O_NOFOLLOW));
}
