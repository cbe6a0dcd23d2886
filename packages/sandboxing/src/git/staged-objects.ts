// Lets commands add Git objects but not remove any. They see a staging folder in place of `.git/objects`, with the real
// one read-only inside it, named as an alternate. The agent copies what they add to the real one.
import {
  closeSync,
  constants,
  copyFileSync,
  fstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { namesIn, readRegularFile, statsOf } from "@codex/host";
import { tryOr } from "@codex/protocol";
import type { Bind } from "../backend.ts";
import { FolderChanges } from "../folder-changes.ts";
import { isObjectFolder, objectFiles } from "./object-names.ts";

const EXISTING = "existing";

export class StagedObjects {
  /** Holds the staging folder, and beside it a file that names the real one. Commands cannot reach that file. */
  readonly folder: string;
  readonly #staging: string;
  readonly #target: string;
  readonly #changes = new FolderChanges();

  private constructor(folder: string, target: string) {
    this.folder = folder;
    this.#staging = join(folder, "objects");
    this.#target = target;
  }

  static create(folder: string, target: string): StagedObjects {
    const staged = new StagedObjects(folder, target);
    for (const name of ["info", "pack", EXISTING]) mkdirSync(join(staged.#staging, name), { recursive: true });
    writeFileSync(join(staged.#staging, "info/alternates"), `${EXISTING}\n`);
    writeFileSync(join(folder, "target"), target);
    return staged;
  }

  /** Publishes the objects of a sandbox that was killed, and removes its staging folder. */
  static recover(folder: string): void {
    const record = join(folder, "target");
    if (statsOf(record)) {
      new StagedObjects(folder, readRegularFile(record).toString()).publish();
      rmSync(record);
    }
    // Nothing waits for this removal. If the program exits first, the slot's next user removes the rest.
    rm(folder, { recursive: true, force: true }).catch(() => {});
  }

  get binds(): Bind[] {
    return [
      { path: this.#target, source: this.#staging, isWritable: true },
      { path: join(this.#target, "info"), source: join(this.#staging, "info"), isWritable: false },
      { path: join(this.#target, EXISTING), source: this.#target, isWritable: false },
    ];
  }

  /** An object that is there already is never replaced. Throws if the real folder cannot be written. */
  publish(): void {
    if (!statsOf(this.#target)?.isDirectory()) return;
    for (const name of namesIn(this.#staging).filter(isObjectFolder)) {
      const [from, to] = [join(this.#staging, name), join(this.#target, name)];
      if (!this.#changes.take(from)) continue;
      try {
        for (const file of objectFiles(name, namesIn(from))) {
          if (!statsOf(join(to, file))) copyObject(join(from, file), to, file);
        }
      } catch (error) {
        this.#changes.forget(from);
        throw error;
      }
    }
  }
}

/** A copy, since a command could still write to a hard link. */
function copyObject(source: string, folder: string, name: string): void {
  const file = tryOr(() => openSync(source, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK), null);
  // Git has packed it meanwhile, or it is a link.
  if (file === null) return;
  try {
    const opened = `/proc/self/fd/${file}`;
    if (!fstatSync(file).isFile() || readlinkSync(opened) !== source) return;
    const draft = join(folder, `tmp_obj_${process.pid}`);
    mkdirSync(folder, { recursive: true });
    rmSync(draft, { force: true });
    copyFileSync(opened, draft, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
    renameSync(draft, join(folder, name));
  } finally {
    closeSync(file);
  }
}
