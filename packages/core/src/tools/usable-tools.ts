// Leaves out of the offer what the thread's permissions would refuse anyway. A call may still use it, and is told why not.
import { isRecord } from "@codex/protocol";
import { type Tool, toolSpec } from "@codex/tools";
import type { Abilities } from "../prompt/environment.ts";

const ESCALATION = ["sandbox_permissions", "additional_permissions", "justification", "prefix_rule"];

export function usableTools(builtIn: Tool[], { canEscalate, canReachHosts }: Abilities, allowsLogin: boolean): Tool[] {
  const useless = [...(canEscalate ? [] : ESCALATION), ...(allowsLogin ? [] : ["login"])];
  return builtIn
    .filter(({ name }) => canReachHosts || name !== "web_fetch")
    .map((tool) => {
      if (tool.name !== "exec_command" || useless.length === 0) return tool;
      const { parameters } = toolSpec(tool);
      const all = Object.entries(isRecord(parameters.properties) ? parameters.properties : {});
      const properties = Object.fromEntries(all.filter(([name]) => !useless.includes(name)));
      return { ...tool, parameters: { ...parameters, properties } };
    });
}
