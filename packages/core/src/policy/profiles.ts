// Permission profiles: a sandbox mode, with paths and hosts of its own.
import { isAbsolute, join } from "node:path";
import type { Config, PermissionsConfig } from "@codex/config";
import { resolvePath } from "@codex/host";
import { type SandboxMode, UserError } from "@codex/protocol";

export const BUILT_IN_PROFILES: { id: string; mode: SandboxMode; description: string }[] = [
  { id: ":read-only", mode: "read-only", description: "Reads files. No writing and no network." },
  { id: ":workspace", mode: "workspace-write", description: "Writes in the working folder and in temporary folders." },
  { id: ":danger-full-access", mode: "danger-full-access", description: "No sandbox." },
];

/**
 * `read` also reveals a path that would be hidden, and `protect` does not. A resumed thread uses `protect` for the
 * paths of a profile that it no longer has.
 */
export type PathAccess = "read" | "write" | "deny" | "protect";

export interface PermissionProfile {
  id: string;
  extends: string | null;
  mode: SandboxMode;
  network: boolean;
  hosts: Record<string, "allow" | "deny">;
  /** A relative path starts at the working folder and at each added root. Only one that is denied may hold a glob. */
  paths: Record<string, PathAccess>;
}

const SPECIAL_FOLDERS: Record<string, string> = {
  ":root": "/",
  ":workspace_roots": ".",
  ":project_roots": ".",
  ":slash_tmp": "/tmp",
  ":tmpdir": process.env.TMPDIR || "/tmp",
};

export function isGlob(path: string): boolean {
  return /[*?[]/.test(path);
}

function folderOf(key: string, id: string): string {
  const folder = SPECIAL_FOLDERS[key] ?? (key.startsWith("~") ? resolvePath("/", key) : key);
  if (folder === "." || isAbsolute(folder)) return folder;
  const specials = Object.keys(SPECIAL_FOLDERS).join(", ");
  throw new UserError(`In permissions.${id}.filesystem, "${key}" must be an absolute path or one of ${specials}.`);
}

/** `:minimal` needs no entry: the system's own files can always be read, since no program starts without them. */
function isIgnored(key: string): boolean {
  return key.startsWith(":") && !(key in SPECIAL_FOLDERS);
}

function pathsOf({ filesystem = {} }: PermissionsConfig, id: string): PermissionProfile["paths"] {
  const paths: PermissionProfile["paths"] = {};
  for (const [key, value] of Object.entries(filesystem).filter(([name]) => !isIgnored(name))) {
    for (const [below, access] of Object.entries(typeof value === "string" ? { ".": value } : value)) {
      const path = join(folderOf(key, id), below).replace(/(?<=.)\/(\*\*)?$|(?<=^\/)\*\*$/, "");
      paths[path] = access === "none" ? "deny" : access;
      if (isGlob(path) && paths[path] !== "deny")
        throw new UserError(`In permissions.${id}.filesystem, a glob such as "${path}" can only be denied.`);
    }
  }
  return paths;
}

export function profileIds(config: Config): string[] {
  return [...BUILT_IN_PROFILES.map(({ id }) => id), ...Object.keys(config.permissions ?? {})];
}

interface Lineage {
  /** The built-in profile that it all starts from, if there is one. */
  base: (typeof BUILT_IN_PROFILES)[number] | null;
  /** The user's profiles, each after the one that it extends. */
  own: { id: string; table: PermissionsConfig }[];
}

/** `descendants` are the profiles that extend this one. */
function lineageOf(id: string, config: Config, descendants: string[] = []): Lineage {
  const builtIn = BUILT_IN_PROFILES.find((profile) => profile.id === id);
  if (builtIn) return { base: builtIn, own: [] };
  const table = profileIds(config).includes(id) ? config.permissions?.[id] : undefined;
  if (!table)
    throw new UserError(`There is no permission profile "${id}". Choose one of ${profileIds(config).join(", ")}.`);
  if (descendants.includes(id))
    throw new UserError(
      `These permission profiles extend each other: ${descendants.join(", ")}. Remove extends from one of them.`,
    );
  const { base, own } =
    table.extends === undefined ? { base: null, own: [] } : lineageOf(table.extends, config, [...descendants, id]);
  return { base, own: [...own, { id, table }] };
}

export function startsFromWorkspace(id: string, config: Config): boolean {
  return lineageOf(id, config).base?.mode === "workspace-write";
}

export function profileWarnings(id: string, config: Config): string[] {
  const known = [":minimal", ...Object.keys(SPECIAL_FOLDERS)];
  return lineageOf(id, config).own.flatMap(({ id: each, table }) =>
    Object.keys(table.filesystem ?? {})
      .filter((key) => isIgnored(key) && !known.includes(key))
      .map(
        (key) =>
          `In permissions.${each}.filesystem, "${key}" has no effect. The special paths are ${known.join(", ")}.`,
      ),
  );
}

/** Repeats each relative entry for the folders in the profile's `workspace_roots`. */
function inMoreRoots(paths: PermissionProfile["paths"], { own }: Lineage): PermissionProfile["paths"] {
  const roots = Object.entries(
    Object.fromEntries(own.flatMap(({ table }) => Object.entries(table.workspace_roots ?? {}))),
  );
  const relative = Object.entries(paths).filter(([path]) => !isAbsolute(path));
  return Object.fromEntries(
    roots
      .filter(([, counts]) => counts)
      .map(([root]) => (root.startsWith("~") ? resolvePath("/", root) : root))
      .flatMap((root) => relative.map(([path, access]) => [join(root, path), access])),
  );
}

export function resolveProfile(id: string, config: Config): PermissionProfile {
  const lineage = lineageOf(id, config);
  const { base, own } = lineage;
  const last = own.at(-1)?.table;
  if (!last) return { id, extends: null, mode: base?.mode ?? "read-only", network: false, hosts: {}, paths: {} };
  if (base?.mode === "danger-full-access") {
    throw new UserError(
      `permissions.${id} cannot extend ":danger-full-access", which has no sandbox. Use ":root" = "write" in its filesystem table.`,
    );
  }
  // A profile that starts from nothing can read only what it lists.
  const paths: PermissionProfile["paths"] = base ? {} : { "/": "deny" };
  if (base?.mode === "workspace-write") paths["."] = "write";
  for (const each of own) Object.assign(paths, pathsOf(each.table, each.id));
  return {
    id,
    extends: last.extends ?? null,
    mode: (paths["."] ?? paths["/"]) === "write" ? "workspace-write" : "read-only",
    network: own.findLast(({ table }) => table.network?.enabled !== undefined)?.table.network?.enabled ?? false,
    hosts: Object.fromEntries(own.flatMap(({ table }) => Object.entries(table.network?.domains ?? {}))),
    paths: { ...inMoreRoots(paths, lineage), ...paths },
  };
}
