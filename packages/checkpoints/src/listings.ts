import { relative } from "node:path";
import { newId, OneAtATime } from "@codex/protocol";
import { isWithin } from "@codex/sandboxing";
import type { DurableDatabase } from "@codex/state";
import type { Blobs } from "./blobs.ts";
import { ABSENT, type FileState, whyLeftOut } from "./file-state.ts";
import type { Journal } from "./journal.ts";
import { type Change, type Entry, type Listing, Scan, type ScanOptions } from "./scan.ts";

const MAX_ATTEMPTS = 5;

interface Known {
  /** Changes whenever the stored listing does. */
  generation: string | null;
  listing: Listing;
}

/** The last known state of each project. All threads and processes share it, so a file is read once. */
export class Listings {
  readonly #database: DurableDatabase;
  readonly #journal: Journal;
  readonly #blobs: Blobs;
  #cached: (Known & { root: string }) | null = null;
  readonly #queue = new OneAtATime();

  constructor(database: DurableDatabase, journal: Journal, blobs: Blobs) {
    this.#database = database;
    this.#journal = journal;
    this.#blobs = blobs;
  }

  /** Scans the project, and adds what has changed to each checkpoint that watches it. Returns those changes. */
  refresh(root: string, options: ScanOptions): Promise<Change[]> {
    return this.#queue.run(async () => {
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const known = this.#load(root);
        const scan = new Scan(root, known.listing, this.#journal.watchedSince(root), options);
        if (this.#save(root, known, await scan.run())) return scan.changes;
      }
      throw new Error("other processes kept changing it");
    });
  }

  stateOf(path: string, root: string): FileState | null {
    if (!isWithin(root, path)) return null;
    let state = ABSENT;
    let folder = "";
    for (const part of relative(root, path).split("/")) {
      const entries = this.#load(root).listing.get(folder);
      const [, , listed = ABSENT] = entries?.find(([name]) => name === part) ?? [];
      state = listed;
      if (part === ".git" || whyLeftOut(state)) return null;
      folder += `${part}/`;
    }
    return state;
  }

  #generation(root: string): string | null {
    return this.#database.all<Known>("SELECT generation FROM projects WHERE root = ?", root)[0]?.generation ?? null;
  }

  #load(root: string): Known {
    const generation = this.#generation(root);
    if (this.#cached?.root === root && this.#cached.generation === generation) return this.#cached;
    const rows = this.#database.all<{ folder: string; entries: string }>(
      "SELECT folder, entries FROM listings WHERE root = ?",
      root,
    );
    const listing = new Map(rows.map(({ folder, entries }) => [folder, JSON.parse(entries) as Entry[]]));
    this.#cached = { root, generation, listing };
    return this.#cached;
  }

  /** False if another process has saved a scan meanwhile. */
  #save(root: string, known: Known, { changes, folders }: Scan): boolean {
    if (folders.size === 0) return true;
    const generation = newId();
    this.#blobs.flush();
    const isSaved = this.#database.write((database) => {
      if (this.#generation(root) !== known.generation) return false;
      const upsert =
        "INSERT INTO projects VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET generation = excluded.generation, used_at = excluded.used_at";
      this.#database.run(upsert, root, generation, Date.now());
      const put = database.prepare("INSERT OR REPLACE INTO listings VALUES (?, ?, ?)");
      for (const [folder, entries] of folders) {
        if (entries) put.run(root, folder, JSON.stringify(entries));
        else this.#database.run("DELETE FROM listings WHERE root = ? AND folder = ?", root, folder);
      }
      for (const id of this.#journal.watchers(root)) this.#journal.add(id, changes);
      return true;
    });
    if (!isSaved) return false;
    known.generation = generation;
    for (const [folder, entries] of folders) {
      if (entries) known.listing.set(folder, entries);
      else known.listing.delete(folder);
    }
    return true;
  }
}
