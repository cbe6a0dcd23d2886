// `dist/bin/apply_patch`, which commands find on their PATH.
import { runApplyPatchCommand } from "@codex/apply-patch";
import { copyExtendedAttributes } from "@codex/host";

// A journal that a sandboxed command could write must never be replayed. Undo covers this command like any other.
const options = { journal: null, copyAttributes: copyExtendedAttributes };
void runApplyPatchCommand(process.argv.slice(2), options).then((status) => (process.exitCode = status));
