/** A fault that the user can put right. Its message names the cause and the way out, and is shown without a stack. */
export class UserError extends Error {}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What `action` returns, or `fallback` if it throws. For synchronous work whose failure needs no report. */
export function tryOr<T, Fallback>(action: () => T, fallback: Fallback): T | Fallback {
  try {
    return action();
  } catch {
    return fallback;
  }
}

/** The system's name for an error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  const hasCode = error instanceof Error && "code" in error;
  return hasCode && typeof error.code === "string" ? error.code : undefined;
}

const FILE_ERRORS: Record<string, string> = {
  EACCES: "permission denied",
  EDQUOT: "your disk quota is used up",
  EEXIST: "a file is in the way",
  EISDIR: "it is a folder",
  ELOOP: "its symbolic links form a loop",
  ENAMETOOLONG: "the name is too long",
  ENOENT: "no such file or folder",
  ENOSPC: "the disk is full",
  ENOTDIR: "a part of the path is not a folder",
  ENOTEMPTY: "the folder is not empty",
  EPERM: "permission denied",
  EROFS: "the file system is read-only",
  SQLITE_BUSY: "another process has it locked",
  SQLITE_FULL: "the disk is full",
};

/** SQLite adds details to a code, as in `SQLITE_BUSY_TIMEOUT`. */
function primaryCode(error: unknown): string {
  return (errorCode(error) ?? "").replace(/^(SQLITE_[A-Z]+)_.*/, "$1");
}

/** Why a file operation failed, as a phrase to put after the path. */
export function fileErrorReason(error: unknown): string {
  return FILE_ERRORS[primaryCode(error)] ?? errorMessage(error);
}

const MAKE_ROOM = "Free some space, and try again.";
/** SQLite does not pass on the system's reason for these. */
const CHECK_DISK = "Check that the disk has room, and that you can write the file and its folder.";
const RESTORE = "It is damaged, so restore it from a backup or move it away.";
const WAYS_OUT: Record<string, string> = {
  EDQUOT: MAKE_ROOM,
  ENOSPC: MAKE_ROOM,
  SQLITE_BUSY: "Try again when that process is done.",
  SQLITE_CANTOPEN: CHECK_DISK,
  SQLITE_CORRUPT: RESTORE,
  SQLITE_FULL: MAKE_ROOM,
  SQLITE_IOERR: CHECK_DISK,
  SQLITE_NOTADB: RESTORE,
};
const UNWRITABLE = ["EACCES", "EEXIST", "ENOTDIR", "EPERM", "EROFS", "SQLITE_READONLY"];

export function isDiskFull(error: unknown): boolean {
  return WAYS_OUT[primaryCode(error)] === MAKE_ROOM;
}

/** Why a write failed and, where one is known, the way out: sentences to put after the path. */
export function writeFailure(error: unknown): string {
  return `${fileErrorReason(error)}. ${WAYS_OUT[primaryCode(error)] ?? ""}`.trimEnd();
}

/** As `writeFailure`, for a file in the agent's home folder. */
export function storageFailure(error: unknown): string {
  const isUnwritable = UNWRITABLE.includes(primaryCode(error));
  return writeFailure(error) + (isUnwritable ? " Set CODEX_HOME to a folder that you can write." : "");
}
