import { join } from "node:path";
import { AppServerClient, type OpenTransport } from "@codex/app-server-client";
import { distFolder } from "@codex/host";
import type { Agent } from "./agent.ts";
import { commandAgent } from "./command-agent.ts";
import { ownAgent, type OwnAgentOptions } from "./own-agent.ts";

export interface AgentOptions extends OwnAgentOptions {
  server: OpenTransport;
  agentCommand?: string;
}

/** The build puts it beside the bundle. */
export function builtInSuite(): string {
  return join(distFolder(), "suite.jsonl");
}

/** The server runs our own agent, and sandboxes the commands that judge any agent. */
export async function withAgent<Result>(
  options: AgentOptions,
  work: (agent: Agent, client: AppServerClient) => Promise<Result>,
): Promise<Result> {
  const client = await AppServerClient.connect(options.server, { name: "codex_eval", optOut: ["turn/diff/updated"] });
  try {
    return await work(options.agentCommand ? commandAgent(options.agentCommand) : ownAgent(client, options), client);
  } finally {
    await client.close();
  }
}
