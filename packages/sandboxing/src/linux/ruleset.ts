// Landlock's rulesets. The agent builds one, and a helper takes it on.
import { closeSync, openSync } from "node:fs";
import { O_PATH, syscall, trySyscall, words } from "@codex/host";
import { lazy } from "@codex/protocol";

/** The first version of Landlock with each feature. */
export const SINCE_ABI = { refer: 2, truncate: 3, network: 4, scopes: 6, unixSockets: 9 };

export const RIGHT = {
  execute: 1 << 0,
  writeFile: 1 << 1,
  readFile: 1 << 2,
  readFolder: 1 << 3,
  removeFile: 1 << 5,
  makeFile: 1 << 8,
  refer: 1 << 13,
  truncate: 1 << 14,
  /** To connect to a named Unix socket that a process outside the ruleset's domain made. */
  resolveUnix: 1 << 16,
};
export const NETWORK_RIGHT = { connectTcp: 1 << 1 };
export const SCOPE = { abstractSockets: 1 << 0, signals: 1 << 1 };

const ASK_VERSION = 1;
const RULE_PATH_BENEATH = 1;

/** The kernel's version of Landlock, or the error's number below zero. */
export const landlockVersion = lazy(() => trySyscall("landlock_create_ruleset", 0, 0, ASK_VERSION));

/** The rights that a ruleset denies, except where its rules allow them. */
export interface HandledAccess {
  files?: number;
  network?: number;
  scopes?: number;
}

export class Ruleset {
  readonly descriptor: number;
  readonly #files: number;

  constructor({ files = 0, network = 0, scopes = 0 }: HandledAccess) {
    this.#files = files;
    // Older kernels accept trailing zeros.
    const attributes = words(files, network, scopes);
    this.descriptor = syscall("landlock_create_ruleset", attributes, attributes.length, 0);
  }

  /** Grants rights on an open file, or on all below an open folder. One that cannot have a rule stays denied. */
  allow(file: number, rights: number): void {
    trySyscall("landlock_add_rule", this.descriptor, RULE_PATH_BENEATH, words(rights & this.#files, file), 0);
  }

  /** A ruleset that handles any right on files denies moving them between folders, unless it says otherwise. */
  allowMoves(): void {
    const root = openSync("/", O_PATH);
    this.allow(root, RIGHT.refer);
    closeSync(root);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
