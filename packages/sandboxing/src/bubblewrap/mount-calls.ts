// Carries out a mount plan. Every path is opened without following links, since a running command may be moving things.
import { relative } from "node:path";
import { ancestors, AT_EMPTY_PATH, AT_FDCWD, isWithin, O_PATH, words } from "@codex/host";
import type { Batch, Cell } from "../linux/helper/batch.ts";
import type { Mount, MountPlan } from "./mount-plan.ts";

type Contents = Pick<MountPlan, "mounts" | "links">;

const [OPEN_TREE_CLONE, AT_RECURSIVE, RESOLVE_NO_SYMLINKS] = [1, 0x8000, 4];
const MOVE_BY_DESCRIPTORS = 0x04 | 0x40;
const [READ_ONLY, NO_DEVICES] = [1, 4];
const [FSCONFIG_SET_STRING, FSCONFIG_CMD_CREATE] = [1, 6];
const MS_PRIVATE = 1 << 18;
const [FOLDER_MODE, FILE_MODE, SOCKET_MODE] = [0o755, 0o100644, 0o140000];

function open(batch: Batch, path: string): Cell {
  const how = words(O_PATH, 0, RESOLVE_NO_SYMLINKS);
  return batch.call("openat2", AT_FDCWD, path, how, how.length);
}

function copyTree(batch: Batch, path: string): Cell {
  return batch.call("open_tree", open(batch, path), "", OPEN_TREE_CLONE | AT_RECURSIVE | AT_EMPTY_PATH);
}

function setAttributes(batch: Batch, tree: Cell, set: number, propagation = 0): void {
  const attributes = words(set, 0, propagation, 0);
  batch.call("mount_setattr", tree, "", AT_RECURSIVE | AT_EMPTY_PATH, attributes, attributes.length);
}

function attach(batch: Batch, tree: Cell, path: string): void {
  batch.call("move_mount", tree, "", open(batch, path), "", MOVE_BY_DESCRIPTORS);
}

/** Applies the plan to the helper's own copy of the machine's mounts. */
export function buildView(batch: Batch, plan: MountPlan): void {
  const root = open(batch, "/");
  // A disk that is mounted later would arrive writable.
  setAttributes(batch, root, 0, MS_PRIVATE);
  const sources = new Map(
    plan.mounts.flatMap((mount) => (mount.source ? [[mount, copyTree(batch, mount.source)]] : [])),
  );
  if (!plan.isRootWritable) setAttributes(batch, root, READ_ONLY);
  // A mount point cannot be renamed, even if later mounts cover it. Later mounts do cover these, so files can still be
  // renamed into and out of the folders.
  for (const folder of plan.pinned) attach(batch, copyTree(batch, folder), folder);
  for (const mount of plan.mounts) addMount(batch, mount, plan, sources.get(mount));
}

/** Adds mounts that only restrict to a view that is in use. */
export function tightenView(batch: Batch, mounts: Mount[], pinned: string[]): void {
  for (const folder of pinned) attach(batch, copyTree(batch, folder), folder);
  for (const mount of mounts) addMount(batch, mount, { mounts: [], links: new Map() }, undefined);
}

function addMount(batch: Batch, mount: Mount, plan: Contents, source: Cell | undefined): void {
  const { path, access, isFolder, isOptional } = mount;
  if (isOptional) return batch.attemptAll(() => addMount(batch, { ...mount, isOptional: false }, plan, source));
  if (access === "hidden" && isFolder) return hideFolder(batch, mount, plan);
  const tree = source ?? copyTree(batch, access === "hidden" ? "/dev/null" : path);
  // Where the mount forbids devices, opening this one is denied.
  if (access !== "writable") setAttributes(batch, tree, READ_ONLY | (access === "hidden" ? NO_DEVICES : 0));
  attach(batch, tree, path);
}

/** Covers the path with an empty folder, which holds only the mount points for what stays readable, or a placeholder. */
function hideFolder(batch: Batch, mount: Mount, plan: Contents): void {
  const context = batch.call("fsopen", "tmpfs", 0);
  batch.call("fsconfig", context, FSCONFIG_SET_STRING, "mode", FOLDER_MODE.toString(8));
  batch.call("fsconfig", context, FSCONFIG_CMD_CREATE);
  const tree = batch.call("fsmount", context, 0, 0);
  attach(batch, tree, mount.path);

  const isDirectlyIn = (path: string): boolean =>
    plan.mounts.findLast((outer) => outer.path !== path && isWithin(outer.path, path))?.path === mount.path;
  const inside = plan.mounts.filter(({ path }) => isDirectlyIn(path));
  const links = [...plan.links].filter(([path]) => isDirectlyIn(path));
  const folders = new Set([
    ...[...inside.map(({ path }) => path), ...links.map(([path]) => path)].flatMap((path) => ancestors(path).reverse()),
    ...inside.filter(({ isFolder }) => isFolder).map(({ path }) => path),
  ]);
  const name = (path: string): string => relative(mount.path, path);
  for (const folder of folders)
    if (folder.length > mount.path.length) batch.call("mkdirat", tree, name(folder), FOLDER_MODE);
  for (const { path, isFolder } of inside) if (!isFolder) batch.call("mknodat", tree, name(path), FILE_MODE, 0);
  // A link that leads to the same place as a folder above has been made as that folder.
  for (const [path, target] of links) batch.attempt("symlinkat", target, tree, name(path));
  if (mount.sample && inside.length === 0 && links.length === 0) addPlaceholder(batch, tree, mount.sample);
  setAttributes(batch, tree, READ_ONLY);
}

/** Git refuses to add a socket, and programs that walk a tree pass over one. */
function addPlaceholder(batch: Batch, tree: Cell, path: string): void {
  const names = path.split("/");
  for (let depth = 1; depth < names.length; depth++)
    batch.attempt("mkdirat", tree, names.slice(0, depth).join("/"), FOLDER_MODE);
  batch.attempt("mknodat", tree, path, SOCKET_MODE, 0);
}
