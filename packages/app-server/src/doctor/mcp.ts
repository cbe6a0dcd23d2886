import { launchFault, type ServerSettings } from "@codex/mcp";
import type { DoctorCheck } from "@codex/protocol";
import { fault, ok, warning } from "./check.ts";

/** Starts no server. There is no line where none is switched on. */
export function checkMcp(all: ServerSettings[], env: NodeJS.ProcessEnv): DoctorCheck[] {
  const servers = all.filter(({ config }) => config.enabled !== false);
  if (servers.length === 0) return [];
  const broken = servers.filter((server) => launchFault(server, env) !== null);
  if (broken.length === 0) {
    return [ok("mcp", `Set up: ${servers.map(({ name }) => name).join(", ")}. codex mcp check tries each.`)];
  }
  const report = broken.some(({ config }) => config.required) ? fault : warning;
  const detail = broken.map((server) => `${server.name}: ${launchFault(server, env)}`).join("\n");
  return [report("mcp", detail, "Correct each, or remove it with codex mcp remove.")];
}
