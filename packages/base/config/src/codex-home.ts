import { homedir } from "node:os";
import { join } from "node:path";
import { resolvePath } from "@codex/host";

/** The folder that holds the user's config, credentials and threads. */
export function findCodexHome(env: NodeJS.ProcessEnv): string {
  return env.CODEX_HOME ? resolvePath(process.cwd(), env.CODEX_HOME) : join(env.HOME || homedir(), ".codex");
}
