// The mounts that turn the machine's file system into what a confinement describes.
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { ancestors, isWithin, linkTarget, realPath, statsOf } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import type { Bind } from "../backend.ts";
import { canRead, canWrite, isUnsearchable } from "../access.ts";
import { workTreeOf } from "../git/locate.ts";
import { trackedSamples } from "../git/tracked-samples.ts";

export type Access = "writable" | "readOnly" | "hidden";

export interface Mount {
  path: string;
  access: Access;
  isFolder: boolean;
  /** The mount's source on the machine. A mount without one restricts what earlier mounts put at `path`. */
  source?: string;
  /** True if `path` lies in a folder of which commands get a private copy. The path may be missing from that copy. */
  isOptional?: boolean;
  /** For a hidden folder, the relative path of a tracked file that gets a placeholder. See tracked-samples.ts. */
  sample?: string | undefined;
}

export interface MountPlan {
  isRootWritable: boolean;
  /** Outer mounts come first, so that the most specific one ends up on top. */
  mounts: Mount[];
  /** Links to make inside hidden folders, with their targets. */
  links: Map<string, string>;
  /** Folders that must not be renamed. A rename would move a guarded path away from its rule. */
  pinned: string[];
}

/** The sandbox has its own of these. */
const OWN_FOLDERS = ["/dev", "/proc"];

function accessTo(confinement: Confinement, path: string): Access {
  if (!canRead(confinement, path)) return "hidden";
  return canWrite(confinement, path) ? "writable" : "readOnly";
}

/** The root itself cannot be covered, but each of its entries can. */
export function restrictedPaths({ hidden, protected: readOnly }: Confinement): string[] {
  const entries = hidden.includes("/") ? readdirSync("/").map((name) => join("/", name)) : [];
  return [...new Set([...hidden, ...entries, ...readOnly])].filter((path) => path !== "/");
}

/** If a folder's mode keeps us from looking in, the mount goes on that folder: a command could change the mode back. */
function nearestSearchable(path: string): string {
  return isUnsearchable(path) ? nearestSearchable(dirname(path)) : path;
}

/** Git can record a deletion only in the working trees of the roots. */
function addSamples(mounts: Mount[], { git }: Confinement): void {
  const trees = git?.roots.map(workTreeOf) ?? [];
  const folders = mounts.filter(
    ({ path, access, isFolder }) => access === "hidden" && isFolder && trees.some((tree) => isWithin(tree, path)),
  );
  const samples = trackedSamples(folders.map(({ path }) => path));
  for (const mount of folders) mount.sample = samples.get(mount.path);
}

export function planMounts(confinement: Confinement, binds: Bind[]): MountPlan {
  const rootAccess = canWrite(confinement, "/") ? "writable" : "readOnly";
  const wanted = new Map<string, Mount>();
  const links = new Map<string, string>();
  const consider = (path: string, access: Access): void => {
    const stats = statsOf(path);
    if (!stats || path === "/") return;
    const target = stats.isSymbolicLink() ? linkTarget(path) : null;
    if (target !== null && access !== "hidden") links.set(path, target);
    // A path that leads through a link would open up, or cover, what lies elsewhere.
    if (realPath(path) === path) wanted.set(path, { path, access, isFolder: stats.isDirectory() });
  };
  for (const path of [...confinement.writable, ...(confinement.readable ?? [])]) {
    consider(path, accessTo(confinement, path));
  }
  for (const path of restrictedPaths(confinement)) {
    const access = accessTo(confinement, path);
    const standIn = nearestSearchable(path);
    if (standIn === path || accessTo(confinement, standIn) !== "hidden") consider(standIn, access);
  }
  for (const path of OWN_FOLDERS) wanted.set(path, { path, access: "writable", isFolder: true, source: path });
  for (const { path, source, isWritable } of binds) {
    wanted.set(path, { path, access: isWritable ? "writable" : "readOnly", isFolder: true, source });
  }

  const mounts: Mount[] = [];
  const enclosing = (path: string): Mount | undefined => mounts.findLast((mount) => isWithin(mount.path, path));
  for (const mount of [...wanted.values()].sort((a, b) => a.path.length - b.path.length)) {
    const outer = enclosing(mount.path);
    const outerAccess = outer?.access ?? rootAccess;
    const isMoved = outer?.source !== undefined && outer.source !== outer.path;
    const opens = mount.access === "writable" ? outerAccess !== "writable" || isMoved : outerAccess === "hidden";
    if (mount.source) mounts.push(mount);
    else if (mount.access !== "hidden" && opens) mounts.push({ ...mount, source: mount.path });
    else if (mount.access !== outerAccess) mounts.push({ ...mount, isOptional: isMoved || outer?.path === "/dev" });
  }

  addSamples(mounts, confinement);

  const isMovable = (folder: string): boolean => {
    const outer = enclosing(folder);
    return outer
      ? outer.access === "writable" && outer.source === outer.path && outer.path !== folder
      : rootAccess === "writable";
  };
  const above = new Set(mounts.flatMap(({ path }) => ancestors(path).slice(0, -1)));
  return {
    isRootWritable: rootAccess === "writable",
    mounts,
    links: new Map([...links].filter(([path]) => enclosing(path)?.access === "hidden")),
    pinned: [...above].filter(isMovable),
  };
}
