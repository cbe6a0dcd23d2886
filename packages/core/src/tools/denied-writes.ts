// Takes back the files that a command creates against a `deny` rule for edits.
import type { Confinement } from "@codex/protocol";
import type { ToolResult } from "@codex/tools";
import type { JudgedCall } from "./authorize.ts";
import type { CallScope } from "./call-scope.ts";

/**
 * Runs the call. Only what appears during the call is taken back. Between calls the user is the likelier author of such
 * a file, even while a background job runs.
 */
export async function runWithoutDeniedWrites(
  { use, action }: JudgedCall,
  confinement: Confinement | null,
  { guard, sandbox }: CallScope,
): Promise<ToolResult> {
  const runsCommand = action.access.kind === "command" || use.name === "write_stdin";
  if (!runsCommand || !confinement) return action.run(confinement);
  const created = guard.watchDeniedWrites();
  const takeBack = (): string | null => sandbox.takeBack(created(), confinement);
  try {
    const result = await action.run(confinement);
    const notice = takeBack();
    return notice ? { ...result, text: `${result.text}\n${notice}` } : result;
  } catch (error) {
    takeBack();
    throw error;
  }
}
