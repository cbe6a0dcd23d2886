// A process on macOS can drop its variables and leave its parent, but it cannot leave its Seatbelt profile. So a command's
// profile allows a service that does not exist, named after the command's mark, and macOS is asked who may look that up.
import { lazy, tryOr } from "@codex/protocol";
import { loadKoffi } from "../linux/load-koffi.ts";

type SandboxCheck = (pid: number, operation: string, filter: number, type: "str", name: string) => number;

/** `SANDBOX_FILTER_GLOBAL_NAME`, with `SANDBOX_CHECK_NO_REPORT`. */
const BY_NAME_QUIETLY = 0x40_00_00_02;
const [ALLOWED, DENIED] = [0, 1];

/** Null on other systems. */
const sandboxCheck = lazy(() =>
  tryOr(() => loadKoffi().load(null).func("int sandbox_check(int, const char *, int, ...)") as SandboxCheck, null),
);

export function seatbeltMarkRule(mark: string): string {
  return `(allow mach-lookup (global-name "${mark}"))`;
}

/** Any other process gets one answer for both names: it may look up every service, or neither of these. */
export function hasSeatbeltMark(pid: number, mark: string): boolean {
  const answerFor = (name: string): number | undefined =>
    sandboxCheck()?.(pid, "mach-lookup", BY_NAME_QUIETLY, "str", name);
  return answerFor(`${mark}_`) === DENIED && answerFor(mark) === ALLOWED;
}
