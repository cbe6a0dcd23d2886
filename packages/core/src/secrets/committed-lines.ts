// The lines that a repository has committed in hidden files.
import { join } from "node:path";
import { readObjects, runGit } from "@codex/git";
import { decodeText } from "@codex/protocol";

const MAX_COMMITS = 5000;
const MAX_FILE_BYTES = 4 * 1024 * 1024;
const MAX_TOTAL_BYTES = 32 * 1024 * 1024;
const LISTING_LIMIT_MS = 20_000;
/** An output limit may cut a long line, so its two ends count as lines too. */
export const END_LENGTH = 100;

function linesOf(content: Buffer): string[] {
  return content.includes(0)
    ? []
    : decodeText(content)
        .split("\n")
        .map((line) => line.trim())
        .filter((line) => /[\p{L}\d]/u.test(line))
        .flatMap((line) =>
          line.length > END_LENGTH ? [line, line.slice(0, END_LENGTH), line.slice(-END_LENGTH)] : line,
        );
}

export class CommittedLines {
  readonly #root: string;
  readonly #lines = new Set<string>();
  readonly #read = new Set<string>();
  #bytes = 0;
  #hasListedHistory = false;
  #hasDroppedVisible = false;

  /** `root` is the top of a working tree. */
  constructor(root: string) {
    this.#root = root;
  }

  has(line: string): boolean {
    return this.#lines.has(line);
  }

  get isEmpty(): boolean {
    return this.#lines.size === 0;
  }

  /** Reads the hidden files of HEAD, and the first time those of the index and of earlier commits. */
  async update(isHidden: (path: string) => boolean): Promise<void> {
    const files = [...(await this.#filesOfHead()), ...(this.#hasListedHistory ? [] : await this.#filesOfHistory())];
    this.#hasListedHistory = true;
    const hidden = new Set(
      [...new Set(files.map(({ path }) => path))].filter((path) => isHidden(join(this.#root, path))),
    );
    const ids = new Set(files.filter(({ id, path }) => hidden.has(path) && !this.#read.has(id)).map(({ id }) => id));
    if (ids.size === 0 || this.#bytes > MAX_TOTAL_BYTES) return;
    for await (const [id, content] of readObjects(this.#root, [...ids])) {
      this.#read.add(id);
      this.#bytes += content.length;
      for (const line of linesOf(content)) this.#lines.add(line);
      this.#hasDroppedVisible = false;
      if (this.#bytes > MAX_TOTAL_BYTES) return;
    }
  }

  /** A line that a visible file has too is no secret, and masking it would garble that file. This reads all of HEAD. */
  async dropVisible(isHidden: (path: string) => boolean): Promise<void> {
    if (this.#hasDroppedVisible) return;
    const visible = (await this.#filesOfHead()).filter(({ path }) => !isHidden(join(this.#root, path)));
    const ids = visible.map(({ id }) => id);
    for await (const [, content] of readObjects(this.#root, ids)) {
      for (const line of linesOf(content)) this.#lines.delete(line);
    }
    this.#hasDroppedVisible = true;
  }

  async #filesOfHead(): Promise<{ id: string; path: string }[]> {
    const listing = await this.#list(["ls-tree", "-r", "-l", "-z", "HEAD"]);
    return [...listing.matchAll(/\d+ blob (\w+) +(\d+)\t([^\0]*)\0/g)].flatMap(([, id = "", size, path = ""]) =>
      Number(size) <= MAX_FILE_BYTES ? { id, path } : [],
    );
  }

  async #filesOfHistory(): Promise<{ id: string; path: string }[]> {
    const limits = [`--max-count=${MAX_COMMITS}`, `--filter=blob:limit=${MAX_FILE_BYTES}`, "--missing=allow-any"];
    const listing = await this.#list(["rev-list", "--objects", "--all", "--reflog", "--indexed-objects", ...limits]);
    return Array.from(listing.matchAll(/^(\w+) (.+)$/gm), ([, id = "", path = ""]) => ({ id, path }));
  }

  /** Gives nothing where there is no Git or no commit. */
  #list(args: string[]): Promise<string> {
    return runGit(args, { cwd: this.#root, signal: AbortSignal.timeout(LISTING_LIMIT_MS) }).catch(() => "");
  }
}
