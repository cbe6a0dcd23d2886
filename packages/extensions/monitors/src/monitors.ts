import type { Extension } from "@codex/extension";
import { monitorTools } from "./tools.ts";
import { ThreadMonitors } from "./thread-monitors.ts";

export const monitors: Extension = {
  name: "monitors",
  join(thread) {
    if (thread.loaded.config.features?.shell_tool === false) return null;
    const watch = new ThreadMonitors(thread);
    const tools = monitorTools(watch);
    return {
      tools: () => tools,
      beginTurn(turn) {
        if (turn.kind === "chat") watch.deliver();
      },
      onMessage() {
        watch.resume();
        return undefined;
      },
      afterTool(_use, _result, turn) {
        if (turn.kind === "chat") watch.deliver();
        return undefined;
      },
      endTurn(_turn, { status }) {
        // After Esc or a failure, another turn is the last thing that the user wants.
        if (status === "completed") watch.turnEnded();
        else watch.pause();
      },
      // The thread ends its commands itself.
      close: () => watch.pause(),
    };
  },
};
