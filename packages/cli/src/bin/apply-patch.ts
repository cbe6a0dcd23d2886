// `dist/bin/apply_patch`, which commands find on their PATH.
import { runApplyPatchCommand } from "@codex/apply-patch";

void runApplyPatchCommand(process.argv.slice(2)).then((status) => (process.exitCode = status));
