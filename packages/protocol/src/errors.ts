import type * as z from "zod";

/** A fault that the user can put right. Its message names the cause and the way out, and is shown without a stack. */
export class UserError extends Error {}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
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

/** Why a write in the agent's home folder failed and, where one is known, the way out: sentences to put after the path. */
export function storageFailure(error: unknown): string {
  const reason = fileErrorReason(error);
  switch (primaryCode(error)) {
    case "EDQUOT":
    case "ENOSPC":
    case "SQLITE_FULL":
      return `${reason}. Free some space, and try again.`;
    case "SQLITE_BUSY":
      return `${reason}. Try again when that process is done.`;
    // SQLite does not pass on the system's reason.
    case "SQLITE_CANTOPEN":
    case "SQLITE_IOERR":
      return `${reason}. Check that the disk has room, and that you can write the file and its folder.`;
    case "SQLITE_CORRUPT":
    case "SQLITE_NOTADB":
      return `${reason}. It is damaged, so restore it from a backup or move it away.`;
    case "EACCES":
    case "EEXIST":
    case "ENOTDIR":
    case "EPERM":
    case "EROFS":
    case "SQLITE_READONLY":
      return `${reason}. Set CODEX_HOME to a folder that you can write.`;
    default:
      return `${reason}.`;
  }
}

/** A validation failure on one line, each fault after the path of its field. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .join("; ");
}
