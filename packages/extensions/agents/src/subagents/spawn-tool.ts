import { type HistoryItem, type Infer, isUsersOwn, lazy, textMessage, textOf, UserError } from "@codex/protocol";
import { defineTool, type Tool, ToolError } from "@codex/tools";
import * as z from "zod";
import { type Role, type Roles, specOf, withSkills } from "../roles.ts";
import { agentCall, type AgentSpawner } from "../agent-spawner.ts";
import { aboutChildren, type Child, type SubAgents } from "./sub-agents.ts";

const CHILD_INSTRUCTIONS =
  "Another agent gave you this task, and gets only your last message. Make that a complete report. Others may be editing the same files: change only what your task needs.";

const SpawnInput = lazy(() =>
  z.strictObject({
    message: z.string().min(1).describe("The whole task. The agent knows nothing else, unless you set fork_turns."),
    task_name: z
      .string()
      .regex(/^[\w-]{1,64}$/, "expected letters, digits, - and _")
      .optional(),
    agent_type: z.string().optional().describe("A role."),
    fork_turns: z
      .string()
      .regex(/^(none|all|\d+)$/, "expected none, all or a number")
      .optional()
      .describe("How much of this conversation it sees: none (default), all, or a number of turns."),
    fork_context: z.boolean().optional(),
    model: z.string().optional(),
    reasoning_effort: z.string().optional(),
  }),
);
type SpawnInput = Infer<typeof SpawnInput>;

/** The parent's messages without its tool calls. The child may use another model, and reads files itself. */
function inheritedHistory(
  items: readonly HistoryItem[],
  { fork_turns: turns, fork_context: all }: SpawnInput,
): HistoryItem[] {
  const starts = items.flatMap((item, index) => (isUsersOwn(item) ? [index] : []));
  const count = turns === "all" || all ? starts.length : Number(turns) || 0;
  if (count === 0) return [];
  return items.slice(starts.at(-count) ?? 0).flatMap((item) => {
    if (item.type !== "message") return [];
    return item.role === "assistant" ? [textMessage("assistant", textOf(item.content))] : [item].filter(isUsersOwn);
  });
}

async function spawn(input: SpawnInput, subAgents: SubAgents, spawner: AgentSpawner): Promise<Child> {
  const { parent } = subAgents;
  const { agents } = parent.setup.loaded.config;
  const isDefault = input.agent_type === undefined || input.agent_type === "default";
  const role: Role = isDefault ? { name: "default" } : await spawner.role(parent, input.agent_type ?? "");
  const spec = {
    ...specOf(role),
    name: input.task_name ?? `agent_${subAgents.children.length + 1}`,
    model: role.model ?? input.model ?? agents?.default_subagent_model,
    effort: role.model_reasoning_effort ?? input.reasoning_effort ?? agents?.default_subagent_reasoning_effort,
    instructions: [CHILD_INSTRUCTIONS, role.prompt ?? ""].join("\n\n").trim(),
    history: inheritedHistory(parent.history.items, input),
  };
  return subAgents.spawn(spec, withSkills(input.message, role));
}

export function spawnTool(subAgents: SubAgents, spawner: AgentSpawner, { byName }: Roles): Tool {
  const roles = [...byName.values()].map(({ name, description = "" }) => `${name}: ${description.slice(0, 300)}`);
  return defineTool({
    name: "spawn_agent",
    description: `Start a sub-agent with a context of its own, for work that can go on beside yours. wait_agent gives its report.\nRoles:\n${roles.join("\n")}`,
    input: SpawnInput,
    readOnly: false,
    deferred: true,
    prepare(input, { callId }) {
      const item = agentCall(subAgents.parent.id, "spawnAgent", { id: callId, prompt: input.message });
      return {
        access: { kind: "none" },
        item,
        async run() {
          const child = await spawn(input, subAgents, spawner).catch((error: unknown) => {
            throw error instanceof UserError ? new ToolError(error.message) : error;
          });
          const { name, thread } = child;
          const { model, effort: reasoningEffort } = thread.settings;
          return {
            text: JSON.stringify({ task_name: name, agent_id: thread.id }),
            item: { ...item, status: "completed", model, reasoningEffort, ...aboutChildren([child]) },
          };
        },
      };
    },
  });
}
