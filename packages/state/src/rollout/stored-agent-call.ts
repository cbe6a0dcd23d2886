import { AgentCall, type AgentState, type Infer, lazy, toSnakeCase } from "@codex/protocol";
import * as z from "zod";
import { toCamelCase } from "./spelling.ts";

export const StoredAgentCall = lazy(() =>
  z.object({
    type: z.literal("CollabAgentToolCall"),
    id: z.string(),
    tool: z.string(),
    status: z.string(),
    sender_thread_id: z.string(),
    receiver_thread_ids: z.array(z.string()),
    receiver_agents: z
      .array(z.object({ thread_id: z.string(), agent_nickname: z.string() }))
      .optional()
      .catch(undefined),
    prompt: z.string().nullish(),
    model: z.string().nullish(),
    reasoning_effort: z.string().nullish(),
    agents_states: z.record(z.string(), z.union([z.string(), z.record(z.string(), z.string().nullable())])),
  }),
);
type StoredAgentCall = Infer<typeof StoredAgentCall>;

function storeState({ status, message }: AgentState): StoredAgentCall["agents_states"][string] {
  return status === "completed" || status === "errored" ? { [status]: message } : toSnakeCase(status);
}

export function storeAgentCall(call: AgentCall): StoredAgentCall {
  return {
    type: "CollabAgentToolCall",
    id: call.id,
    tool: toSnakeCase(call.tool),
    status: toSnakeCase(call.status),
    sender_thread_id: call.senderThreadId,
    receiver_thread_ids: call.receiverThreadIds,
    receiver_agents:
      call.agentNames && Object.entries(call.agentNames).map(([id, name]) => ({ thread_id: id, agent_nickname: name })),
    prompt: call.prompt,
    model: call.model,
    reasoning_effort: call.reasoningEffort,
    agents_states: Object.fromEntries(Object.entries(call.agentsStates).map(([id, state]) => [id, storeState(state)])),
  };
}

export function restoreAgentCall(stored: StoredAgentCall): AgentCall | null {
  const states = Object.entries(stored.agents_states).map(([id, state]) => {
    const [status = "", message = null] = typeof state === "string" ? [state] : (Object.entries(state)[0] ?? []);
    return [id, { status: toCamelCase(status), message }] as const;
  });
  const names = (stored.receiver_agents ?? []).map(({ thread_id: id, agent_nickname: name }) => [id, name] as const);
  const call = {
    type: "collabAgentToolCall",
    id: stored.id,
    tool: toCamelCase(stored.tool),
    status: toCamelCase(stored.status),
    senderThreadId: stored.sender_thread_id,
    receiverThreadIds: stored.receiver_thread_ids,
    prompt: stored.prompt ?? null,
    model: stored.model ?? null,
    reasoningEffort: stored.reasoning_effort ?? null,
    agentsStates: Object.fromEntries(states),
    ...(names.length > 0 && { agentNames: Object.fromEntries(names) }),
  };
  return AgentCall().safeParse(call).data ?? null;
}
