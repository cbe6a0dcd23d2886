// Tells which paths may have changed, so that a scan need not look at the rest.
import type { Stats } from "node:fs";
import { sep } from "node:path";
import { FolderEvents } from "@codex/host";
import { isOnLocalDisk, nameFromBytes, onDisk } from "../disk.ts";

export class Watch {
  #events: FolderEvents | null = null;
  #hasFailed = false;
  readonly #devices = new Set<number>();

  get isOn(): boolean {
    return this.#events !== null;
  }

  /** The next scan then has to visit every folder. It stays off where some changes would go unseen. */
  start(root: string): void {
    if (this.#hasFailed || this.#events) return;
    this.#events = isOnLocalDisk(root) ? FolderEvents.open() : null;
    this.#hasFailed = this.#events === null;
  }

  add(folder: string): void {
    if (this.#events?.watch(onDisk(folder), folder) === false) this.stop();
  }

  noteDevice(folder: string, { dev }: Stats): void {
    if (!this.#events || this.#devices.has(dev)) return;
    this.#devices.add(dev);
    if (!isOnLocalDisk(folder)) this.stop();
  }

  /** The names in each folder since the last call, with those of `also`. Null if anything may have changed. */
  take(also: Iterable<string>): Map<string, Set<string>> | null {
    const names = new Map<string, Set<string>>();
    const add = (folder: string, name: string): void =>
      void names.set(folder, (names.get(folder) ?? new Set<string>()).add(name));
    if (!this.#events?.read((folder, name) => add(folder, nameFromBytes(name)))) return null;
    for (const path of also) add(path.slice(0, path.lastIndexOf(sep) + 1), path.slice(path.lastIndexOf(sep) + 1));
    return names;
  }

  /** Stops for good, and frees the watches for the user's other programs. */
  stop(): void {
    this.#events?.close();
    this.#events = null;
    this.#hasFailed = true;
  }
}
