// A working tree's Git folders and index, read without running Git.
import { readFileSync, type Stats } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { runGit } from "@codex/git";
import { statsOf } from "@codex/host";
import { linkedGitFolders, readConfigText } from "@codex/sandboxing";
import { GitIndex } from "./git-index.ts";

const [SHA1_BYTES, SHA256_BYTES] = [20, 32];
/** An index's entry takes about 100 bytes, so this is about 2,000 files. */
const SMALL_INDEX_BYTES = 200_000;
const CONVERTING_ATTRIBUTE = /\b(filter|ident|working-tree-encoding)\b/;
const LINE_ENDING_ATTRIBUTE = /\s(text|eol|crlf)\b/;
/** An included file may have any setting. */
const LINE_ENDING_SETTING = /autocrlf(?!\s*=\s*false)|attributesfile|\[include/i;

/** The files whose content Git holds, as long as they agree with the index. */
export interface Tracked {
  /** Ends in `/`. */
  workTree: string;
  index: GitIndex;
  /** Git holds something else for these, such as an LFS pointer. */
  converted: Set<string>;
  /** Git may hold a text with other line endings than its file has. */
  convertsLineEndings: boolean;
}

export function stampOf(stats: Stats | undefined): string {
  return stats ? `${stats.ctimeMs}:${stats.mtimeMs}:${stats.ino}:${stats.size}` : "";
}

export class Repository {
  readonly workTree: string;
  readonly gitFolder: string;
  /** What a repository's worktrees share. */
  readonly commonFolder: string;
  #index: { stamp: string; index: GitIndex | null } | undefined;
  #tracked: { index: GitIndex; tracked: Tracked | null } | undefined;

  private constructor(workTree: string, gitFolder: string, commonFolder: string) {
    this.workTree = workTree;
    this.gitFolder = gitFolder;
    this.commonFolder = commonFolder;
  }

  /** Null if `workTree` is not the top of one. */
  static at(workTree: string): Repository | null {
    const dotGit = join(workTree, ".git");
    const [own, common = own] = statsOf(join(dotGit, "HEAD")) ? [dotGit] : linkedGitFolders(dotGit);
    return own && common ? new Repository(workTree, own, common) : null;
  }

  /** A nested repository can be removed along with its files, so it is relied on only where copying them would cost much. */
  static nestedAt(workTree: string): Repository | null {
    const repository = Repository.at(workTree);
    return repository && repository.indexBytes > SMALL_INDEX_BYTES ? repository : null;
  }

  get indexBytes(): number {
    return statsOf(join(this.gitFolder, "index"))?.size ?? 0;
  }

  /** Whether HEAD's log is a file, which tells the commits that were made here. */
  get hasLog(): boolean {
    return statsOf(join(this.gitFolder, "logs/HEAD")) !== undefined;
  }

  /** The same object until the file changes. Null if it cannot be read. */
  index(): GitIndex | null {
    const path = join(this.gitFolder, "index");
    const stats = statsOf(path);
    if (this.#index?.stamp !== stampOf(stats))
      this.#index = { stamp: stampOf(stats), index: this.#readIndex(path, stats) };
    return this.#index.index;
  }

  /** Null if Git cannot be relied on for any file. */
  async tracked(): Promise<Tracked | null> {
    const index = this.index();
    if (!index) return null;
    if (this.#tracked?.index !== index) {
      const conversions = index.count > 0 && this.#hashBytes() !== SHA1_BYTES ? null : await this.#conversions(index);
      this.#tracked = { index, tracked: conversions && { workTree: join(this.workTree, "/"), index, ...conversions } };
    }
    return this.#tracked.tracked;
  }

  git(args: string[], input?: string | Buffer): Promise<string> {
    return runGit(args, { cwd: this.workTree, input });
  }

  #hashBytes(): number {
    return /objectformat\s*=\s*sha256/i.test(readConfigText(join(this.commonFolder, "config")) ?? "")
      ? SHA256_BYTES
      : SHA1_BYTES;
  }

  #readIndex(path: string, stats: Stats | undefined): GitIndex | null {
    try {
      return stats?.isFile()
        ? new GitIndex(readFileSync(path), this.#hashBytes(), stats.mtimeMs)
        : new GitIndex(Buffer.alloc(0), SHA1_BYTES, 0);
    } catch {
      return null;
    }
  }

  /** Git is asked only if some file of attributes may name such a conversion. */
  async #conversions(index: GitIndex): Promise<Pick<Tracked, "converted" | "convertsLineEndings"> | null> {
    if (index.count === 0) return { converted: new Set(), convertsLineEndings: false };
    const usersGit = join(process.env.XDG_CONFIG_HOME ?? join(homedir(), ".config"), "git");
    const inTree = [...index.folders].flatMap(([folder, names]) =>
      folder === "" || names.has(".gitattributes") ? [folder] : [],
    );
    const attributes = [
      ...inTree.map((folder) => join(this.workTree, folder, ".gitattributes")),
      join(this.commonFolder, "info/attributes"),
      join(usersGit, "attributes"),
    ];
    const configs = [join(this.commonFolder, "config"), join(homedir(), ".gitconfig"), join(usersGit, "config")];
    const hasAny = (files: string[], pattern: RegExp): boolean =>
      files.some((file) => pattern.test(readConfigText(file) ?? ""));
    const convertsLineEndings =
      process.platform === "win32" ||
      hasAny(attributes, LINE_ENDING_ATTRIBUTE) ||
      hasAny([...configs, "/etc/gitconfig"], LINE_ENDING_SETTING);
    if (!hasAny(attributes, CONVERTING_ATTRIBUTE) && !hasAny(configs, /attributesfile/i))
      return { converted: new Set(), convertsLineEndings };
    return this.git(["ls-files", "-z", "--", ":(exclude,attr:!filter !ident !working-tree-encoding)"]).then(
      (listing) => ({ converted: new Set(listing.split("\0").filter(Boolean)), convertsLineEndings }),
      () => null,
    );
  }
}
