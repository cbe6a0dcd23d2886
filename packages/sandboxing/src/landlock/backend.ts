import { SyscallError } from "@codex/host";
import { type Confinement, errorMessage, firstFew, lazy } from "@codex/protocol";
import type { LinuxBackend, Unavailable } from "../backend.ts";
import { LINUX_COMMON } from "../linux/common.ts";
import { canReadChildren } from "../linux/pause-writes.ts";
import { linuxProblem, tryBackend } from "../linux/probe.ts";
import { landlockVersion, SINCE_ABI } from "../linux/ruleset.ts";
import { Domains, type Features } from "./domains.ts";
import { planWrites } from "./rules.ts";

const MAX_PATHS_NAMED = 6;

export const findLandlock = lazy(async (): Promise<LinuxBackend | Unavailable> => {
  const problem = linuxProblem();
  if (problem) return { problem };
  try {
    const abi = landlockVersion();
    if (abi < 0) throw new SyscallError("landlock_create_ruleset", -abi);
    const attempt = (hasBroker: boolean): Promise<LinuxBackend> =>
      tryBackend(landlock({ abi, hasBroker, canReadCallers: canReadChildren() }));
    // A process can have only one seccomp listener, and WSL and some containers have already installed theirs.
    return await attempt(true).catch(() => attempt(false));
  } catch (error) {
    const cause = errorMessage(error);
    return { problem: `Landlock does not work here (${cause}). It needs Linux 5.13 or later, with Landlock enabled.` };
  }
});

export function landlock(features: Features): LinuxBackend {
  return {
    ...LINUX_COMMON,
    name: "landlock",
    caveats: (confinement) => caveats(confinement, features),
    canPauseWrites: () => Promise.resolve(features.hasBroker && features.canReadCallers),
    isolate: (supervisor) => Promise.resolve(new Domains(supervisor, features)),
  };
}

function caveats(confinement: Confinement, { abi, hasBroker, canReadCallers }: Features): string[] {
  const isRoot = (folder: string): boolean => confinement.git?.roots.includes(folder) ?? false;
  // A frozen /tmp needs no warning, since commands then get another temporary folder.
  const frozen = planWrites(confinement).frozen.filter((folder) => !/^\/tmp(\/|$)/.test(folder) || isRoot(folder));
  const found: string[] = [];
  if (frozen.length > 0) {
    const folders = firstFew(frozen, MAX_PATHS_NAMED);
    found.push(`To guard what lies below, commands cannot add or remove entries directly in ${folders}.`);
  }
  const seesArguments = hasBroker && canReadCallers;
  if (!seesArguments && confinement.writable.length > 0) {
    found.push("Commands cannot change a file's mode or times, even in the project, so chmod and many installs fail.");
  }
  if (!seesArguments && !confinement.network) found.push("Commands can reach no host, nor a server of their own.");
  if (!hasBroker && abi < SINCE_ABI.scopes) found.push("Commands cannot signal each other, so kill fails.");
  return found;
}
