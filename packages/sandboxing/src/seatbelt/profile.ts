// A layout as a Seatbelt profile. The last rule that matches decides, and one for a single operation goes before one for a family.
import { dirname } from "node:path";
import { ancestors, seatbeltMarkRule } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import { canRead, canWrite } from "../access.ts";
import type { Layout } from "../backend.ts";
import { CERTIFICATE_RULE, DEVICE_RULES, ONLINE_RULES, SYSTEM_RULES } from "./system-rules.ts";

/** The loopback ports that a command with no network may connect to. With `only`, it can run no server either. */
export type OpenPorts = { allBut: number[] } | { only: number[] };

/** Gives a filter for a path. */
type PathFilter = (kind: "subpath" | "literal", path: string) => string;

const OBJECT_FILES = String.raw`(regex #"/objects/([0-9a-f][0-9a-f]/[0-9a-f]+|pack/pack-[0-9a-f]+\.(pack|idx))$")`;
const OBJECT_FOLDERS = '(regex #"/objects(/[0-9a-f][0-9a-f]|/pack)?$")';
/** Links into `/private`, through which programs name their files. */
const SYSTEM_LINKS = ["/etc", "/tmp", "/var"];

/**
 * The arguments of `sandbox-exec`. Paths go as parameters, so that none can be read as a rule or a pattern. The command's
 * processes are later found by `mark`.
 */
export function sandboxArguments(
  { confinement, sealedObjects = [] }: Layout,
  ports: OpenPorts,
  argv: string[],
  mark?: string,
): string[] {
  const names = new Map<string, string>();
  const filter: PathFilter = (kind, path) => {
    const name = names.get(path) ?? `PATH_${names.size}`;
    names.set(path, name);
    return `(${kind} (param "${name}"))`;
  };
  const rules = [
    "(version 1)",
    "(deny default)",
    ...SYSTEM_RULES,
    ...(mark ? [seatbeltMarkRule(mark)] : []),
    ...(confinement.network ? ONLINE_RULES : loopbackRules(ports)),
    ...accessRules(confinement, filter),
    ...folderRules(confinement, filter),
    ...sealedObjects.flatMap((folder) => objectRules(filter("subpath", folder))),
    ...DEVICE_RULES,
  ];
  return ["-p", rules.join("\n"), ...[...names].flatMap(([path, name]) => ["-D", `${name}=${path}`]), "--", ...argv];
}

/** A rule for each path whose rights differ from its folder's, from the outermost to the innermost. */
function accessRules(confinement: Confinement, filter: PathFilter): string[] {
  const { writable, protected: guarded, hidden, readable = [] } = confinement;
  const paths = [...new Set(["/", ...writable, ...guarded, ...hidden, ...readable])].sort(
    (a, b) => a.length - b.length,
  );
  const rulesFor = (operation: string, isAllowed: typeof canWrite): string[] =>
    paths
      .filter((path) => isAllowed(confinement, path) !== (path !== "/" && isAllowed(confinement, dirname(path))))
      .map((path) => `(${isAllowed(confinement, path) ? "allow" : "deny"} ${operation} ${filter("subpath", path)})`);
  return [...rulesFor("file-read*", canRead), ...rulesFor("file-write*", canWrite)];
}

/** For the folders above the paths that have rules. */
function folderRules(confinement: Confinement, filter: PathFilter): string[] {
  const { protected: guarded, hidden, readable = [] } = confinement;
  const passed = [...new Set([...readable.flatMap(ancestors), ...SYSTEM_LINKS])];
  const pinned = [...new Set([...guarded, ...hidden].flatMap(ancestors))];
  return [
    // Resolving a path looks at each folder on the way, and the loader opens the root.
    ...passed
      .filter((folder) => !canRead(confinement, folder))
      .map((folder) => `(allow file-read-metadata ${filter("literal", folder)})`),
    '(allow file-read* (literal "/"))',
    // Renaming a folder would move a guarded path away from its rule.
    ...pinned
      .filter((folder) => canWrite(confinement, folder))
      .map((folder) => `(deny file-write-unlink ${filter("literal", folder)})`),
  ];
}

/** Git writes a draft and renames it, which these rules allow. */
function objectRules(inFolder: string): string[] {
  return [
    `(deny file-write-unlink file-write-data file-write-mode (require-all ${inFolder} ${OBJECT_FILES}))`,
    `(deny file-write-unlink (require-all ${inFolder} ${OBJECT_FOLDERS}))`,
  ];
}

/** Unix sockets stay closed: a command could move one of the user's from `/tmp` into any folder that a rule allowed. */
function loopbackRules(ports: OpenPorts): string[] {
  const rule = (action: string, port: number | "*"): string =>
    `(${action} network-outbound (remote tcp "localhost:${port}"))`;
  if ("only" in ports) return ports.only.map((port) => rule("allow", port));
  return [
    CERTIFICATE_RULE,
    '(allow network-bind network-inbound (local ip "localhost:*"))',
    rule("allow", "*"),
    ...ports.allBut.map((port) => rule("deny", port)),
  ];
}
