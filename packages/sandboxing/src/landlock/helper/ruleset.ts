// A Landlock rule grants rights on a file, or on all below a folder, and nothing can take them back further down.
// So a folder with a hidden path below it gets no rule; its other entries get one each.
import { closeSync, constants, fstatSync, lstatSync, openSync, readdirSync, type BigIntStats } from "node:fs";
import { dirname, join } from "node:path";
import type { Confinement } from "@codex/protocol";
import { ancestors, canWrite, isOutOfSight, realPath } from "../../paths.ts";
import { SINCE_ABI } from "../plan.ts";
import { checked, libc } from "./libc.ts";

const SYSCALL = { createRuleset: 444, addRule: 445, restrictSelf: 446 };
const ASK_VERSION = 1;
const RULE_PATH_BENEATH = 1;
const SCOPE_SIGNAL = 2n;
const O_PATH = 0o10000000;
const [F_GETFL, ACCESS_MODE] = [3, 3];

const RIGHT = {
  execute: 1 << 0,
  writeFile: 1 << 1,
  readFile: 1 << 2,
  readFolder: 1 << 3,
  removeFile: 1 << 5,
  makeFile: 1 << 8,
  refer: 1 << 13,
  truncate: 1 << 14,
};
const RIGHTS_OF_FIRST_ABI = RIGHT.refer - 1;
const READ = RIGHT.execute | RIGHT.readFile;
const WRITE = RIGHT.writeFile | RIGHT.truncate;
const EVERYTHING = RIGHTS_OF_FIRST_ABI | RIGHT.refer | RIGHT.truncate;

/** The rest of /dev holds disks and the user's other terminals. */
const DEVICES = ["null", "zero", "full", "random", "urandom", "tty"].map((name) => `/dev/${name}`);

export function landlockVersion(): number {
  return checked("landlock_create_ruleset", libc.createRuleset(SYSCALL.createRuleset, null, 0, ASK_VERSION));
}

/** Confines the calling thread, and what it executes. */
export function restrictFiles(confinement: Confinement, abi: number): void {
  const ruleset = new Ruleset(abi);
  ruleset.allow("/", RIGHT.readFolder);
  ruleset.allowAround("/", READ, new Exclusions([...confinement.hidden, "/dev"]));
  const hidden = new Exclusions(confinement.hidden);
  for (const root of confinement.writable) {
    // A root that has become a link since it was resolved would open up the link's target.
    if (!canWrite(confinement, root) || realPath(root) !== root) continue;
    ruleset.allowAround(root, EVERYTHING, hidden);
  }
  for (const device of DEVICES) ruleset.allow(device, RIGHT.readFile | WRITE);
  if (confinement.writable.length > 0) {
    // Enough for semaphores and shared memory. Links and folders there could redirect the agent's own scratch files.
    ruleset.allowAround("/dev/shm", RIGHT.readFile | WRITE | RIGHT.makeFile | RIGHT.removeFile, hidden);
  }
  for (const stream of [0, 1, 2]) ruleset.allowReopening(stream);
  ruleset.enforce();
}

const identity = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** Paths that must get no rule. They are known by inode, since a rule on another hard link would cover them too. */
class Exclusions {
  readonly identities = new Set<string>();
  readonly foldersAbove = new Set<string>();

  constructor(paths: string[]) {
    for (const path of paths) this.#add(path);
  }

  #add(path: string): void {
    if (isOutOfSight(path)) {
      this.#add(dirname(path));
      return;
    }
    const stats = attempt(() => lstatSync(path, { bigint: true }));
    if (!stats || stats.isSymbolicLink()) return;
    this.identities.add(identity(stats));
    for (const folder of ancestors(path)) this.foldersAbove.add(folder);
  }
}

class Ruleset {
  readonly #descriptor: number;
  readonly #handled: number;

  constructor(abi: number) {
    this.#handled =
      RIGHTS_OF_FIRST_ABI |
      (abi >= SINCE_ABI.refer ? RIGHT.refer : 0) |
      (abi >= SINCE_ABI.truncate ? RIGHT.truncate : 0);
    // struct landlock_ruleset_attr: file rights, network rights, scopes. Older kernels accept trailing zeros.
    const attributes = Buffer.alloc(24);
    attributes.writeBigUInt64LE(BigInt(this.#handled), 0);
    attributes.writeBigUInt64LE(abi >= SINCE_ABI.signalScope ? SCOPE_SIGNAL : 0n, 16);
    const result = libc.createRuleset(SYSCALL.createRuleset, attributes, attributes.length, 0);
    this.#descriptor = checked("landlock_create_ruleset", result);
  }

  /** A path that cannot be opened or given a rule stays denied. */
  allow(path: string, rights: number, excluded?: Exclusions): void {
    const file = attempt(() => openSync(path, O_PATH | constants.O_NOFOLLOW));
    if (file === null) return;
    const stats = attempt(() => fstatSync(file, { bigint: true }));
    if (stats && !stats.isSymbolicLink() && !excluded?.identities.has(identity(stats))) {
      this.#addRule(file, stats.isDirectory() ? rights : rights & (READ | WRITE));
    }
    closeSync(file);
  }

  allowAround(path: string, rights: number, excluded: Exclusions): void {
    if (!excluded.foldersAbove.has(path)) {
      this.allow(path, rights, excluded);
      return;
    }
    const stats = attempt(() => lstatSync(path, { bigint: true }));
    if (!stats?.isDirectory() || excluded.identities.has(identity(stats))) return;
    for (const name of attempt(() => readdirSync(path)) ?? []) this.allowAround(join(path, name), rights, excluded);
  }

  /** Makes `/dev/stdout` and the like work, with no more rights than the stream already has. */
  allowReopening(stream: number): void {
    if (fstatSync(stream).isDirectory()) return;
    const mode = libc.fcntl(stream, F_GETFL, 0) & ACCESS_MODE;
    const read = mode === constants.O_WRONLY ? 0 : RIGHT.readFile;
    this.#addRule(stream, read | (mode === constants.O_RDONLY ? 0 : WRITE));
  }

  enforce(): void {
    checked("landlock_restrict_self", libc.restrictSelf(SYSCALL.restrictSelf, this.#descriptor, 0));
    closeSync(this.#descriptor);
  }

  #addRule(file: number, rights: number): void {
    // struct landlock_path_beneath_attr, which is packed.
    const rule = Buffer.alloc(12);
    rule.writeBigUInt64LE(BigInt(rights & this.#handled), 0);
    rule.writeInt32LE(file, 8);
    libc.addRule(SYSCALL.addRule, this.#descriptor, RULE_PATH_BENEATH, rule, 0);
  }
}

function attempt<T>(action: () => T): T | null {
  try {
    return action();
  } catch {
    return null;
  }
}
