// The back end on @anthropic-ai/sandbox-runtime. It is the one for Windows, and runs on Linux so that it can be tested.
import { IS_WINDOWS } from "@codex/host";
import { type Confinement, errorMessage } from "@codex/protocol";
import type { Backend, Unavailable } from "../backend.ts";
import { gapsOf, unacceptedGaps, WINDOWS_GAPS, type WindowsGap } from "./gaps.ts";
import { RuntimeHelper } from "./helper.ts";
import { RuntimeIsolation } from "./isolation.ts";
import type { Readiness } from "./program.ts";
import { overruled } from "./rules.ts";
import { RuntimeSupervisor } from "./supervisor.ts";

/** A failed check is soon repeated, since the user may set the sandbox up in another window. */
const RECHECK_MS = 3000;

const NO_JOBS = "A background job ends with its command";
const ON_LINUX = `${NO_JOBS}, and no other command reaches its servers. Unset CODEX_SANDBOX_BACKEND for the full sandbox.`;
const ON_WINDOWS = [
  "It has never been run on real Windows, so do not rely on it alone.",
  `${NO_JOBS}, and programs that use Windows' own TLS cannot download.`,
];
const CLOSED_LOOPBACK =
  'Commands cannot connect to their own servers. "codex sandbox-setup --allow-loopback" allows that.';

let checked: Promise<Readiness> | undefined;

/** Never rejects. */
export function runtimeReadiness(): Promise<Readiness> {
  checked ??= RuntimeHelper.callOnce("check")
    .catch((error: unknown): Readiness => ({
      status: "notConfigured",
      problems: [errorMessage(error)],
      isLoopbackOpen: false,
    }))
    .then((readiness) => {
      if (readiness.status !== "ready") setTimeout(() => (checked = undefined), RECHECK_MS).unref();
      return readiness;
    });
  return checked;
}

function problemOf({ problems }: Readiness): string {
  // Further lines name the library's own commands.
  const cause = problems.length > 0 ? ` (${problems.map((text) => text.split("\n")[0]).join("; ")})` : "";
  return IS_WINDOWS
    ? `It is not set up${cause}. Run "codex sandbox-setup" once, which asks for an administrator's consent, or use WSL2.`
    : `The runtime back end does not work here${cause}. It needs bubblewrap and socat.`;
}

function refusalOf(gaps: WindowsGap[]): string {
  return [
    "On Windows it has gaps that have not been accepted.",
    ...gaps.map((name) => `${name}: ${WINDOWS_GAPS[name]}`),
    'Use WSL2, or run "codex sandbox-setup" in a terminal to accept them.',
  ].join(" ");
}

function windowsCaveats(readiness: Readiness): string[] {
  const accepted = `You have accepted these gaps: ${gapsOf(readiness).join(", ")}.`;
  return [...ON_WINDOWS, accepted, ...(readiness.isLoopbackOpen ? [] : [CLOSED_LOOPBACK])];
}

export async function findRuntime({ stateFolder }: Confinement): Promise<Backend<RuntimeSupervisor> | Unavailable> {
  const readiness = await runtimeReadiness();
  if (readiness.status !== "ready") return { problem: problemOf(readiness) };
  const unaccepted = IS_WINDOWS ? unacceptedGaps(readiness, stateFolder) : [];
  if (unaccepted.length > 0) {
    // The set-up that accepts the gaps may also open or close the loopback.
    checked = undefined;
    return { problem: refusalOf(unaccepted) };
  }
  const { isLoopbackOpen } = readiness;
  return {
    name: "runtime",
    lacksTerminals: IS_WINDOWS,
    caveats: (confinement) => [
      ...(IS_WINDOWS ? windowsCaveats(readiness) : [ON_LINUX]),
      ...overruled(confinement).map((path) => `${path} stays read-only, since it lies in a protected folder.`),
    ],
    supervise: () => RuntimeSupervisor.start(),
    isolate: (supervisor) => Promise.resolve(new RuntimeIsolation(supervisor, isLoopbackOpen)),
    portsOf: () => Promise.resolve([]),
    ownMachinePort: () => Promise.resolve(false),
  };
}
