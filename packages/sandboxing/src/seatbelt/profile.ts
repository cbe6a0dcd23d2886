import { ancestors } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import { canWrite } from "../access.ts";

export interface Profile {
  text: string;
  /** The paths, by the names that `text` uses. No path is part of the text, so none can be read as a rule. */
  parameters: Record<string, string>;
}

const BASE = [
  "(version 1)",
  "(deny default)",
  "(allow process-fork process-exec)",
  "(allow signal process-info* (target same-sandbox))",
  "(allow sysctl-read)",
  "(allow ipc-posix-sem ipc-posix-shm)",
  // Looks up users and groups.
  '(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))',
  "(allow file-read*)",
  '(allow file-write-data (literal "/dev/null") (literal "/dev/zero") (literal "/dev/tty") (subpath "/dev/fd"))',
  '(allow file-ioctl (literal "/dev/tty") (regex #"^/dev/ttys[0-9]+$"))',
];

const NETWORK = [
  "(allow network* system-socket)",
  // Names, routes and certificates.
  '(allow mach-lookup (global-name "com.apple.dnssd.service"))',
  '(allow mach-lookup (global-name "com.apple.SystemConfiguration.configd"))',
  '(allow mach-lookup (global-name "com.apple.SystemConfiguration.DNSConfiguration"))',
  '(allow mach-lookup (global-name "com.apple.trustd.agent"))',
];

/** In Seatbelt the last rule that matches decides, so the rules go from the outermost path to the innermost. */
export function seatbeltProfile(confinement: Confinement): Profile {
  const parameters: Record<string, string> = {};
  const rule = (action: string, filter: "subpath" | "literal", path: string): string => {
    const name = `PATH_${Object.keys(parameters).length}`;
    parameters[name] = path;
    return `(${action} (${filter} (param "${name}")))`;
  };
  const writeRules = [...new Set([...confinement.writable, ...confinement.protected])]
    .sort((a, b) => a.length - b.length)
    .map((path) => rule(canWrite(confinement, path) ? "allow file-write*" : "deny file-write*", "subpath", path));
  // Renaming a folder would move a guarded path away from its rule.
  const pinRules = [...new Set([...confinement.protected, ...confinement.hidden].flatMap(ancestors))]
    .filter((folder) => canWrite(confinement, folder))
    .map((folder) => rule("deny file-write-unlink", "literal", folder));
  const hideRules = confinement.hidden.map((path) => rule("deny file-read* file-write*", "subpath", path));
  const lines = [...BASE, ...(confinement.network ? NETWORK : []), ...writeRules, ...pinRules, ...hideRules];
  return { text: lines.join("\n"), parameters };
}
