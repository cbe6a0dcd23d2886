import type { Extension, Participant, ThreadPort } from "@codex/extension";
import { UserError } from "@codex/protocol";
import { ServerPorts } from "@codex/sandboxing";

/** Tells clients of the servers in each thread's sandbox. */
export class Ports implements Extension {
  readonly name = "Ports";
  readonly #byThread = new Map<string, ServerPorts>();

  join(thread: ThreadPort): Participant {
    const { id: threadId, commands } = thread;
    const ports = new ServerPorts(commands.sandbox, (all, news) =>
      thread.notify("thread/ports/changed", { threadId, ports: all, news }),
    );
    this.#byThread.set(threadId, ports);
    return {
      beforeChange({ kind }) {
        if (kind === "command") ports.watch();
        return undefined;
      },
      afterTool(_use, _result, { confinement }) {
        ports.hasNetwork = confinement?.network ?? true;
        if (commands.sandbox.hasJobs) ports.watch();
        return undefined;
      },
      close: () => {
        ports.close();
        if (this.#byThread.get(threadId) === ports) this.#byThread.delete(threadId);
      },
    };
  }

  of({ id }: { id: string }): ServerPorts {
    const ports = this.#byThread.get(id);
    if (!ports) throw new UserError("This thread runs no commands, so it has no servers.");
    return ports;
  }
}
