// Read from Git's files: three `git` processes would take a tenth of a short run.
import { join, resolve } from "node:path";
import { readTextOrEmpty } from "@codex/host";
import type { GitInfo } from "@codex/protocol";

/** A repository with many refs has a large `packed-refs`. */
const MAX_FILE_BYTES = 64 * 1024 * 1024;
const OBJECT_ID = /^[\da-f]{40,64}$/;

function read(path: string): string {
  return readTextOrEmpty(path, MAX_FILE_BYTES).trim();
}

function resolveRef(commonFolder: string, ref: string): string {
  const packedLine = (): string | undefined =>
    read(join(commonFolder, "packed-refs"))
      .split("\n")
      .find((line) => line.endsWith(` ${ref}`));
  return read(join(commonFolder, ref)) || (packedLine()?.split(" ")[0] ?? "");
}

function originUrl(commonFolder: string): string | null {
  const section = /^\[remote "origin"\]([^[]*)/m.exec(read(join(commonFolder, "config")))?.[1] ?? "";
  const url = /^\s*url\s*=\s*(\S+)/m.exec(section)?.[1];
  return url?.replace(/^(https?:\/\/)[^/]*@/, "$1") ?? null;
}

export function gitFolderOf(root: string): string {
  return resolve(root, /^gitdir: *(.+)/.exec(read(join(root, ".git")))?.[1] ?? ".git");
}

/** The commit, branch and origin of the checkout at `root`, without any credentials in the origin's address. */
export function readGitInfo(root: string): GitInfo {
  const gitFolder = gitFolderOf(root);
  const commonFolder = resolve(gitFolder, read(join(gitFolder, "commondir")));
  const head = read(join(gitFolder, "HEAD"));
  const branch = /^ref: refs\/heads\/([^.].*)/.exec(head)?.[1] ?? null;
  const sha = branch ? resolveRef(commonFolder, `refs/heads/${branch}`) : head;
  return { sha: OBJECT_ID.test(sha) ? sha : null, branch, originUrl: originUrl(commonFolder) };
}
