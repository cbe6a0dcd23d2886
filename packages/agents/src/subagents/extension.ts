import type { Extension, Participant, ThreadPort } from "@codex/extension";
import type { Tool } from "@codex/tools";
import type { Workforce } from "../workforce.ts";
import { Brood } from "./brood.ts";
import { controlTools } from "./control-tools.ts";
import { spawnTool } from "./spawn-tool.ts";

const DEFAULT_MAX_DEPTH = 1;
/** How soon a message from the user is noticed while the agents are waited for. */
const LOOK_UP_MS = 250;

function participant(port: ThreadPort, workforce: Workforce): Participant {
  const brood = new Brood(workforce, port.id);
  const controls = controlTools(brood);
  let spawn: Tool[] = [];
  return {
    async beginTurn() {
      const roles = await workforce.roles(port.loaded);
      for (const warning of roles.warnings) port.warn(warning);
      spawn = [spawnTool(brood, workforce, roles)];
    },
    tools: () => (brood.children.length > 0 ? [...spawn, ...controls] : spawn),

    /** No agent outlives its parent's turn, so that the turn's cost, checkpoint and questions include all of theirs. */
    async beforeStop(_, { signal }) {
      const isWaiting = (): boolean => brood.running.length > 0 && !signal.aborted && !brood.parent.activeTurn?.hasNews;
      while (isWaiting()) await brood.waitForOne(brood.running, LOOK_UP_MS, signal);
      const reports = brood
        .takeNews()
        .map(({ name, state }) => `The agent ${name} ended (${state.status}):\n${state.message ?? ""}`);
      return reports.length > 0 ? reports.join("\n\n") : undefined;
    },

    async endTurn() {
      await Promise.all(brood.running.map((child) => brood.interrupt(child)));
    },
    async close() {
      await Promise.all(brood.children.map((child) => brood.close(child)));
    },
  };
}

export function subAgents(workforce: Workforce): Extension {
  return {
    name: "Sub-agents",
    join(port) {
      const { agents, features } = port.loaded.config;
      const mayStartAny =
        features?.multi_agent !== false &&
        agents?.enabled !== false &&
        (port.parent?.depth ?? 0) < (agents?.max_depth ?? DEFAULT_MAX_DEPTH);
      return mayStartAny ? participant(port, workforce) : null;
    },
  };
}
