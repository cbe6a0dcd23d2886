import { copyFileSync, existsSync, mkdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join, resolve } from "node:path";
import { scratchFolder } from "@codex/config";
import { type GitOptions, runGit } from "./run.ts";

export interface IndexEntry {
  /** Relative to the repository's top folder. */
  name: string;
  mode: string;
  oid: string;
}

/** Calls with the given options get an index and an object folder of their own, so the repository's stay as they are. */
export async function withScratchIndex<T>(
  cwd: string,
  start: "copy" | "empty",
  work: (options: GitOptions) => Promise<T>,
): Promise<T> {
  const gitPath = async (name: string): Promise<string> =>
    resolve(cwd, (await runGit(["rev-parse", "--git-path", name], { cwd })).replace(/\n$/, ""));
  const [index, objects] = await Promise.all([start === "copy" ? gitPath("index") : null, gitPath("objects")]);
  const scratch = scratchFolder("diff");
  try {
    const env = {
      GIT_INDEX_FILE: join(scratch, "index"),
      GIT_OBJECT_DIRECTORY: join(scratch, "objects"),
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects),
    };
    mkdirSync(env.GIT_OBJECT_DIRECTORY);
    if (index && existsSync(index)) {
      // Git tells by the index's own time which entries may have changed unseen.
      const { atime, mtime } = statSync(index);
      copyFileSync(index, env.GIT_INDEX_FILE);
      utimesSync(env.GIT_INDEX_FILE, atime, mtime);
    }
    return await work({ cwd, env });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The entries have no times, so Git compares each with its file. */
export async function addToIndex(entries: IndexEntry[], options: GitOptions): Promise<void> {
  const input = entries.map(({ mode, oid, name }) => `${mode} ${oid}\t${name}\0`).join("");
  await runGit(["update-index", "--no-split-index", "-z", "--index-info"], { ...options, input });
}
