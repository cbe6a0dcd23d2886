// Opens SQLite files. better-sqlite3 13 ships its binaries, but needs Node 22. Node 20 gets version 12, whose addon can
// be missing: an install script fetches or compiles it, which npm 12 skips by default.
import { closeSync, mkdirSync, openSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { errorCode, errorMessage, UserError } from "@codex/protocol";
import Sqlite12 from "better-sqlite3";
import Sqlite13 from "better-sqlite3-13";
import { quote } from "shlex";
import { checkRegularFile } from "./files/regular-file.ts";

export type Database = Sqlite13.Database;

const HAS_BINARIES = Number.parseInt(process.versions.node, 10) >= 22;
/** The package that holds the addon for this Node. */
export const SQLITE_PACKAGE = HAS_BINARIES ? "better-sqlite3-13" : "better-sqlite3";

const BUSY_TIMEOUT_MS = 1000;
const PROBLEM = HAS_BINARIES
  ? `SQLite has no binary that loads on this system (${process.platform}, ${process.arch}).`
  : `SQLite is not set up for this Node (${process.version}). npm skipped its install script, or Node has changed.`;

/** This one command suits a global install and a project's, with any npm. */
function repair(): string {
  try {
    const folder = dirname(createRequire(import.meta.url).resolve(`${SQLITE_PACKAGE}/package.json`));
    return `Run: npm run ${HAS_BINARIES ? "build-release" : "install"} --prefix ${quote(folder)}`;
  } catch {
    // npm drops an optional package whose install script fails.
    return HAS_BINARIES
      ? "Install codex again."
      : "Use Node 22 or later. Or install python3, make and g++, and then codex again, with its optional dependencies.";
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

function connect(path: string, options: Sqlite13.Options): Database {
  try {
    return new (HAS_BINARIES ? Sqlite13 : Sqlite12)(path, options);
  } catch (error) {
    if (!/NODE_MODULE_VERSION|better[-_]sqlite3.*\.(node|json)/.test(errorMessage(error))) throw error;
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
