// What a model with a small window is shown.
import { isRecord, type ToolSpec } from "@codex/protocol";

/** Small models favour the first tool and fill in each parameter that they see. So reading leads, and options are few. */
const PARAMETERS_OF = new Map([
  ["read_file", ["path", "offset"]],
  ["edit_file", ["path", "old_text", "new_text"]],
  ["write_file", ["path", "content"]],
  ["exec_command", ["cmd", "sandbox_permissions"]],
]);

export function isEssential(name: string): boolean {
  return PARAMETERS_OF.has(name);
}

/** A call may still use the parameters that are left out. */
export function simplified(specs: ToolSpec[]): ToolSpec[] {
  return [...PARAMETERS_OF].flatMap(([name, kept]) => {
    const spec = specs.find((each) => each.name === name);
    if (!spec || !isRecord(spec.parameters.properties)) return [];
    const properties = Object.fromEntries(
      Object.entries(spec.parameters.properties).filter(([key]) => kept.includes(key)),
    );
    return [{ ...spec, parameters: { ...spec.parameters, properties } }];
  });
}
