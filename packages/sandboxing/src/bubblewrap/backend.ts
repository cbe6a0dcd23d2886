import { dirname } from "node:path";
import { findPrograms, isWithin, realPath, SYSTEM_PATH } from "@codex/host";
import { type Confinement, errorCode, errorMessage } from "@codex/protocol";
import type { LinuxBackend, Unavailable } from "../backend.ts";
import { LINUX_COMMON } from "../linux/common.ts";
import { canPauseWrites } from "../linux/pause-writes.ts";
import { linuxProblem, tryBackend } from "../linux/probe.ts";
import { Namespaces } from "./namespaces.ts";

const probed = new Map<string, Promise<LinuxBackend | Unavailable>>();
const located = new WeakMap<Confinement, string>();

export async function findBubblewrap(confinement: Confinement, cwd: string): Promise<LinuxBackend | Unavailable> {
  const bwrap = located.get(confinement) ?? locate(confinement, cwd);
  if (!bwrap) {
    return {
      problem:
        'The full sandbox needs bubblewrap, and there is no bwrap outside the project and the writable folders. Install it, for example with "sudo apt install bubblewrap".',
    };
  }
  located.set(confinement, bwrap);
  const result = probed.get(bwrap) ?? probe(bwrap);
  probed.set(bwrap, result);
  return result;
}

/**
 * Prefers the system's `bwrap`, because AppArmor grants go by path and PATH can lead into a project. Skips a `bwrap`
 * that a confined command could have replaced, or that came with the project. If the whole disk is writable, the
 * system's is used all the same.
 */
function locate({ writable }: Confinement, cwd: string): string | null {
  const belowRoot = writable.filter((path) => path !== "/");
  return findOutside(SYSTEM_PATH, belowRoot) ?? findOutside(process.env.PATH ?? "", [...writable, realPath(cwd)]);
}

function findOutside(searchPath: string, folders: string[]): string | null {
  const isSuspect = (path: string): boolean =>
    path.includes("/node_modules/") || folders.some((folder) => isWithin(folder, path));
  for (const candidate of findPrograms("bwrap", searchPath)) {
    const program = realPath(candidate);
    if (!isSuspect(program) && !isSuspect(realPath(dirname(candidate)))) return program;
  }
  return null;
}

async function probe(bwrap: string): Promise<LinuxBackend | Unavailable> {
  const backend: LinuxBackend = {
    ...LINUX_COMMON,
    name: "bubblewrap",
    caveats: () => [],
    canPauseWrites,
    isolate: (supervisor, confinement) => Namespaces.open(bwrap, supervisor.child, confinement),
  };
  const problem = linuxProblem();
  if (problem) return { problem };
  try {
    return await tryBackend(backend);
  } catch (error) {
    const need =
      errorCode(error) === "ENOSYS"
        ? ["It needs Linux 5.12 or later."]
        : [
            "It needs unprivileged user namespaces.",
            "On Ubuntu, install an AppArmor profile that grants them to bwrap (bwrap-userns-restrict in apparmor-profiles);",
            "in Docker, add --security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined;",
            "elsewhere, check the sysctl user.max_user_namespaces.",
          ];
    return { problem: [`Bubblewrap does not work here (${errorMessage(error)}).`, ...need].join(" ") };
  }
}
