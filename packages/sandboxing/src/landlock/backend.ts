import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Confinement, firstFew, lazy } from "@codex/protocol";
import type { Backend, Unavailable } from "../backend.ts";
import { ancestors, canWrite, isWithin, realPath } from "../paths.ts";
import { runProbe } from "../probe.ts";
import { seccompFilter } from "../seccomp.ts";
import { planAsVariables, SINCE_ABI } from "./plan.ts";

const MAX_PATHS_NAMED = 6;

/** Once bundled, this module is in dist/. Tests run it from its source, and use the same built helper. */
const helper = lazy(() => {
  const here = import.meta.dirname;
  return join(basename(here) === "landlock" ? join(here, "../../../../dist") : here, "bin/codex-landlock");
});

export const findLandlock = lazy(async (): Promise<Backend | Unavailable> => {
  const { stdout, failure } = await runProbe(process.execPath, [helper(), "probe"]);
  if (failure === null && Number(stdout) > 0) return landlock(Number(stdout));
  const cause = /^.*(?:Error|codex-landlock): (.*)/m.exec(failure ?? "")?.[1] ?? failure ?? "it names no version";
  const need = /koffi/i.test(cause)
    ? "Koffi's addon: install codex again, with its optional dependencies"
    : "Linux 5.13 or later, with Landlock enabled";
  return { problem: `Landlock does not work here (${cause}). It needs ${need}.` };
});

export function landlock(abi: number): Backend {
  return {
    name: "landlock",
    caveats: (confinement) => caveats(confinement, abi),
    launch(command, confinement) {
      const filter = seccompFilter(process.arch, {
        sockets: confinement.network ? "all" : "none",
        denyMetadata: confinement.writable.length === 0,
        denyTruncation: abi < SINCE_ABI.truncate,
      });
      return {
        argv: [process.execPath, helper(), "supervise"],
        // The helper starts unconfined, so it gets neither the command's folder nor its variables.
        cwd: "/",
        env: planAsVariables({ command, confinement, abi, filter: filter.toString("base64"), parent: process.pid }),
        files: [],
        supervised: true,
        hasInit: false,
      };
    },
  };
}

function caveats(confinement: Confinement, abi: number): string[] {
  const isInRoot = (path: string): boolean => confinement.writable.some((root) => isWithin(root, path));
  const exposed = confinement.protected.filter(isInRoot);
  const aboveHidden = new Set(confinement.hidden.filter((path) => existsSync(path)).flatMap(ancestors));
  const frozen = [...aboveHidden].filter((folder) => canWrite(confinement, folder));
  const found: string[] = [];
  if (exposed.length > 0) {
    found.push(
      `Commands CAN write ${some(exposed)}. Git hooks or settings put there would later run outside the sandbox.`,
    );
  }
  if (confinement.writable.length > 0) {
    found.push("Commands can change the modes and times of your files outside the writable folders.");
  }
  if ([dirname(helper()), process.execPath].map(realPath).some(isInRoot)) {
    found.push("codex or Node is installed in a writable folder, so a command could disable the sandbox for the next.");
  }
  if (frozen.length > 0) {
    found.push(`To keep hidden files unreadable, commands cannot add or remove entries directly in ${some(frozen)}.`);
  }
  if (confinement.allowedDomains) found.push("allowed_domains needs bubblewrap, so the network stays off.");
  if (abi < SINCE_ABI.signalScope) found.push("Before Linux 6.12, commands can send signals to your other programs.");
  return found;
}

function some(paths: string[]): string {
  return firstFew(paths, MAX_PATHS_NAMED);
}
