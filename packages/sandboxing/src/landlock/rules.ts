// A Landlock rule grants rights on a file, or on all below a folder, and nothing can take them back further down.
// So a folder with a hidden path below it gets no rule; its other entries get one each.
import { closeSync, constants, fstatSync, openSync, readdirSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { ancestors, isWithin, O_PATH, realPath, statsOf, trySyscall } from "@codex/host";
import { type Confinement, tryOr } from "@codex/protocol";
import { RIGHT, Ruleset, SINCE_ABI } from "../linux/ruleset.ts";
import { canRead, canWrite, isUnsearchable } from "../access.ts";
import { fitsSnapshot } from "../revert/snapshot.ts";

const [F_GETFL, ACCESS_MODE] = [3, 3];
const RIGHTS_OF_FIRST_ABI = RIGHT.refer - 1;
const READ = RIGHT.execute | RIGHT.readFile;
const WRITE = RIGHT.writeFile | RIGHT.truncate;
const EVERYTHING = RIGHTS_OF_FIRST_ABI | RIGHT.refer | RIGHT.truncate;

/** The rest of /dev holds disks and the user's other terminals. */
const DEVICES = ["null", "zero", "full", "random", "urandom", "tty"].map((name) => `/dev/${name}`);
export const SHARED_MEMORY = "/dev/shm";

export interface WritePlan {
  /** Paths in the writable folders that get no rule. */
  excluded: string[];
  /** The writable folders above those. Commands cannot add or remove entries directly in them. */
  frozen: string[];
  /** Protected paths that stay writable so that the folders above them stay usable. The agent reverts changes to them. */
  unenforced: string[];
}

export function planWrites(confinement: Confinement): WritePlan {
  const isInRoot = (path: string): boolean => confinement.writable.some((root) => isWithin(root, path));
  const hidden = confinement.hidden.filter((path) => isInRoot(path) && (statsOf(path) || isUnsearchable(path)));
  const exposed = confinement.protected.filter(
    (path) => isInRoot(path) && canRead(confinement, path) && canWrite(confinement, dirname(path)),
  );
  const isGitFolder = (path: string): boolean => confinement.git?.folders.includes(path) ?? false;
  const tooLarge = exposed.filter((path) => !isGitFolder(path) && !fitsSnapshot(path));
  const above = new Set([...hidden, ...tooLarge].flatMap(ancestors));
  const enforced = exposed.filter((path) => above.has(dirname(path)));
  return {
    excluded: [...hidden, ...enforced],
    frozen: [...above].filter((folder) => canWrite(confinement, folder)),
    unenforced: exposed.filter((path) => !enforced.includes(path)),
  };
}

const identity = ({ dev, ino }: Stats): string => `${dev}:${ino}`;

/** Paths that must get no rule. They are known by inode, since a rule on another hard link would cover them too. */
class Exclusions {
  readonly identities = new Set<string>();
  readonly foldersAbove = new Set<string>();

  constructor(paths: string[]) {
    for (const path of paths) this.#add(path);
  }

  #add(path: string): void {
    if (isUnsearchable(path)) return this.#add(dirname(path));
    const stats = statsOf(path);
    if (stats) this.identities.add(identity(stats));
    for (const folder of ancestors(path)) this.foldersAbove.add(folder);
  }
}

/** The rules for one confinement. */
export class FileRules {
  readonly ruleset: Ruleset;
  /** The folders whose entries have a rule each. One that is added later has none. */
  readonly listed = new Set<string>();

  /** Commands may open `streams` again by name, as `/dev/stdout`, with no more rights than they have. */
  constructor(confinement: Confinement, writes: WritePlan, abi: number, streams: number[]) {
    const files =
      RIGHTS_OF_FIRST_ABI |
      (abi >= SINCE_ABI.refer ? RIGHT.refer : 0) |
      (abi >= SINCE_ABI.truncate ? RIGHT.truncate : 0);
    this.ruleset = new Ruleset({ files });
    // A folder above a hidden path that is missing gets no rule either, so that path is unreadable when it appears.
    const unreadable = new Exclusions([...confinement.hidden, "/dev"]);
    const readRoots = ["/", "/proc", ...(confinement.readable ?? [])].filter(
      (root) => root === "/proc" || canRead(confinement, root),
    );
    for (const root of readRoots) {
      this.#allow(root, RIGHT.readFolder);
      this.#allowAround(root, READ, unreadable);
    }
    const unwritable = new Exclusions(writes.excluded);
    for (const root of [...confinement.writable, ...(confinement.readable ?? [])]) {
      // A root that has become a link since it was resolved would open up the link's target.
      if (canWrite(confinement, root) && realPath(root) === root) this.#allowAround(root, EVERYTHING, unwritable);
    }
    for (const device of DEVICES) this.#allow(device, RIGHT.readFile | WRITE);
    if (confinement.writable.length > 0) {
      // Enough for semaphores and shared memory. Links and folders there could redirect the agent's own scratch files.
      this.#allowAround(SHARED_MEMORY, RIGHT.readFile | WRITE | RIGHT.makeFile | RIGHT.removeFile, unreadable);
    }
    for (const stream of streams) this.#allowReopening(stream);
  }

  /** A path that cannot be opened or given a rule stays denied. */
  #allow(path: string, rights: number, excluded?: Exclusions): void {
    const file = tryOr(() => openSync(path, O_PATH | constants.O_NOFOLLOW), null);
    if (file === null) return;
    const stats = tryOr(() => fstatSync(file), null);
    if (stats && !stats.isSymbolicLink() && !excluded?.identities.has(identity(stats))) {
      this.ruleset.allow(file, stats.isDirectory() ? rights : rights & (READ | WRITE));
    }
    closeSync(file);
  }

  #allowAround(path: string, rights: number, excluded: Exclusions): void {
    if (!excluded.foldersAbove.has(path)) return this.#allow(path, rights, excluded);
    const stats = statsOf(path);
    if (!stats?.isDirectory() || excluded.identities.has(identity(stats))) return;
    this.listed.add(path);
    for (const name of tryOr(() => readdirSync(path), [])) this.#allowAround(join(path, name), rights, excluded);
  }

  #allowReopening(stream: number): void {
    if (fstatSync(stream).isDirectory()) return;
    const mode = trySyscall("fcntl", stream, F_GETFL) & ACCESS_MODE;
    const read = mode === constants.O_WRONLY ? 0 : RIGHT.readFile;
    this.ruleset.allow(stream, read | (mode === constants.O_RDONLY ? 0 : WRITE));
  }
}
