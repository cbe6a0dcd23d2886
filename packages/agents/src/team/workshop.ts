// A team's own Git repository. The user's repository lends it objects and is never written, so there is nothing to clean
// up there, and a folder with no repository works too.
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import type { Project } from "@codex/config";
import { runGit } from "@codex/git";
import { errorCode, newId, OneAtATime, UserError } from "@codex/protocol";
import { isWithin } from "@codex/sandboxing";
import { keepingModes, refuseToReplace } from "./users-files.ts";

/** Ignored, yet needed to run a project's tests. A worker sees the user's own, and cannot write them. */
const SHARED_FOLDERS = ["node_modules", ".venv"];
const AS_THEY_ARE = "* -text -ident -filter -working-tree-encoding\n";
const IDENTITY = {
  GIT_AUTHOR_NAME: "codex",
  GIT_AUTHOR_EMAIL: "codex@localhost",
  GIT_COMMITTER_NAME: "codex",
  GIT_COMMITTER_EMAIL: "codex@localhost",
};

export interface Worktree {
  path: string;
  gitDir: string;
  /** The user's files as this worktree last took them in. */
  base: string;
  /** Files that were handed back with conflict markers. */
  conflicts: string[];
}

/** Those of a process that was killed. */
function removeAbandoned(parent: string): void {
  for (const name of existsSync(parent) ? readdirSync(parent) : []) {
    const pid = Number.parseInt(name, 10);
    try {
      if (pid > 0) process.kill(pid, 0);
    } catch (error) {
      if (errorCode(error) === "ESRCH") rmSync(join(parent, name), { recursive: true, force: true });
    }
  }
}

const namesIn = (output: string): string[] => output.split("\0").filter(Boolean);

export class Workshop {
  readonly #folder: string;
  readonly #gitDir: string;
  readonly #root: string;
  readonly #hidden: string[];
  #head: string | null = null;
  #count = 0;
  /** The index of the user's files serves one task at a time. */
  readonly #queue = new OneAtATime();

  /** `hidden` are real paths that must not be copied. */
  constructor(codexHome: string, root: string, hidden: string[]) {
    removeAbandoned(join(codexHome, "teams"));
    this.#folder = join(codexHome, "teams", `${process.pid}-${newId()}`);
    this.#gitDir = join(this.#folder, "repository");
    this.#root = root;
    this.#hidden = [...hidden, codexHome].filter((path) => isWithin(root, path)).map((path) => relative(root, path));
  }

  async open({ isRepository }: Project): Promise<void> {
    mkdirSync(join(this.#gitDir, "info"), { recursive: true, mode: 0o700 });
    // By this, a script in a worktree is held for as long as the user's own copy is.
    symlinkSync(this.#root, join(this.#folder, "origin"));
    await runGit(["init", "--quiet", "--bare", "--template="], { cwd: this.#gitDir });
    writeFileSync(join(this.#gitDir, "info/attributes"), AS_THEY_ARE);
    if (isRepository) await this.#borrowHistory();
    // As ignore rules, hidden files are never even read.
    const literal = this.#hidden.map((name) => `/${name.replaceAll(/[\\*?[ ]/g, "\\$&")}`);
    appendFileSync(join(this.#gitDir, "info/exclude"), ["", ...SHARED_FOLDERS, ...literal, ""].join("\n"));
    const pathspecs = this.#hidden.map((name) => `:(literal)${name}`);
    if (pathspecs.length > 0)
      await this.#atRoot(["rm", "-r", "--quiet", "--force", "--cached", "--ignore-unmatch", "--", ...pathspecs]);
  }

  /** A worktree with the user's files as they are now, uncommitted changes included. */
  addWorktree(): Promise<Worktree> {
    return this.#queue.run(async () => {
      const name = `task-${++this.#count}`;
      const base = await this.#commit(await this.#usersTree(), this.#head);
      const worktree = {
        path: join(this.#folder, name),
        gitDir: join(this.#gitDir, "worktrees", name),
        base,
        conflicts: [],
      };
      await runGit(["worktree", "add", "--quiet", "--detach", worktree.path, base], {
        cwd: this.#gitDir,
        env: { GIT_DIR: this.#gitDir },
      });
      for (const shared of SHARED_FOLDERS) {
        if (existsSync(join(this.#root, shared)) && !existsSync(join(worktree.path, shared)))
          symlinkSync(join(this.#root, shared), join(worktree.path, shared));
      }
      return worktree;
    });
  }

  async diff(worktree: Worktree): Promise<string> {
    return this.#in(worktree, ["diff", worktree.base, await this.#workersTree(worktree)]);
  }

  /**
   * Brings a worktree's changes into the user's files, all or none. Where they conflict, it returns the files, which
   * are then in the worktree with markers. `beforeWrite` gets the paths, and may throw.
   */
  merge(worktree: Worktree, beforeWrite: (paths: string[]) => Promise<void>): Promise<string[]> {
    return this.#queue.run(async () => {
      const git = (args: string[], okCodes?: number[]): Promise<string> => this.#in(worktree, args, okCodes);
      const hasMarkers = (name: string): boolean =>
        existsSync(join(worktree.path, name)) && /^<{7} /m.test(readFileSync(join(worktree.path, name), "latin1"));
      await this.#refuseWorkInSubmodules(worktree);
      const unresolved = worktree.conflicts.filter(hasMarkers);
      if (unresolved.length > 0) return unresolved;

      await git(["reset", "--quiet", await this.#commit(await this.#workersTree(worktree), worktree.base)]);
      const users = await this.#commit(await this.#usersTree(), worktree.base);
      await git(["merge", "--quiet", "--no-commit", "--no-ff", "--no-verify-signatures", users], [0, 1]);
      worktree.conflicts = namesIn(await git(["diff", "-z", "--name-only", "--diff-filter=U"]));
      // Of a binary file Git keeps the worker's side, which would pass for a resolution in the next round.
      for (const name of worktree.conflicts.filter((each) => !hasMarkers(each)))
        await git(["checkout", "--quiet", "--theirs", "--", `:(literal)${name}`], [0, 1]);
      const merged = await this.#workersTree(worktree);
      await git(["reset", "--quiet", users]);
      worktree.base = users;
      if (worktree.conflicts.length > 0) return worktree.conflicts;

      const changed = async (...filter: string[]): Promise<string[]> => {
        const names = namesIn(await git(["diff", "-z", "--name-only", "--no-renames", ...filter, users, merged]));
        return names.map((name) => join(this.#root, name));
      };
      const paths = await changed();
      refuseToReplace(this.#root, await changed("--diff-filter=A"), await changed("--diff-filter=D"));
      await beforeWrite(paths);
      // Git refuses this if one of the files has changed since it was read.
      await keepingModes(paths, () => this.#atRoot(["read-tree", "-m", "-u", users, merged]));
      return [];
    });
  }

  /** Saves a worktree's changes as a patch that outlasts the team, and returns its path. Null if there are none. */
  async savePatch(worktree: Worktree): Promise<string | null> {
    const trees = [worktree.base, await this.#workersTree(worktree)];
    if ((await this.#in(worktree, ["diff", "--name-only", ...trees])) === "") return null;
    const folder = join(dirname(this.#folder), "unmerged");
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const file = join(folder, `${newId()}.patch`);
    // Unlike `diff`, this is not shaped by the user's Git config.
    await this.#in(worktree, ["diff-tree", "--patch", "--binary", `--output=${file}`, ...trees]);
    return file;
  }

  removeWorktree({ path }: Worktree): void {
    rmSync(path, { recursive: true, force: true });
  }

  close(): Promise<void> {
    return this.#queue.run(() => rmSync(this.#folder, { recursive: true, force: true }));
  }

  async #borrowHistory(): Promise<void> {
    const ask = async (...args: string[]): Promise<string> =>
      (await runGit(["rev-parse", ...args], { cwd: this.#root, okCodes: [0, 1] })).trim();
    const common = resolve(this.#root, await ask("--git-common-dir"));
    writeFileSync(join(this.#gitDir, "objects/info/alternates"), `${join(common, "objects")}\n`);
    for (const name of ["shallow", "info/exclude"])
      if (existsSync(join(common, name))) cpSync(join(common, name), join(this.#gitDir, name));
    this.#head = (await ask("--verify", "--quiet", "HEAD")) || null;
    // So that files which are committed, though ignored, stay in.
    if (this.#head) await this.#atRoot(["read-tree", this.#head]);
  }

  /** It lacks what Git cannot add: a file that cannot be read, or an inner repository with no commit. */
  async #usersTree(): Promise<string> {
    await this.#atRoot(["add", "--all", "--ignore-errors"], [0, 1]);
    return (await this.#atRoot(["write-tree"])).trim();
  }

  /** Of a repository that the worker made, Git would take a commit's id and no file. So it becomes a plain folder. */
  async #workersTree(worktree: Worktree): Promise<string> {
    const untracked = namesIn(await this.#in(worktree, ["ls-files", "-z", "--others", "--exclude-standard"]));
    const inner = untracked
      .filter((name) => name.endsWith("/"))
      .map((name) => join(worktree.path, name, ".git"))
      .filter((path) => existsSync(path));
    for (const path of inner) rmSync(path, { recursive: true });
    if (inner.length > 0) return this.#workersTree(worktree);
    await this.#in(worktree, ["add", "--all"]);
    return (await this.#in(worktree, ["write-tree"])).trim();
  }

  /** A worktree has an empty folder for each, and Git does not see what is put there. */
  async #refuseWorkInSubmodules(worktree: Worktree): Promise<void> {
    const written = namesIn(await this.#in(worktree, ["ls-files", "-z", "--stage"]))
      .filter((entry) => entry.startsWith("160000 "))
      .map((entry) => entry.slice(entry.indexOf("\t") + 1))
      .find((name) => existsSync(`${worktree.path}/${name}/.`) && readdirSync(join(worktree.path, name)).length > 0);
    if (written !== undefined)
      throw new UserError(`The work was not merged, since ${written} is a repository of its own. Start a team in it.`);
  }

  async #commit(tree: string, parent: string | null): Promise<string> {
    const parents = parent ? ["-p", parent] : [];
    const id = await this.#atRoot(["commit-tree", "--no-gpg-sign", "-m", "Uncommitted changes", ...parents, tree]);
    return id.trim();
  }

  #atRoot(args: string[], okCodes?: number[]): Promise<string> {
    return this.#in({ path: this.#root, gitDir: this.#gitDir }, args, okCodes);
  }

  #in({ path, gitDir }: Pick<Worktree, "path" | "gitDir">, args: string[], okCodes?: number[]): Promise<string> {
    return runGit(args, { cwd: path, okCodes, env: { ...IDENTITY, GIT_DIR: gitDir, GIT_WORK_TREE: path } });
  }
}
