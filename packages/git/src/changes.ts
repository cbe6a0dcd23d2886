import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { FileUpdateChange } from "@codex/protocol";
import { runGit } from "./run.ts";

const MAX_UNTRACKED_BYTES = 256 * 1024;
const MAX_UNTRACKED_FILES_READ = 200;

async function trackedChanges(cwd: string): Promise<FileUpdateChange[]> {
  const head = await runGit(["rev-parse", "--verify", "--quiet", "HEAD"], { cwd, okCodes: [0, 1] });
  const base = (head || (await runGit(["hash-object", "-t", "tree", "--stdin"], { cwd }))).trim();
  const listing = await runGit(["diff", "--no-renames", "--name-status", "-z", base], { cwd });
  const patches = (await runGit(["diff", "--no-renames", base], { cwd })).split(/^(?=diff --git )/m);
  return [...listing.matchAll(/(\w)\0([^\0]*)\0/g)].map(([, status, name = ""]) => {
    // A file that became a link, or the reverse, has a patch for each.
    const patch = patches.splice(0, status === "T" ? 2 : 1).at(-1) ?? "";
    const hunks = /^@@[^]*/m.exec(patch)?.[0] ?? "";
    const path = join(cwd, name);
    if (status !== "A" && status !== "D") return { path, kind: { type: "update", move_path: null }, diff: hunks };
    const lines = hunks.split("\n").filter((line) => /^[+-]/.test(line));
    return {
      path,
      kind: { type: status === "A" ? "add" : "delete" },
      diff: lines.map((line) => `${line.slice(1)}\n`).join(""),
    };
  });
}

function shownText(path: string): string {
  try {
    const stats = lstatSync(path);
    const bytes = stats.isFile() && stats.size <= MAX_UNTRACKED_BYTES ? readFileSync(path) : null;
    return bytes && !bytes.includes(0) ? bytes.toString("utf8") : "";
  } catch {
    return "";
  }
}

/** All that differs from HEAD in the checkout at `root`. Binary and large files come without their content. */
export async function uncommittedChanges(root: string): Promise<FileUpdateChange[]> {
  const untracked = await runGit(["ls-files", "--others", "--exclude-standard", "-z"], { cwd: root });
  const added = untracked
    .split("\0")
    .filter(Boolean)
    .map((name, index): FileUpdateChange => {
      const path = join(root, name);
      return { path, kind: { type: "add" }, diff: index < MAX_UNTRACKED_FILES_READ ? shownText(path) : "" };
    });
  return [...(await trackedChanges(root)), ...added];
}
