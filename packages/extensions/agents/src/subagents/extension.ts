import type { Extension, Participant, ThreadPort } from "@codex/extension";
import type { Tool } from "@codex/tools";
import { agentCall, type AgentSpawner } from "../agent-spawner.ts";
import { aboutChildren, SubAgents } from "./sub-agents.ts";
import { controlTools } from "./control-tools.ts";
import { spawnTool } from "./spawn-tool.ts";

const DEFAULT_MAX_DEPTH = 1;
/** How soon a message from the user is noticed while the agents are waited for. */
const INPUT_POLL_MS = 250;

function participant(port: ThreadPort, spawner: AgentSpawner): Participant {
  const subAgents = new SubAgents(spawner.threads, port.id);
  const controls = controlTools(subAgents);
  let spawn: Tool[] = [];
  return {
    async beginTurn() {
      const roles = await spawner.roles(port.loaded);
      for (const warning of roles.warnings) port.warn(warning);
      spawn = [spawnTool(subAgents, spawner, roles)];
    },
    tools: () => (subAgents.children.length > 0 ? [...spawn, ...controls] : spawn),

    /** No agent outlives its parent's turn, so that the turn's cost, checkpoint and questions include all of theirs. */
    async beforeStop(_, { signal }) {
      const isWaiting = (): boolean =>
        subAgents.running.length > 0 && !signal.aborted && !subAgents.parent.activeTurn?.hasPendingInput;
      while (isWaiting()) await subAgents.waitForOne(subAgents.running, INPUT_POLL_MS, signal);
      const ended = subAgents.takeUnreported();
      if (ended.length === 0) return undefined;
      // The user gets to read the reports too, as if the model had waited for them.
      subAgents.parent.activeTurn?.addItem(
        agentCall(port.id, "wait", { status: "completed", ...aboutChildren(ended) }),
      );
      return ended
        .map(({ name, state }) => `The agent ${name} ended (${state.status}):\n${state.message ?? ""}`)
        .join("\n\n");
    },

    async endTurn() {
      await Promise.all(subAgents.running.map((child) => subAgents.interrupt(child)));
    },
    async close() {
      await Promise.all(subAgents.children.map((child) => subAgents.close(child)));
    },
  };
}

export function subAgents(spawner: AgentSpawner): Extension {
  return {
    name: "Sub-agents",
    join(port) {
      const { agents, features } = port.loaded.config;
      const mayStartAny =
        features?.multi_agent !== false &&
        agents?.enabled !== false &&
        (port.parent?.depth ?? 0) < (agents?.max_depth ?? DEFAULT_MAX_DEPTH);
      return mayStartAny ? participant(port, spawner) : null;
    },
  };
}
