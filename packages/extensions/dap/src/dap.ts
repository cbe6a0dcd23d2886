import type { Extension } from "@codex/extension";
import { defineTool, shownAction } from "@codex/tools";
import type { Debugger } from "./debugger.ts";
import { DebugInput } from "./input.ts";

export const dap: Extension = {
  name: "dap",
  join(thread) {
    if (thread.loaded.config.features?.shell_tool === false) return null;
    let debug: Debugger | undefined;
    const tool = defineTool({
      name: "debug",
      description:
        "Run a program under a debugger: breakpoints, steps, the stack, variables and expressions. launch, continue and the steps return where it stopped, with its output.",
      input: DebugInput,
      deferred: true,
      readOnly: false,
      async prepare(input, context) {
        const [{ Debugger }, { planCall }] = await Promise.all([import("./debugger.ts"), import("./plans.ts")]);
        debug ??= new Debugger();
        const plan = await planCall({ input, context, thread, debug });
        return shownAction({ tool: "debug", input, access: plan.access }, context, async (granted) => ({
          text: await plan.run(granted),
        }));
      },
    });
    const tools = [tool];
    return { tools: () => tools, close: () => debug?.dispose() };
  },
};
