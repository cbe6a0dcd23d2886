import { text } from "node:stream/consumers";
import { PatchError } from "./patch-error.ts";
import { EditPlan } from "./plan.ts";
import type { WriteOptions } from "./write.ts";

const USAGE = "Usage: apply_patch PATCH, or apply_patch with the patch on standard input.\n";

/** The `apply_patch` executable. Returns its exit code: 0, 1 if the patch was refused, or 2 for wrong usage. */
export async function runApplyPatchCommand(args: string[], options: WriteOptions): Promise<number> {
  const patch = args[0] ?? (process.stdin.isTTY ? "" : await text(process.stdin));
  if (args.length > 1 || patch.trim() === "") {
    process.stderr.write(USAGE);
    return 2;
  }
  try {
    const plan = new EditPlan(process.cwd());
    plan.addPatch(patch);
    process.stdout.write(plan.commit(options).summary);
    return 0;
  } catch (error) {
    if (!(error instanceof PatchError)) throw error;
    process.stderr.write(`${error.message}\n`);
    return 1;
  }
}
