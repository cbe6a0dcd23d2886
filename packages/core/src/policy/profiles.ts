// Permission profiles: a sandbox mode, with paths and hosts of its own.
import { isAbsolute, join } from "node:path";
import { type Config, type PermissionsConfig, resolvePath } from "@codex/config";
import { type SandboxMode, UserError } from "@codex/protocol";

export const BUILT_IN_PROFILES: { id: string; mode: SandboxMode; description: string }[] = [
  { id: ":read-only", mode: "read-only", description: "Reads files. No writing and no network." },
  { id: ":workspace", mode: "workspace-write", description: "Writes in the working folder and in temporary folders." },
  { id: ":danger-full-access", mode: "danger-full-access", description: "No sandbox." },
];

export type PathAccess = "read" | "write" | "deny";

export interface PermissionProfile {
  id: string;
  extends: string | null;
  mode: SandboxMode;
  network: boolean;
  hosts: Record<string, "allow" | "deny">;
  /** A relative path starts at the working folder. Only one that is denied may hold a glob. */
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

function pathsOf({ filesystem = {} }: PermissionsConfig, id: string): PermissionProfile["paths"] {
  const paths: PermissionProfile["paths"] = {};
  // The system's own files, which `:minimal` stands for, can always be read.
  for (const [key, value] of Object.entries(filesystem).filter(([name]) => name !== ":minimal")) {
    for (const [below, access] of Object.entries(typeof value === "string" ? { ".": value } : value)) {
      const path = join(folderOf(key, id), below).replace(/\/\*\*$/, "");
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

/** `heirs` are the profiles that extend this one. */
export function resolveProfile(id: string, config: Config, heirs: string[] = []): PermissionProfile {
  const builtIn = BUILT_IN_PROFILES.find((profile) => profile.id === id);
  if (builtIn) return { id, extends: null, mode: builtIn.mode, network: false, hosts: {}, paths: {} };
  const own = profileIds(config).includes(id) ? config.permissions?.[id] : undefined;
  if (!own)
    throw new UserError(`There is no permission profile "${id}". Choose one of ${profileIds(config).join(", ")}.`);
  if (heirs.includes(id)) throw new UserError(`These permission profiles extend each other: ${heirs.join(", ")}.`);

  const base = resolveProfile(own.extends ?? ":read-only", config, [...heirs, id]);
  const paths = { ...base.paths, ...pathsOf(own, id) };
  const readsAll = paths["/"] ? paths["/"] !== "deny" : own.extends !== undefined;
  if (base.mode === "danger-full-access" || (!readsAll && heirs.length === 0)) {
    throw new UserError(
      `permissions.${id} must extend ":read-only" or ":workspace", and deny what is to be hidden. The sandbox cannot list what may be read.`,
    );
  }
  const workspace = paths["."] ?? (base.mode === "workspace-write" ? "write" : "read");
  return {
    id,
    extends: own.extends ?? null,
    mode: workspace === "write" ? "workspace-write" : "read-only",
    network: own.network?.enabled ?? base.network,
    hosts: { ...base.hosts, ...own.network?.domains },
    paths,
  };
}
