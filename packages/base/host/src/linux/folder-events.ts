// Tells which entries of many folders have changed, with inotify. Unlike `fs.watch` it is read on demand, so the answer covers
// all that has happened up to that moment, and it says when events were lost.
import { closeSync } from "node:fs";
import { constants } from "node:os";
import { hasSystemCalls, trySyscall } from "./native.ts";
import { O_CLOEXEC, SOCK } from "./syscalls.ts";

/** Modify, attributes, close after writing, moved from, moved to, create and delete. */
const CHANGES = 0x3ce;
const [IN_UNMOUNT, IN_Q_OVERFLOW] = [0x2000, 0x4000];
const [IN_ONLYDIR, IN_DONT_FOLLOW, IN_EXCL_UNLINK] = [0x1000000, 0x2000000, 0x4000000];
const HEADER_BYTES = 16;

export class FolderEvents {
  readonly #file: number;
  readonly #keys = new Map<number, string>();
  readonly #buffer = Buffer.allocUnsafeSlow(64 * 1024);

  private constructor(file: number) {
    this.#file = file;
  }

  /** Null where there is no inotify, or the user's instances are used up. */
  static open(): FolderEvents | null {
    const file = hasSystemCalls() ? trySyscall("inotify_init1", O_CLOEXEC | SOCK.nonblock) : -1;
    return file < 0 ? null : new FolderEvents(file);
  }

  /** The folder's events then come under `key`. False if the user's watches are used up. */
  watch(folder: string | Buffer, key: string): boolean {
    const path = Buffer.concat([Buffer.from(folder), Buffer.alloc(1)]);
    const watch = trySyscall(
      "inotify_add_watch",
      this.#file,
      path,
      CHANGES | IN_ONLYDIR | IN_DONT_FOLLOW | IN_EXCL_UNLINK,
    );
    if (watch >= 0) this.#keys.set(watch, key);
    // A folder that is gone or unreadable is reported by the folder above.
    return watch !== -constants.errno.ENOSPC && watch !== -constants.errno.ENOMEM;
  }

  /** Calls back for each event since the last call. False if some were lost. `name` is valid only during the callback. */
  read(onEvent: (key: string, name: Buffer) => void): boolean {
    const buffer = this.#buffer;
    let isComplete = true;
    for (let length; (length = trySyscall("read", this.#file, buffer, buffer.length)) > 0;) {
      for (let at = 0; at < length; at += HEADER_BYTES + buffer.readUInt32LE(at + 12)) {
        if (buffer.readUInt32LE(at + 4) & (IN_UNMOUNT | IN_Q_OVERFLOW)) isComplete = false;
        const key = this.#keys.get(buffer.readInt32LE(at));
        const start = at + HEADER_BYTES;
        if (key !== undefined && buffer.readUInt32LE(at + 12) > 0)
          onEvent(key, buffer.subarray(start, buffer.indexOf(0, start)));
      }
    }
    return isComplete;
  }

  close(): void {
    closeSync(this.#file);
  }
}
