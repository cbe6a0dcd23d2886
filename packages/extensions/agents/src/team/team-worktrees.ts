// A team's own Git repository. The user's repository lends it objects and is never written, so there is nothing to clean
// up there, and a folder with no repository works too.
import {
  appendFileSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { type Project, readOptionalText } from "@codex/config";
import { runGit } from "@codex/git";
import { type FileLock, isWithin, realPath, replaceFile, tryLock, withSlashes } from "@codex/host";
import { errorMessage, lazy, newId, OneAtATime, parseJson, UserError } from "@codex/protocol";
import * as z from "zod";
import { UnmergedWork } from "./unmerged-work.ts";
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

/** Held for as long as a process works in the team's folder. */
export const LOCK_FILE = "lock";

/** Stored beside each worktree, so that its changes can be told after a kill. */
const TaskRecord = lazy(() => z.object({ title: z.string(), base: z.string() }));

export interface Worktree {
  /** Of its task. */
  title: string;
  path: string;
  gitDir: string;
  /** The user's files as this worktree last took them in. */
  base: string;
  /** Files that were handed back with conflict markers. */
  conflicts: string[];
  /** What the worker's edit tools wrote. Unlike a build's output, such a file is merged even if Git ignores it. */
  edited: ReadonlySet<string>;
}

type Warn = (message: string) => void;

const namesIn = (output: string): string[] => output.split("\0").filter(Boolean);

function placeOf({ path, gitDir }: Pick<Worktree, "path" | "gitDir">): { cwd: string; env: Record<string, string> } {
  return { cwd: path, env: { ...IDENTITY, GIT_DIR: gitDir, GIT_WORK_TREE: path } };
}

export class TeamWorktrees {
  /** The user's project. */
  readonly root: string;
  readonly #folder: string;
  readonly #gitDir: string;
  readonly #warn: Warn;
  #lock: FileLock | null = null;
  #head: string | null = null;
  #count = 0;
  /** Worktrees whose changes could be saved nowhere else. */
  readonly #unsaved = new Set<Worktree>();
  /** The index of the user's files serves one task at a time. */
  readonly #queue = new OneAtATime();

  static create(teamsFolder: string, root: string, warn: Warn): TeamWorktrees {
    return new TeamWorktrees(join(teamsFolder, `${process.pid}-${newId()}`), root, warn);
  }

  /** Null while a team is at work in `folder`. */
  static takeOver(folder: string, root: string, warn: Warn): TeamWorktrees | null {
    const teamWorktrees = new TeamWorktrees(folder, root, warn);
    teamWorktrees.#lock = tryLock(join(folder, LOCK_FILE));
    return teamWorktrees.#lock && teamWorktrees;
  }

  private constructor(folder: string, root: string, warn: Warn) {
    this.#warn = warn;
    this.#folder = folder;
    this.#gitDir = join(folder, "repository");
    this.root = root;
  }

  /** `hiddenPaths` are real paths that must not be copied. */
  async open({ isRepository }: Project, hiddenPaths: string[]): Promise<void> {
    const hidden = hiddenPaths
      .filter((path) => isWithin(this.root, path))
      .map((path) => withSlashes(relative(this.root, path)));
    mkdirSync(join(this.#gitDir, "info"), { recursive: true, mode: 0o700 });
    this.#lock = tryLock(join(this.#folder, LOCK_FILE));
    // Through this link, a worktree's script needs the user's agreement whenever the original does.
    // On Windows only a junction needs no special right.
    symlinkSync(this.root, join(this.#folder, "origin"), "junction");
    await runGit(["init", "--quiet", "--bare", "--template="], { cwd: this.#gitDir });
    writeFileSync(join(this.#gitDir, "info/attributes"), AS_THEY_ARE);
    if (isRepository) await this.#borrowHistory();
    // As ignore rules, hidden files are never even read.
    const literal = hidden.map((name) => `/${name.replaceAll(/[\\*?[ ]/g, "\\$&")}`);
    appendFileSync(join(this.#gitDir, "info/exclude"), ["", ...SHARED_FOLDERS, ...literal, ""].join("\n"));
    const pathspecs = hidden.map((name) => `:(literal)${name}`);
    if (pathspecs.length > 0)
      await this.#atRoot(["rm", "-r", "--quiet", "--force", "--cached", "--ignore-unmatch", "--", ...pathspecs]);
  }

  /** A worktree with the user's files as they are now, uncommitted changes included. */
  addWorktree(title: string): Promise<Worktree> {
    return this.#queue.run(async () => {
      const name = `task-${++this.#count}`;
      const base = await this.#commit(await this.#usersTree(), this.#head);
      const worktree = this.#worktree(name, { title, base });
      await runGit(["worktree", "add", "--quiet", "--detach", worktree.path, base], {
        cwd: this.#gitDir,
        env: { GIT_DIR: this.#gitDir },
      });
      this.#record(worktree);
      for (const shared of SHARED_FOLDERS) {
        if (existsSync(join(this.root, shared)) && !existsSync(join(worktree.path, shared)))
          symlinkSync(join(this.root, shared), join(worktree.path, shared), "junction");
      }
      return worktree;
    });
  }

  async diff(worktree: Worktree): Promise<string> {
    return this.#in(worktree, ["diff", worktree.base, await this.#workersTree(worktree)]);
  }

  /**
   * Brings a worktree's changes into the user's files, all or none. Where they conflict, it returns the files, which
   * are then in the worktree with markers. `writing` gets the paths and the work that writes them, and may throw.
   */
  merge(
    worktree: Worktree,
    writing: (paths: string[], write: () => Promise<unknown>) => Promise<unknown>,
  ): Promise<string[]> {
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
      // For a binary file Git keeps the worker's side, which the next round would mistake for a resolution.
      for (const name of worktree.conflicts.filter((each) => !hasMarkers(each)))
        await git(["checkout", "--quiet", "--theirs", "--", `:(literal)${name}`], [0, 1]);
      const merged = await this.#workersTree(worktree);
      await git(["reset", "--quiet", users]);
      worktree.base = users;
      this.#record(worktree);
      if (worktree.conflicts.length > 0) return worktree.conflicts;

      const changed = async (...filter: string[]): Promise<string[]> => {
        const names = namesIn(await git(["diff", "-z", "--name-only", "--no-renames", ...filter, users, merged]));
        return names.map((name) => join(this.root, name));
      };
      const paths = await changed();
      refuseToReplace(this.root, await changed("--diff-filter=A"), await changed("--diff-filter=D"));
      // Git refuses this if one of the files has changed since it was read.
      await writing(paths, () => keepingModes(paths, () => this.#atRoot(["read-tree", "-m", "-u", users, merged])));
      return [];
    });
  }

  /** The worktrees of a team that was killed, without any that Git had not finished filling. */
  leftWorktrees(): Worktree[] {
    const names = readdirSync(this.#folder).filter((name) => /^task-\d+$/.test(name));
    return names.flatMap((name) => {
      const record = TaskRecord().safeParse(parseJson(readOptionalText(join(this.#folder, `${name}.json`)) ?? "")).data;
      const worktree = this.#worktree(name, record ?? { title: name, base: "HEAD" });
      rmSync(join(worktree.gitDir, "index.lock"), { force: true });
      return record || existsSync(join(worktree.gitDir, "index")) ? worktree : [];
    });
  }

  /** Makes a worktree's changes outlast the team, and says where they are. Null if there are none. It never throws. */
  async saveUnmerged(worktree: Worktree): Promise<string | null> {
    const unmerged = new UnmergedWork(dirname(this.#folder));
    try {
      const patch = await this.#patch(worktree);
      return patch.length > 0 ? unmerged.keepPatch(patch) : null;
    } catch (error) {
      const cause = `No patch could be made (${errorMessage(error)}).`;
      try {
        return `${cause} ${unmerged.keepFiles(worktree.path)}`;
      } catch {
        this.#unsaved.add(worktree);
        return `${cause} The next turn tries again. Its files are in ${worktree.path}`;
      }
    }
  }

  removeWorktree(worktree: Worktree): void {
    if (this.#unsaved.has(worktree) || !existsSync(worktree.path)) return;
    // Rename first. After a kill, a half-removed worktree would look like work that deletes files.
    renameSync(worktree.path, `${worktree.path}.removed`);
    rmSync(`${worktree.path}.removed`, { recursive: true, force: true });
  }

  close(): Promise<void> {
    return this.#queue.run(() => {
      try {
        if (this.#unsaved.size === 0) rmSync(this.#folder, { recursive: true, force: true });
      } finally {
        this.#lock?.release();
      }
    });
  }

  #worktree(name: string, { title, base }: Pick<Worktree, "title" | "base">): Worktree {
    return {
      title,
      base,
      path: join(this.#folder, name),
      gitDir: join(this.#gitDir, "worktrees", name),
      conflicts: [],
      edited: new Set(),
    };
  }

  #record({ path, title, base }: Worktree): void {
    replaceFile(`${path}.json`, JSON.stringify({ title, base }));
  }

  /** Unlike `diff`, this is not shaped by the user's Git config. We save it, since Git's `--output` overlooks a full disk. */
  async #patch(worktree: Worktree): Promise<Buffer> {
    const args = ["diff-tree", "--patch", "--binary", worktree.base, await this.#workersTree(worktree)];
    return Buffer.from(await runGit(args, { ...placeOf(worktree), encoding: "latin1" }), "latin1");
  }

  async #borrowHistory(): Promise<void> {
    const ask = async (...args: string[]): Promise<string> =>
      (await runGit(["rev-parse", ...args], { cwd: this.root, okCodes: [0, 1] })).trim();
    const common = resolve(this.root, await ask("--git-common-dir"));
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
    const inner = untracked.filter((name) => name.endsWith("/") && existsSync(join(worktree.path, name, ".git")));
    for (const name of inner) this.#setHistoryAside(worktree, name);
    if (inner.length > 0) return this.#workersTree(worktree);
    await this.#in(worktree, ["add", "--all"]);
    await this.#addIgnoredEdits(worktree);
    return (await this.#in(worktree, ["write-tree"])).trim();
  }

  /** Left in the user's files, the repository would be closed to the tasks that build on this one. */
  #setHistoryAside({ path, title }: Worktree, name: string): void {
    const gitDir = join(path, name, ".git");
    if (!lstatSync(gitDir).isDirectory()) return rmSync(gitDir);
    const outcome = new UnmergedWork(dirname(this.#folder)).keepRepository(gitDir);
    this.#warn(`The work on "${title}" made a repository in ${name}, which becomes a plain folder. ${outcome}`);
  }

  async #addIgnoredEdits(worktree: Worktree): Promise<void> {
    const root = realPath(worktree.path);
    const literal = (name: string): string => `:(literal)${name}`;
    const edited = [...worktree.edited].map(realPath).filter((path) => isWithin(root, path));
    if (edited.length === 0) return;
    const pathspecs = edited.map((path) => literal(withSlashes(relative(root, path))));
    const ignored = namesIn(await this.#in(worktree, ["ls-files", "-z", "--others", "--", ...pathspecs]));
    if (ignored.length > 0) await this.#in(worktree, ["add", "--force", "--", ...ignored.map(literal)]);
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
    return this.#in({ path: this.root, gitDir: this.#gitDir }, args, okCodes);
  }

  #in(worktree: Pick<Worktree, "path" | "gitDir">, args: string[], okCodes?: number[]): Promise<string> {
    return runGit(args, { ...placeOf(worktree), okCodes });
  }
}
