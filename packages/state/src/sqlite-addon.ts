// SQLite's addon comes from an install script, which npm 12 skips unless it is allowed, and it fits one Node version.
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { errorMessage, UserError } from "@codex/protocol";
import Sqlite from "better-sqlite3";
import { quote } from "shlex";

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

export function connect(path: string, options: Sqlite.Options): Sqlite.Database {
  try {
    return new Sqlite(path, options);
  } catch (error) {
    if (!/NODE_MODULE_VERSION|better_sqlite3\.node/.test(errorMessage(error))) throw error;
    throw new SqliteAddonError(repair());
  }
}
