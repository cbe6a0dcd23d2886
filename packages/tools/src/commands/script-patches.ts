// The read check for patches that a longer script gives to the `apply_patch` program, which knows nothing of the thread.
import { EditPlan } from "@codex/apply-patch";
import { isWithin, realPath } from "@codex/host";
import { writeTargets } from "@codex/policy";
import { tryOr } from "@codex/protocol";
import { type CallContext, ToolError } from "../tool.ts";

const [BEGIN, END] = ["*** Begin Patch", "*** End Patch"];

/** Throws a `ToolError` if one of them would replace a file that the model has not seen, and that the script does not remove. */
export function checkScriptPatches(script: string, cwd: string, context: CallContext): void {
  if (!script.includes(BEGIN)) return;
  const { patchCalls, targets } = writeTargets(script, cwd);
  const removed = targets.filter(({ effect, only }) => !only && (effect === "remove" || effect === "move"));
  for (let start = script.indexOf(BEGIN), end; start >= 0; start = script.indexOf(BEGIN, end)) {
    end = script.indexOf(`\n${END}`, start);
    if (end < 0) return;
    const folder = (patchCalls.findLast(({ position }) => position < start) ?? patchCalls[0])?.folder;
    if (!folder) continue;
    const plan = new EditPlan(folder);
    // A patch that does not apply yet may do so once the script has got that far.
    tryOr(() => plan.addPatch(`${script.slice(start, end)}\n${END}`), undefined);
    for (const overwrite of plan.overwrites) {
      const { path } = overwrite;
      if (context.isHidden(path) || removed.some((target) => isWithin(realPath(target.path), path))) continue;
      try {
        context.checkOverwrite?.(overwrite);
      } catch (error) {
        throw error instanceof ToolError ? new ToolError(`The command did not run. ${error.message}`) : error;
      }
    }
  }
}
