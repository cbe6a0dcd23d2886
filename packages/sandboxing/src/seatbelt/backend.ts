import { preparePipes } from "@codex/host";
import { errorMessage } from "@codex/protocol";
import type { Backend, Unavailable } from "../backend.ts";
import { SeatbeltIsolation } from "./isolation.ts";
import { ownMachinePort, portsOf } from "./ports.ts";
import { trySeatbelt } from "./probe.ts";
import { Watchdog } from "./watchdog.ts";

const SANDBOX_EXEC = "/usr/bin/sandbox-exec";

/** `program` takes the arguments of `sandbox-exec`. */
export function seatbelt(program: string): Backend<Watchdog> {
  return {
    name: "seatbelt",
    caveats: ({ network }) => [
      "Its profiles have never been run on macOS, so do not rely on them alone.",
      ...(network ? [] : ["A running command can reach a server that you start on this machine after it."]),
    ],
    supervise: () => Watchdog.start(),
    isolate: (watchdog) => Promise.resolve(new SeatbeltIsolation(program, watchdog)),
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
    return seatbelt(program);
  } catch (error) {
    const needs = "It needs macOS 13 or later, and cannot start inside another sandbox.";
    return { problem: `Seatbelt does not work here (${errorMessage(error)}). ${needs}` };
  }
}
