// Opens SQLite files. The addon can be missing: npm 12 skips its install script by default, and it fits one Node version.
import { closeSync, mkdirSync, openSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { errorCode, errorMessage, UserError } from "@codex/protocol";
import Sqlite from "better-sqlite3";
import { quote } from "shlex";
import { checkRegularFile } from "./files/regular-file.ts";

export type Database = Sqlite.Database;

const BUSY_TIMEOUT_MS = 1000;
const PROBLEM = `SQLite is not set up for this Node (${process.version}). npm skipped its install script, or Node has changed.`;

/** This one command suits a global install and a project's, with any npm. */
function repair(): string {
  try {
    const folder = dirname(createRequire(import.meta.url).resolve("better-sqlite3/package.json"));
    return `Run: npm run install --prefix ${quote(folder)}`;
  } catch {
    return "Install codex again.";
  }
}

export class SqliteAddonError extends UserError {
  readonly problem: string = PROBLEM;
  readonly fix: string;

  constructor(fix: string) {
    super(`${PROBLEM} ${fix}`);
    this.fix = fix;
  }
}

function connect(path: string, options: Sqlite.Options): Sqlite.Database {
  try {
    return new Sqlite(path, options);
  } catch (error) {
    if (!/NODE_MODULE_VERSION|better_sqlite3\.node/.test(errorMessage(error))) throw error;
    throw new SqliteAddonError(repair());
  }
}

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
