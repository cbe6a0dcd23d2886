export { runApplyPatchCommand } from "./command.ts";
export { describeEdit, unifiedDiff } from "./diff.ts";
export { type Hunk, type HunkLine, parsePatch, type Section } from "./parse.ts";
export { PatchError } from "./patch-error.ts";
export { EditPlan, type Unmask, type Unmasking } from "./plan.ts";
export { patchInScript, type ShellPatch } from "./shell-form.ts";
