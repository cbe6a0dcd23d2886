import { rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { type Database, openDatabase } from "@codex/host";
import { errorCode, UserError } from "@codex/protocol";

function isCorruption(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error) ?? "");
}

/**
 * A database whose content can be lost. A corrupt file is made anew, and an in-memory database replaces a locked or
 * unwritable one. The format's version is part of the file's name, so releases never share a file that they read
 * differently.
 */
export class ExpendableDatabase {
  readonly #path: string;
  readonly #schema: string;
  #database: Database | null = null;

  constructor(path: string, schema: string) {
    this.#path = path;
    this.#schema = schema;
  }

  /** `work` may run more than once. */
  use<T>(work: (database: Database) => T): T {
    try {
      // Throws if the home folder has been removed, so that it is not created again just for this database.
      if (!this.#database) statSync(dirname(this.#path));
      return this.#useFile(work);
    } catch (error) {
      if (error instanceof UserError) throw error;
      this.close();
      this.#database = this.#open(":memory:");
      return work(this.#database);
    }
  }

  close(): void {
    this.#database?.close();
    this.#database = null;
  }

  #useFile<T>(work: (database: Database) => T): T {
    try {
      this.#database ??= this.#open(this.#path);
      return work(this.#database);
    } catch (error) {
      if (!isCorruption(error)) throw error;
      this.close();
      for (const suffix of ["", "-journal"]) rmSync(this.#path + suffix, { force: true });
      this.#database = this.#open(this.#path);
      return work(this.#database);
    }
  }

  #open(path: string): Database {
    const database = openDatabase(path);
    try {
      // The default rollback journal stays, since WAL does not work on a network file system.
      database.exec(`PRAGMA synchronous = OFF; ${this.#schema}`);
      return database;
    } catch (error) {
      database.close();
      throw error;
    }
  }
}
