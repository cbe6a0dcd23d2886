import { isSupported, trySyscall } from "@codex/host";
import { errorMessage } from "@codex/protocol";
import type { LinuxBackend } from "../backend.ts";
import { Supervisor } from "./supervisor.ts";

/** Why neither of Linux's back ends can work, if that is so. */
export function linuxProblem(): string | null {
  if (!isSupported(process.arch)) return `The sandbox needs an x64 or arm64 processor, and this is ${process.arch}.`;
  try {
    trySyscall("getuid");
    return null;
  } catch (error) {
    const [cause] = errorMessage(error).split("\n");
    return `The sandbox needs Koffi's addon (${cause}): install codex again, with its optional dependencies.`;
  }
}

/** Takes each step that a command needs. Rejects with the cause if one fails. */
export async function tryBackend(backend: LinuxBackend): Promise<LinuxBackend> {
  const confinement = { writable: [], protected: [], hidden: [], network: false };
  const supervisor = await Supervisor.start({ ownSession: false });
  try {
    const isolation = await backend.isolate(supervisor, confinement);
    try {
      const view = await isolation.view({ confinement, binds: [] });
      await view
        .fork({ files: [], terminal: "none" })
        .then((helper) => helper.close())
        .finally(() => view.close());
      return backend;
    } finally {
      isolation.close();
    }
  } finally {
    supervisor.close();
  }
}
