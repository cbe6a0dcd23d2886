import type { LinuxBackend } from "../backend.ts";
import { Supervisor } from "./supervisor.ts";
import { ownMachinePort, portsOf } from "./tcp.ts";

/** What both of Linux's back ends do alike. */
export const LINUX_COMMON: Pick<LinuxBackend, "supervise" | "portsOf" | "ownMachinePort"> = {
  supervise: (options) => Supervisor.start(options),
  portsOf: (pids) => Promise.resolve(portsOf(pids)),
  ownMachinePort: (pids, port) => Promise.resolve(ownMachinePort(pids, port)),
};
