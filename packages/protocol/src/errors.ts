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
};

/** Why a file operation failed, as a phrase to put after the path. */
export function fileErrorReason(error: unknown): string {
  return FILE_ERRORS[errorCode(error) ?? ""] ?? errorMessage(error);
}

/** A validation failure on one line, each fault after the path of its field. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .join("; ");
}
