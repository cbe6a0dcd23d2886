import { readdirSync, type Stats, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { expandHome, isWithin, realPath } from "@codex/host";
import { fileErrorReason, firstFew, tryOr } from "@codex/protocol";
import { type CallContext, ToolError } from "../tool.ts";

const MAX_NAMED_ENTRIES = 10;

/** The real path that a model's `path` stands for. */
export function resolveToolPath(cwd: string, path: string): string {
  return realPath(resolve(cwd, expandHome(path)));
}

/** File tools run in our own process, so `/proc` would show them our environment, keys included. */
export function isVisible({ isHidden }: CallContext, path: string): boolean {
  return !isWithin("/proc", path) && !isHidden(path);
}

export function checkVisible(context: CallContext, paths: string[]): void {
  const hidden = paths.find((path) => !isVisible(context, path));
  if (hidden) throw new ToolError(`${hidden} is hidden from file tools. Go on without it, or ask the user.`);
}

export function statOrRefuse(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Reading a FIFO or a device could block for ever. */
export function statRegularFile(path: string): Stats {
  const stats = statOrRefuse(path);
  if (stats.isFile()) return stats;
  throw new ToolError(
    `${path} is ${stats.isDirectory() ? "a folder" : "not a regular file"}. Give the path of a file.`,
  );
}

/** Small models pass the working folder where a file is wanted. The error lists a few of its entries to help them on. */
export function folderError(context: CallContext, path: string): ToolError | null {
  const entries = tryOr(() => readdirSync(path, { withFileTypes: true }), null);
  // The path is no folder, or an unreadable one. The caller's own error says so.
  if (!entries) return null;
  const names = entries
    .filter(({ name }) => !name.startsWith(".") && isVisible(context, realPath(join(path, name))))
    .map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name))
    .sort();
  const holds = names.length > 0 ? ` It holds ${firstFew(names, MAX_NAMED_ENTRIES)}.` : "";
  return new ToolError(`${path} is a folder. Give the path of a file.${holds}`);
}

export function unreadable(path: string, error: unknown): ToolError {
  return new ToolError(`Cannot read ${path}: ${fileErrorReason(error)}.`);
}
