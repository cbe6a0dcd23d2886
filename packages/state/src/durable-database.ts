import { existsSync } from "node:fs";
import { type Database, openDatabase } from "@codex/host";
import { errorCode, storageFailure, UserError } from "@codex/protocol";

const BUSY_TIMEOUT_MS = 5000;

type Migration = string | ((database: Database) => void);

/** A database whose content cannot be rebuilt. It is never discarded, and it changes shape only by migrations. */
export class DurableDatabase {
  readonly #path: string;
  readonly #migrations: Migration[];
  readonly #pragma: string | undefined;
  #database: Database | null = null;

  /** A migration's place in the list is its number, so released ones never change. */
  constructor(path: string, migrations: Migration[], pragma?: string) {
    this.#pragma = pragma;
    this.#path = path;
    this.#migrations = migrations;
  }

  /** False until something has been written. */
  get exists(): boolean {
    return this.#database !== null || existsSync(this.#path);
  }

  /** Runs `work` as one transaction. */
  write<T>(work: (database: Database) => T): T {
    return this.read((database) => database.transaction(work).immediate(database));
  }

  run(sql: string, ...values: unknown[]): { changes: number; lastInsertRowid: number | bigint } {
    return this.read((database) => database.prepare(sql).run(...values));
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.read((database) => database.prepare<unknown[], Row>(sql).all(...values));
  }

  /** As `all`, but it makes no file: until something has been written, there are no rows. */
  select<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.exists ? this.all<Row>(sql, ...values) : [];
  }

  read<T>(work: (database: Database) => T): T {
    try {
      this.#database ??= this.#open();
      return work(this.#database);
    } catch (error) {
      // Once the database is open, only SQLite's errors are about it. Any other comes from `work`.
      const isAboutDatabase = this.#database ? errorCode(error)?.startsWith("SQLITE_") : errorCode(error);
      throw isAboutDatabase ? new UserError(`Cannot use ${this.#path}: ${storageFailure(error)}`) : error;
    }
  }

  close(): void {
    this.#database?.close();
    this.#database = null;
  }

  #open(): Database {
    const database = openDatabase(this.#path, BUSY_TIMEOUT_MS);
    const version = (): number => Number(database.pragma("user_version", { simple: true }));
    const migrate = (): void => {
      if (version() > this.#migrations.length)
        throw new UserError(`${this.#path} was written by a newer codex. Update this one.`);
      for (const migration of this.#migrations.slice(version())) {
        if (typeof migration === "string") database.exec(migration);
        else migration(database);
      }
      database.pragma(`user_version = ${this.#migrations.length}`);
    };
    try {
      if (this.#pragma) database.pragma(this.#pragma);
      // The file then shrinks with its content. This can be chosen only before the first table.
      if (version() === 0) database.pragma("auto_vacuum = FULL");
      if (version() !== this.#migrations.length) database.transaction(migrate).immediate();
      return database;
    } catch (error) {
      database.close();
      throw error;
    }
  }
}
