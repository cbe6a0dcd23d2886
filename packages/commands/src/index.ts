export { doctor } from "./doctor.ts";
export { listLogins, loginStatus, loginWithKey, logout, signIn, useAccount } from "./login.ts";
export { listModels } from "./models.ts";
export { type Command, runCommand } from "./run-command.ts";
