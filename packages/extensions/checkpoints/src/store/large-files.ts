// Large contents, each a file in the store's folder. A file that was removed from a project gets there by a link, with no copy.
import { constants, linkSync, mkdirSync, renameSync, rmSync, type Stats, statfsSync, writeFileSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { statsOf } from "@codex/host";
import { newId } from "@codex/protocol";
import { namesIn, onDisk } from "../disk.ts";
import { type ContentId, sizeOf } from "../file-state.ts";
import { isAlive, OWNER } from "./owner.ts";

const HOUR_MS = 3_600_000;

export class LargeFiles {
  /** A larger file is kept only by a link. */
  maxCopyBytes = Infinity;
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  pathOf(id: ContentId): string {
    return join(this.#folder, id);
  }

  has(id: ContentId): boolean {
    return statsOf(this.pathOf(id)) !== undefined;
  }

  /** Copies may take half of what is free. */
  roomOnDisk(): number {
    const { bavail, bsize } = statfsSync(dirname(this.#folder));
    return (bavail * bsize) / 2;
  }

  canCopy(bytes: number): boolean {
    return bytes <= this.maxCopyBytes && bytes <= this.roomOnDisk();
  }

  /** How much more may be copied just in case. Pruning spares the last hour's contents, so those alone must fit the store. */
  roomForSpares(): number {
    const recent = [...this.list()].filter(([, storedAt]) => Date.now() - storedAt < HOUR_MS);
    return recent.reduce((room, [id]) => room - sizeOf(id), this.maxCopyBytes);
  }

  canLink({ dev, nlink }: Stats): boolean {
    return nlink === 1 && dev === statsOf(dirname(this.#folder))?.dev;
  }

  write(id: ContentId, bytes: Buffer): void {
    const draft = this.#draft(id, "copy");
    writeFileSync(draft, bytes);
    renameSync(draft, this.pathOf(id));
  }

  /**
   * Uses a reflink where the file system has them, and nothing else unless `hasRoom`. False if it could not be copied, or
   * `isIntact` says that it changed meanwhile.
   */
  async copy(id: ContentId, source: string, isIntact: () => boolean, hasRoom = true): Promise<boolean> {
    if (this.has(id)) return true;
    const { COPYFILE_FICLONE, COPYFILE_FICLONE_FORCE } = constants;
    let draft: string | undefined;
    try {
      draft = this.#draft(id, "copy");
      await copyFile(
        onDisk(source),
        draft,
        hasRoom && this.canCopy(sizeOf(id)) ? COPYFILE_FICLONE : COPYFILE_FICLONE_FORCE,
      );
      if (isIntact()) renameSync(draft, this.pathOf(id));
    } catch {
      // The caller tells the user what is lost.
    }
    if (draft) rmSync(draft, { force: true });
    return this.has(id);
  }

  /** Gives a second name for the file at `path`, which the caller has to remove or `adopt`. Null if it cannot be linked. */
  link(id: ContentId, path: string): string | null {
    try {
      const link = this.#draft(id, "link");
      linkSync(onDisk(path), link);
      return link;
    } catch {
      return null;
    }
  }

  adopt(id: ContentId, link: string): void {
    renameSync(link, this.pathOf(id));
  }

  /** When each content was stored. It first clears away the drafts of dead processes, but keeps a link that is a file's last name. */
  list(): Map<ContentId, number> {
    for (const name of namesIn(this.#folder) ?? []) {
      const [id = "", kind, owner] = name.split(" ");
      if (!owner || isAlive(owner)) continue;
      const path = join(this.#folder, name);
      if (kind === "link" && statsOf(path)?.nlink === 1) this.adopt(id, path);
      else rmSync(path, { force: true });
    }
    const ids = (namesIn(this.#folder) ?? []).filter((name) => !name.includes(" "));
    return new Map(ids.map((id) => [id, statsOf(this.pathOf(id))?.ctimeMs ?? 0]));
  }

  remove(id: ContentId): void {
    rmSync(this.pathOf(id), { force: true });
  }

  #draft(id: ContentId, kind: "copy" | "link"): string {
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    return join(this.#folder, `${id} ${kind} ${OWNER} ${newId()}`);
  }
}
