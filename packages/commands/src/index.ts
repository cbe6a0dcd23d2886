export { doctor } from "./doctor.ts";
export { listLogins, loginStatus, loginWithKey, logout, signIn, useAccount } from "./login.ts";
export { listModels } from "./models.ts";
export { type Command, runCommand } from "./run-command.ts";
export { checkRules, listDecisions } from "./policy.ts";
export { deleteThread, searchThreads, setArchived } from "./threads.ts";
export { listCheckpoints, restore } from "./undo.ts";
export { addMemory, listMemories, settleMemories } from "./memory.ts";
