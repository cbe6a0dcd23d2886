import type { Extension } from "@codex/extension";
import { defineTool, shownAction } from "@codex/tools";
import { DesktopInput } from "./input.ts";

export const desktop: Extension = {
  name: "The desktop",
  join(thread) {
    if (!thread.loaded.config.desktop?.enabled) return null;
    const tools = [
      defineTool({
        name: "computer_use",
        description:
          "See the user's screen, and use their mouse and keyboard. Take a screenshot before you act, and another to check what happened.",
        input: DesktopInput,
        deferred: true,
        readOnly: false,
        async prepare(input, context) {
          const { planCall } = await import("./plan.ts");
          const { access, run } = await planCall(input, thread, context);
          return shownAction({ tool: "computer_use", input, access }, context, run);
        },
      }),
    ];
    return { tools: () => tools };
  },
};
