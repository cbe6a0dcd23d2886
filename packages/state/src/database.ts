import { closeSync, mkdirSync, openSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { checkRegularFile } from "@codex/host";
import { errorCode, UserError } from "@codex/protocol";
import type Sqlite from "better-sqlite3";
import { connect } from "./sqlite-addon.ts";

export type Database = Sqlite.Database;

const BUSY_TIMEOUT_MS = 1000;

/** Opens a database that only its owner can read. */
export function openDatabase(path: string, timeout = BUSY_TIMEOUT_MS): Database {
  if (path !== ":memory:") {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    try {
      // Never opened if it exists: closing any descriptor of a file drops this process's locks on it.
      closeSync(openSync(path, "wx", 0o600));
    } catch (error) {
      if (errorCode(error) !== "EEXIST") throw error;
      checkRegularFile(path);
    }
  }
  return connect(path, { timeout });
}

export function openForReading(path: string): Database {
  checkRegularFile(path);
  return connect(path, { readonly: true, fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
}

function isCorruption(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error) ?? "");
}

/**
 * A database whose content can be lost: a corrupt file is made anew, and a locked or unwritable one is stood in for
 * by memory. The format's version is part of the file's name, so releases never share a file that they read differently.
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
      // A home folder that has been removed is not brought back for this.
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
