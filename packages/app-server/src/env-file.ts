import { readEnvFile } from "@codex/auth";

/** For a server inside another program, whose own environment is not ours to change. */
export async function withEnvFile(env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const { variables, warnings } = await readEnvFile(env);
  for (const warning of warnings) process.emitWarning(warning);
  return Object.keys(variables).length > 0 ? { ...env, ...variables } : env;
}
