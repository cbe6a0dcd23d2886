import type { ThreadPort } from "@codex/extension";
import { shellArgv } from "@codex/host";
import { JsonObject } from "@codex/protocol";
import { defineTool, dynamicCallItem, runWithInput, type Tool } from "@codex/tools";
import type { ToolEntry } from "./parts.ts";

const MAX_NAME_LENGTH = 64;

/** A command that gets the model's arguments as JSON on its input. It runs in the thread's sandbox. */
export function pluginTool(pluginName: string, entry: ToolEntry, { commands }: ThreadPort): Tool {
  const prefix = pluginName.replaceAll(/[^\w-]/g, "_").slice(0, MAX_NAME_LENGTH - entry.name.length - 2);
  const name = `${prefix}__${entry.name}`;
  return defineTool({
    name,
    description: entry.description,
    input: JsonObject,
    parameters: entry.parameters,
    readOnly: false,
    prepare(input, { callId, cwd, signal }) {
      const item = dynamicCallItem(callId, name, input);
      return {
        access: {
          kind: "external",
          subject: `${name} ${JSON.stringify(input)}`,
          onlyReads: false,
          grant: name,
          needs: "policy",
        },
        item,
        async run(confinement) {
          const startedAt = Date.now();
          const { end, stdout, stderr, process } = await runWithInput({
            argv: shellArgv(commands.shell, entry.command),
            cwd,
            env: { ...(await commands.variables(true)), PWD: cwd, ...entry.variables },
            input: JSON.stringify(input),
            timeoutMs: entry.timeout * 1000,
            signal,
            confinement,
          });
          if (process.hasLeftovers()) await process.stop();
          const success = end === 0;
          const text = success
            ? stdout
            : `The tool failed (${typeof end === "number" ? `exit code ${end}` : end}).\n${stdout}${stderr}`;
          const status = success ? "completed" : "failed";
          return { text, item: { ...item, status, success, contentItems: null, durationMs: Date.now() - startedAt } };
        },
      };
    },
  });
}
