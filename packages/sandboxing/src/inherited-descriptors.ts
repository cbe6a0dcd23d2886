// Whoever started us may have left files open, as `exec 200>lock` in a script does. A command could write to such a
// file, or to anything below such a folder, whatever its sandbox says.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { O_CLOEXEC } from "@codex/host";
import { errorCode, lazy } from "@codex/protocol";

const DETAILS = "/proc/self/fdinfo";
const STDERR = 2;

/** The descriptors that a child would inherit. Node closes only the low numbers on Linux, and all of them on macOS. */
export const inheritedDescriptors = lazy((): number[] =>
  process.platform === "linux" && existsSync(DETAILS) ? readdirSync(DETAILS).map(Number).filter(isPassedOn) : [],
);

function isPassedOn(descriptor: number): boolean {
  if (descriptor <= STDERR) return false;
  try {
    const flags = /^flags:\s*(\d+)/m.exec(readFileSync(`${DETAILS}/${descriptor}`, "utf8"))?.[1] ?? "0";
    return (Number.parseInt(flags, 8) & O_CLOEXEC) === 0;
  } catch (error) {
    // The descriptor has been closed since the listing, as the listing's own descriptor has.
    if (errorCode(error) === "ENOENT") return false;
    throw error;
  }
}
