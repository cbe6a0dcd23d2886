export { advisor } from "./advisor.ts";
export { Goals } from "./goals/goals.ts";
export { asThreadGoal } from "./goals/rounds.ts";
export { subAgents } from "./subagents/extension.ts";
export { Teams } from "./team/teams.ts";
export { readTrajectory } from "./trajectory.ts";
export { AgentSpawner } from "./agent-spawner.ts";
export { isBuiltInRole, toolNames } from "./roles.ts";
