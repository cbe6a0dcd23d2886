import type { Extension } from "@codex/extension";
import { modelTraits } from "@codex/models";
import type { Scripts } from "./scripts.ts";
import { scriptTools } from "./tools.ts";

/** These tools wait for the user, so they are offered directly and not through scripts. */
const DIRECT = new Set(["request_user_input"]);

export const codeMode: Extension = {
  name: "Code mode",
  join(thread) {
    const { enabled } = thread.loaded.config.code_mode ?? {};
    if (enabled === false) return null;
    let scripts: Scripts | undefined;
    const open = async (): Promise<Scripts> => {
      const { Scripts } = await import("./scripts.ts");
      return (scripts ??= new Scripts(thread));
    };
    return {
      offerTools({ model, shown, deferred }) {
        if (!enabled && !modelTraits(model).callsToolsFromCode) return undefined;
        const inner = shown.filter(({ name }) => !DIRECT.has(name));
        if (inner.length + deferred.length === 0) return undefined;
        return [...scriptTools({ shown: inner, deferred }, open), ...shown.filter(({ name }) => DIRECT.has(name))];
      },
      beforeApproval({ callId }) {
        scripts?.noteQuestion(callId);
        return undefined;
      },
      endTurn: () => scripts?.endTurn(),
      close: () => scripts?.endTurn(),
    };
  },
};
