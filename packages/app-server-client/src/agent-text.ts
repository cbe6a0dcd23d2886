import type { AgentCall, Goal } from "@codex/protocol";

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

export function goalText({ id, status, rounds, maxRounds }: Goal): string {
  const done = `${rounds.length} round${rounds.length === 1 ? "" : "s"}`;
  if (status === "active") return `Goal ${id}: round ${rounds.length + 1} of ${maxRounds}.`;
  if (status === "paused") return `Goal ${id} is paused after ${done}.`;
  return `Goal ${id} ${status === "failed" ? "failed" : `was ${status}`} after ${done}.`;
}
