import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { quoteCommand } from "@codex/host";
import { type Infer, lazy } from "@codex/protocol";
import { isPlaceholder } from "@codex/sandboxing";
import * as z from "zod";
import { type CallContext, type Tool, ToolError } from "../tool.ts";
import { isVisible, resolveToolPath, statOrRefuse, unreadable } from "./access.ts";
import { readAction } from "./read-action.ts";
import { runRipgrep } from "./run-ripgrep.ts";

const DEFAULT_DEPTH = 2;
const MAX_ENTRIES = 500;
const SKIPPED_ENTRY = /: ignoring \.\/(.*?): Ignore\(/;

const ListInput = lazy(() =>
  z.strictObject({ path: z.string(), depth: z.int().min(1).optional().describe("Default 2.") }),
);

export const listDirTool: Tool<Infer<typeof ListInput>> = {
  name: "list_dir",
  description: "List a folder, without what is ignored. Folders end in / and links in @.",
  input: ListInput,
  readOnly: true,
  prepare(input, context) {
    const path = resolveToolPath(context.cwd, input.path);
    const depth = input.depth ?? DEFAULT_DEPTH;
    const command = quoteCommand(["list_dir", input.path]);
    return readAction(context, path, { type: "listFiles", command, path: input.path }, async () => {
      if (!statOrRefuse(path).isDirectory()) throw new ToolError(`${path} is not a folder. Use read_file for a file.`);
      return listing(path, depth, await ignoredEntries(path, depth, context.signal), context);
    });
  },
};

/** ripgrep lists only files, never folders or links, but its debug log names each entry that ignore files rule out. */
async function ignoredEntries(root: string, depth: number, signal: AbortSignal): Promise<Set<string>> {
  const ignored = new Set<string>();
  let unfinished = "";
  await runRipgrep(
    ["--files", "--debug", `--max-depth=${depth}`],
    { cwd: root, target: ".", signal },
    (text, stream) => {
      if (stream === "stdout") return true;
      const lines = (unfinished + text).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) {
        const entry = SKIPPED_ENTRY.exec(line)?.[1];
        if (entry) ignored.add(entry);
      }
      return true;
    },
  );
  return ignored;
}

/** Goes level by level, so that a cut listing lacks the deepest entries. */
function listing(root: string, depth: number, ignored: Set<string>, context: CallContext): string {
  const shown: string[] = [];
  const folders = [{ name: "", level: 1 }];
  for (const folder of folders) {
    for (const entry of entriesOf(root, folder.name)) {
      const name = join(folder.name, entry.name);
      if (ignored.has(name) || !isVisible(context, join(root, name))) continue;
      if (entry.isDirectory() && isPlaceholder(join(root, name))) continue;
      if (shown.length === MAX_ENTRIES)
        return [...shown.sort(), "[There are more entries. List a subfolder.]"].join("\n");
      shown.push(name + suffixOf(entry));
      if (entry.isDirectory() && folder.level < depth) folders.push({ name, level: folder.level + 1 });
    }
  }
  return shown.sort().join("\n") || "The folder has nothing to show.";
}

function entriesOf(root: string, folder: string): Dirent[] {
  try {
    return readdirSync(join(root, folder), { withFileTypes: true });
  } catch (error) {
    // One unreadable subfolder should not spoil the listing.
    if (folder === "") throw unreadable(root, error);
    return [];
  }
}

function suffixOf(entry: Dirent): string {
  if (entry.isDirectory()) return "/";
  return entry.isSymbolicLink() ? "@" : "";
}
