import type { AgentCall } from "@codex/protocol";

const VERBS: Record<AgentCall["tool"], string> = {
  spawnAgent: "Started an agent",
  wait: "Waited for agents",
  sendInput: "Told an agent",
  sendMessage: "Told an agent",
  followupTask: "Gave an agent more",
  resumeAgent: "Resumed an agent",
  interruptAgent: "Stopped an agent",
  closeAgent: "Closed an agent",
  listAgents: "Listed the agents",
};

/** What was done, and what was said in it. */
export function agentCallText({ tool, prompt, agentsStates, status }: AgentCall): [verb: string, detail: string] {
  const reports = Object.values(agentsStates).map((state) => state.message ?? state.status);
  return [
    status === "failed" ? "Could not reach an agent" : VERBS[tool],
    prompt ?? (tool === "wait" ? reports.join(" · ") : ""),
  ];
}
