export { checkScenarios, compareResults, listScenarios } from "./inspect.ts";
export { runWorker } from "./queue/worker.ts";
export { runEval } from "./run.ts";
export type { AgentOptions } from "./session.ts";
