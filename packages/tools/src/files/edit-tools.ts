import { existsSync } from "node:fs";
import { basename, relative } from "node:path";
import { EditPlan, journalIn, PatchError } from "@codex/apply-patch";
import { copyExtendedAttributes, expandHome } from "@codex/host";
import { errorMessage, firstFew, type Infer, lazy } from "@codex/protocol";
import * as z from "zod";
import { UNLISTED } from "../schema.ts";
import { type Action, type CallContext, type Tool, ToolError, type ToolItem } from "../tool.ts";
import { checkVisible, folderError, resolveToolPath } from "./access.ts";
import { withNearPaths } from "./near-paths.ts";

const MAX_NAMED_FILES = 5;

const PATCH_GRAMMAR = String.raw`start: "*** Begin Patch\n" section+ "*** End Patch" "\n"?
section: create | remove | edit
create: "*** Add File: " PATH ADDED*
remove: "*** Delete File: " PATH
edit: "*** Update File: " PATH (rename edits? | edits)
rename: "*** Move to: " PATH
edits: (ANCHOR | KEPT | REMOVED | ADDED)+ "*** End of File\n"?
PATH: /[^\n]+\n/
ANCHOR: /@@( [^\n]*)?\n/
KEPT: / [^\n]*\n/
REMOVED: /-[^\n]*\n/
ADDED: /\+[^\n]*\n/
`;

const PATCH_DESCRIPTION = `Change files with a patch; all of it applies or none. Give about 3 lines of context, and hunks in file order.
*** Begin Patch
*** Add File: new.txt
+each line
*** Update File: a.py
*** Move to: b.py (optional)
@@ def enclosing_line():
 context
-old
+new
*** Delete File: old.txt
*** End Patch`;

const PatchInput = lazy(() => z.strictObject({ input: z.string().describe("The whole patch.") }));
const WriteInput = lazy(() => z.strictObject({ path: z.string(), content: z.string() }));
const EditInput = lazy(() =>
  z.strictObject({
    path: z.string(),
    old_text: z.string(),
    new_text: z.string(),
    replace_all: z.boolean().optional(),
    occurrences: z.int().min(1).optional().meta(UNLISTED),
    after_line: z.int().min(0).optional().meta(UNLISTED),
  }),
);

export const applyPatchTool: Tool<Infer<typeof PatchInput>> = {
  name: "apply_patch",
  description: PATCH_DESCRIPTION,
  input: PatchInput,
  grammar: PATCH_GRAMMAR,
  readOnly: false,
  prepare: ({ input }, context) => patchAction(input, context.cwd, context),
};

export const writeFileTool: Tool<Infer<typeof WriteInput>> = {
  name: "write_file",
  description: "Create a file, with its folders, or replace all text of one that you have read.",
  input: WriteInput,
  readOnly: false,
  prepare: ({ path, content }, context) =>
    fileAction(path, context, (plan) => plan.addWrite(expandHome(path), content)),
};

export const editFileTool: Tool<Infer<typeof EditInput>> = {
  name: "edit_file",
  description: "Replace old_text in a file. It must occur once, unless replace_all is set.",
  input: EditInput,
  readOnly: false,
  prepare({ path, old_text, new_text, replace_all = false, occurrences, after_line }, context) {
    if (after_line !== undefined && old_text === "")
      return fileAction(path, context, (plan) => plan.addInsertion(expandHome(path), after_line, new_text));
    const replacement = { oldText: old_text, newText: new_text, all: replace_all, count: occurrences };
    return fileAction(path, context, (plan) => plan.addReplacement(expandHome(path), replacement));
  },
};

export function patchAction(patch: string, cwd: string, context: CallContext): Action {
  return editAction(cwd, context, (plan) => plan.addPatch(patch));
}

function fileAction(name: string, context: CallContext, fill: (plan: EditPlan) => void): Action {
  const path = resolveToolPath(context.cwd, name);
  const error = folderError(context, path);
  return error ? refusal([path], error, context) : editAction(context.cwd, context, fill);
}

function editAction(cwd: string, context: CallContext, fill: (plan: EditPlan) => void): Action {
  const plan = new EditPlan(cwd, context.unmask);
  try {
    fill(plan);
    // Fails early, so that the user is not asked about a write that cannot be made. A hidden file is left to the
    // policy's error.
    for (const each of plan.overwrites) if (!context.isHidden(each.path)) context.checkOverwrite?.(each);
  } catch (error) {
    return refusal(plan.paths, forModel(error), context);
  }
  const item = {
    type: "fileChange",
    id: context.callId,
    changes: plan.changes,
    status: "inProgress",
  } satisfies ToolItem;
  return {
    access: { kind: "write", paths: plan.paths },
    item,
    run() {
      checkVisible(context, plan.paths);
      for (const each of plan.overwrites) context.checkOverwrite?.(each);
      try {
        const options = { journal: journalIn(context.codexHome), copyAttributes: copyExtendedAttributes };
        const { summary, edits } = plan.commit(options);
        return { text: summary, edits, item: { ...item, status: "completed" } };
      } catch (error) {
        throw forModel(error);
      }
    },
  };
}

/** The error can quote the files that were read, so the model gets it only once it is known that it may see them. */
function refusal(paths: string[], error: unknown, context: CallContext): Action {
  if (paths.length === 0) throw error;
  return {
    access: { kind: "read", paths },
    attempt: `change ${firstFew(
      paths.map((path) => relative(context.cwd, path) || "."),
      MAX_NAMED_FILES,
    )}`,
    async run() {
      checkVisible(context, paths);
      const missing = paths.findLast((path) => !existsSync(path) && errorMessage(error).includes(basename(path)));
      throw missing ? await withNearPaths(error, missing, context) : error;
    },
  };
}

function forModel(error: unknown): unknown {
  return error instanceof PatchError ? new ToolError(error.message) : error;
}
