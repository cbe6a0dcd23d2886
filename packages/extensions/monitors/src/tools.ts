import { lazy } from "@codex/protocol";
import { defineTool, shownAction, type Tool, ToolError } from "@codex/tools";
import * as z from "zod";
import type { ThreadMonitors } from "./thread-monitors.ts";

const DEFAULT_TIMEOUT_MS = 300_000;
const MAX_TIMEOUT_MS = 24 * 60 * 60 * 1000;

const StartInput = lazy(() =>
  z.strictObject({
    command: z.string().trim().min(1).describe("A shell command. Make it print only lines that matter, unbuffered."),
    description: z.string().trim().min(1).max(200).describe("What is watched, in a few words."),
    timeout_ms: z.number().int().positive().max(MAX_TIMEOUT_MS).optional().describe("End it then. Default 300000."),
    persistent: z.boolean().optional().describe("With no timeout_ms, it runs until it is stopped."),
  }),
);
const ListInput = lazy(() => z.strictObject({}));
const StopInput = lazy(() => z.strictObject({ id: z.coerce.number().int() }));

function listing(watch: ThreadMonitors): string {
  const rows = watch.running.map(
    ({ id, options, lineCount }) => `${id}: ${options.description} (${options.command}), lines so far: ${lineCount}`,
  );
  return rows.join("\n") || "No monitor is running.";
}

function startTool(watch: ThreadMonitors): Tool {
  return defineTool({
    name: "monitor_start",
    description:
      "Watch a background command, such as a log or a test watcher. Its lines come to you as events, also after your turn has ended, so do not poll.",
    input: StartInput,
    deferred: true,
    readOnly: false,
    prepare(input, context) {
      const { command, description } = input;
      const timeoutMs = input.timeout_ms ?? (input.persistent ? undefined : DEFAULT_TIMEOUT_MS);
      const access = {
        kind: "command",
        script: command,
        cwd: context.cwd,
        escalate: false,
        justification: null,
      } as const;
      return shownAction({ tool: "monitor_start", input, access }, context, async (confinement) => {
        const { id } = await watch.start({ command, description, timeoutMs }, confinement, context);
        return { text: `Monitor ${id} runs ${timeoutMs ? `for up to ${timeoutMs / 1000} s` : "until it is stopped"}.` };
      });
    },
  });
}

function listTool(watch: ThreadMonitors): Tool {
  return defineTool({
    name: "monitor_list",
    description: "List the running monitors.",
    input: ListInput,
    deferred: true,
    readOnly: true,
    prepare: (input, context) =>
      shownAction({ tool: "monitor_list", input, access: { kind: "none" } }, context, () =>
        Promise.resolve({ text: listing(watch) }),
      ),
  });
}

function stopTool(watch: ThreadMonitors): Tool {
  return defineTool({
    name: "monitor_stop",
    description: "End a monitor.",
    input: StopInput,
    deferred: true,
    readOnly: false,
    prepare: (input, context) =>
      shownAction({ tool: "monitor_stop", input, access: { kind: "none" } }, context, async () => {
        const monitor = watch.running.find(({ id }) => id === input.id);
        if (!monitor) throw new ToolError(`There is no monitor ${input.id}; it may have ended.\n${listing(watch)}`);
        await monitor.stop();
        return { text: `Monitor ${monitor.id} has ended.` };
      }),
  });
}

export function monitorTools(watch: ThreadMonitors): Tool[] {
  return [startTool(watch), listTool(watch), stopTool(watch)];
}
