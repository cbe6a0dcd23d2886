import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { trustedEnvironment } from "@codex/config";
import type { ThreadPort } from "@codex/extension";
import type { Confinement } from "@codex/protocol";
import { type Access, type CallContext, runWithInput, type ShownResult, ToolError } from "@codex/tools";
import { perform } from "./actions.ts";
import type { DesktopInput } from "./input.ts";
import { locateDesktop } from "./locate.ts";
import { macScreen } from "./macos.ts";
import type { RunProgram } from "./screen.ts";
import { x11Screen } from "./x11.ts";

const TIMEOUT_MS = 15_000;
const MS_PER_CHARACTER = 30;
const WAIT_MS = 1000;
const LOOKING = new Set<DesktopInput["action"]>(["screenshot", "screen_size", "cursor_position"]);

interface Plan {
  access: Access;
  run: (confinement: Confinement | null) => Promise<ShownResult>;
}

/** An approval for the thread covers either looking, or the mouse and keyboard. */
function accessFor({ action, ...details }: DesktopInput): Access {
  const onlyReads = LOOKING.has(action);
  const words = Object.entries(details).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  const subject = ["desktop:", action, ...words].join(" ");
  return {
    kind: "external",
    subject,
    grant: `desktop ${onlyReads ? "looking" : "input"}`,
    onlyReads,
    needs: "fullAccess",
  };
}

async function wait(ms: number, signal: AbortSignal): Promise<ShownResult> {
  await sleep(ms, undefined, { signal }).catch(() => Promise.reject(new ToolError("The wait was aborted.")));
  return { text: "Done." };
}

export async function planCall(input: DesktopInput, thread: ThreadPort, { cwd, signal }: CallContext): Promise<Plan> {
  // As it is not concurrent, a screenshot that follows it waits for it.
  if (input.action === "wait")
    return { access: { kind: "none" }, run: () => wait(input.duration_ms ?? WAIT_MS, signal) };
  const { commands } = thread;
  const inherited = trustedEnvironment({ env: await commands.variables(false), cwd, codexHome: commands.codexHome });
  const found = locateDesktop({ loaded: thread.loaded, cwd, env: inherited });
  if ("problem" in found) {
    const error = new ToolError(`${found.problem} Tell the user: ${found.fix}`);
    return { access: { kind: "none" }, run: () => Promise.reject(error) };
  }
  // xdotool reads text by the locale.
  const env = found.system === "x11" ? { ...inherited, DISPLAY: found.display, LC_ALL: "C.UTF-8" } : inherited;
  const timeoutMs = TIMEOUT_MS + (input.text?.length ?? 0) * MS_PER_CHARACTER;
  // A drag is brief, and one that was cut short would leave its button held.
  const stop = input.action === "mouse_drag" ? new AbortController().signal : signal;
  return {
    access: accessFor(input),
    run(confinement) {
      const run: RunProgram = async (argv, text = "") => {
        const { end, stdout, stderr } = await runWithInput({
          argv,
          cwd,
          env,
          input: text,
          timeoutMs,
          signal: signal.aborted ? signal : stop,
          confinement,
        });
        if (end === 0) return stdout;
        const ending = typeof end === "number" ? `exited with code ${end}` : `was stopped (${end})`;
        const where = found.system === "x11" ? ` on display ${found.display}` : "";
        throw new ToolError(`${basename(argv[0] ?? "")} ${ending}${where}. ${stderr.trim().slice(0, 500)}`);
      };
      return perform(input, (found.system === "x11" ? x11Screen : macScreen)(found, run));
    },
  };
}
