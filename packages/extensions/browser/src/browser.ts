import type { Extension } from "@codex/extension";
import { type Action, type CallContext, defineTool, shownAction, type Tool } from "@codex/tools";
import type { Driver, Request } from "./driver.ts";
import { Batch, Step } from "./input.ts";
import { locateBrowser } from "./locate.ts";

export const browser: Extension = {
  name: "The browser",
  join(thread) {
    if (thread.loaded.config.browser?.enabled === false) return null;
    let driver: Driver | undefined;
    const prepare = async (tool: string, input: unknown, request: Request, context: CallContext): Promise<Action> => {
      const { Driver } = await import("./driver.ts");
      driver ??= new Driver(thread);
      const { access, run } = await driver.plan(request, context);
      return shownAction({ tool, input, access }, context, run);
    };
    let hasLooked = false;
    let tools: Tool[] = [
      defineTool({
        name: "browser_action",
        description:
          "Use a web page in a real browser. Begin with navigate. get_state gives the accessibility tree, with refs to use as selectors. Each result lists new console and network errors.",
        input: Step,
        deferred: true,
        readOnly: false,
        prepare: (input, context) =>
          prepare("browser_action", input, { steps: [input], isBatch: false, stopsOnError: true }, context),
      }),
      defineTool({
        name: "browser_batch",
        description: "Do several browser actions in order, and get one result for each. Begin with navigate.",
        input: Batch,
        deferred: true,
        readOnly: false,
        prepare(input, context) {
          const request = { steps: input.actions, isBatch: true, stopsOnError: input.stop_on_error ?? true };
          return prepare("browser_batch", input, request, context);
        },
      }),
    ];
    return {
      tools: () => tools,
      async beginTurn({ sandbox, cwd }) {
        if (!hasLooked) {
          hasLooked = true;
          const found = locateBrowser({ loaded: thread.loaded, cwd, env: await thread.commands.variables(false) });
          tools = tools.map((tool) => ({ ...tool, isUnavailable: "problem" in found }));
        }
        if (sandbox.type !== "dangerFullAccess" && sandbox.networkAccess === false) await driver?.closeIfUnlimited();
      },
      close: () => driver?.close(),
    };
  },
};
