import { preparePipes } from "@codex/host";
import { errorMessage } from "@codex/protocol";
import type { Backend, Unavailable } from "../backend.ts";
import { SeatbeltIsolation, type SeatbeltOptions } from "./isolation.ts";
import { ownMachinePort, portsOf } from "./ports.ts";
import { trySeatbelt } from "./probe.ts";
import { Watchdog } from "./watchdog.ts";

const SANDBOX_EXEC = "/usr/bin/sandbox-exec";

const STRICT =
  "Commands cannot run a server, or have macOS check a certificate, as Go does. CODEX_SANDBOX_BACKEND=seatbelt-shared allows both.";
const SHARED = "Commands share this machine's loopback, and a certificate check can fetch an address without asking.";

export function seatbelt({ program = SANDBOX_EXEC, isShared = false }: Partial<SeatbeltOptions>): Backend<Watchdog> {
  return {
    name: "seatbelt",
    caveats: ({ network }) => [
      "Its profiles have never been run on macOS, so do not rely on them alone.",
      ...(network ? [] : [isShared ? SHARED : STRICT]),
    ],
    supervise: () => Watchdog.start(),
    isolate: (watchdog) => Promise.resolve(new SeatbeltIsolation({ program, isShared }, watchdog)),
    portsOf,
    ownMachinePort,
  };
}

export async function findSeatbelt(program = SANDBOX_EXEC): Promise<Backend | Unavailable> {
  if (!preparePipes()) {
    return { problem: "The sandbox needs Koffi's addon: install codex again, with its optional dependencies." };
  }
  try {
    await trySeatbelt(program);
    return seatbelt({ program });
  } catch (error) {
    const needs = "It needs macOS 13 or later, and cannot start inside another sandbox.";
    return { problem: `Seatbelt does not work here (${errorMessage(error)}). ${needs}` };
  }
}
