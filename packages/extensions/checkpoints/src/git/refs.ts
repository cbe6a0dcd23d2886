// A repository's HEAD, branches, tags and stash, by the names under which checkpoints record them.
import { join } from "node:path";
import { statsOf } from "@codex/host";
import { readConfigText } from "@codex/sandboxing";
import { namesIn } from "../disk.ts";
import type { Repository } from "./repository.ts";

export const GIT = {
  any: "git:",
  /** Its state is a hash, or `ref: NAME`. */
  head: "git:HEAD",
  /** Its state is a hash. */
  ref: "git:refs/",
  /** A stash entry, by its hash. Its state is its message. */
  stash: "git:stash/",
  /** A path in the index. Its state is its stages. */
  index: "git:index/",
  /** A file in the Git folder that belongs to an unfinished merge, rebase or the like. */
  file: "git:file/",
  /** A commit that was made here, by its hash. */
  commit: "git:commit/",
  /** Any of these in a submodule or another nested repository, as `git:in/FOLDER//refs/heads/main`. */
  nested: "git:in/",
};

/** `folder` is relative to the project, and empty for the project's own repository. */
export function nameIn(folder: string, name: string): string {
  return folder === "" ? name : `${GIT.nested}${folder}//${name.slice(GIT.any.length)}`;
}

/** The reverse of `nameIn`: the values by their plain names, for each repository's folder. */
export function byRepository<Value>(named: Iterable<readonly [string, Value]>): Map<string, [string, Value][]> {
  const groups = new Map<string, [string, Value][]>();
  for (const [name, value] of named) {
    if (!name.startsWith(GIT.any)) continue;
    const end = name.startsWith(GIT.nested) ? name.indexOf("//") : -1;
    const folder = end < 0 ? "" : name.slice(GIT.nested.length, end);
    if (!groups.has(folder)) groups.set(folder, []);
    groups.get(folder)?.push([end < 0 ? name : GIT.any + name.slice(end + 2), value]);
  }
  return groups;
}

const RECORDED = ["refs/heads", "refs/tags"];
const MAX_LIST_BYTES = 64 * 1024 * 1024;

export interface Refs {
  states: Map<string, string>;
  /** One of these changes whenever a ref does. */
  folders: string[];
}

export function readRefs(repository: Repository): Promise<Refs> | Refs {
  return statsOf(join(repository.commonFolder, "reftable")) ? askGit(repository) : readFiles(repository);
}

function readFiles({ gitFolder, commonFolder }: Repository): Refs {
  const text = (name: string): string => readConfigText(join(commonFolder, name), MAX_LIST_BYTES) ?? "";
  const states = new Map([[GIT.head, readConfigText(join(gitFolder, "HEAD"))?.trim() ?? ""]]);
  const folders = [gitFolder, commonFolder, join(commonFolder, "refs"), join(commonFolder, "logs/refs")];
  for (const [, hash = "", name] of text("packed-refs").matchAll(/^(\w+) (refs\/(?:heads|tags)\/.+)$/gm))
    states.set(GIT.any + name, hash);
  const addLoose = (name: string): void => {
    const path = join(commonFolder, name);
    if (!statsOf(path)?.isDirectory()) {
      const hash = text(name).trim();
      if (/^[0-9a-f]{40,64}$/.test(hash)) states.set(GIT.any + name, hash);
      return;
    }
    folders.push(path);
    for (const inner of namesIn(path) ?? []) if (!inner.endsWith(".lock")) addLoose(`${name}/${inner}`);
  };
  RECORDED.forEach(addLoose);
  for (const [, hash, message] of text("logs/refs/stash").matchAll(/^\w+ (\w+) [^\t\n]*\t(.*)$/gm))
    states.set(GIT.stash + hash, `stash ${message}`);
  return { states, folders };
}

async function askGit(repository: Repository): Promise<Refs> {
  const { gitFolder, commonFolder } = repository;
  const lines = async (...args: string[]): Promise<string[]> =>
    (await repository.git(args)).split("\n").filter(Boolean);
  const [branch] = await lines("symbolic-ref", "--quiet", "HEAD").catch(() => []);
  const [head = ""] = branch ? [`ref: ${branch}`] : await lines("rev-parse", "HEAD");
  const refs = await lines("for-each-ref", `--format=${GIT.any}%(refname)%09%(objectname)`, ...RECORDED);
  const stashed = await lines("stash", "list", `--format=${GIT.stash}%H%x09stash %gs`);
  const pairs = [...refs, ...stashed].map((line): [string, string] => [
    line.slice(0, line.indexOf("\t")),
    line.slice(line.indexOf("\t") + 1),
  ]);
  return {
    states: new Map([[GIT.head, head], ...pairs]),
    folders: [gitFolder, commonFolder].flatMap((folder) => [folder, join(folder, "reftable")]),
  };
}

/** The other worktrees' checked-out branches. Changes to them are not this turn's. */
export function otherWorktreesBranches({ gitFolder, commonFolder }: Repository): Set<string> {
  const linked = (namesIn(join(commonFolder, "worktrees")) ?? []).map((name) => join(commonFolder, "worktrees", name));
  const heads = [commonFolder, ...linked]
    .filter((folder) => folder !== gitFolder)
    .map((folder) => readConfigText(join(folder, "HEAD")) ?? "");
  return new Set(heads.map((head) => GIT.any + head.replace("ref:", "").trim()));
}
