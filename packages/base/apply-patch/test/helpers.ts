import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@codex/testkit";
import { EditPlan } from "../src/index.ts";

export const envelope = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");

export function planned(folder, ...lines) {
  const plan = new EditPlan(folder);
  plan.addPatch(envelope(...lines));
  return plan;
}

export const WRITING = { journal: null, copyAttributes: () => true };

export const apply = (folder, ...lines) => planned(folder, ...lines).commit(WRITING);

/** What a file that holds `before` holds after `edit`. */
export function edited(before, edit, encoding: BufferEncoding = "utf8") {
  const folder = tempFolder({ file: Buffer.from(before, encoding) });
  const plan = new EditPlan(folder);
  edit(plan);
  plan.commit(WRITING);
  return readFileSync(join(folder, "file"), encoding);
}

export const patched = (before, hunks, encoding: BufferEncoding = "utf8") =>
  edited(before, (plan) => plan.addPatch(envelope("*** Update File: file", hunks)), encoding);

/** Everything below `folder`, by name. */
export function contents(folder) {
  const describe = (path) => {
    const stats = lstatSync(path);
    if (stats.isSymbolicLink()) return `link to ${readlinkSync(path)}`;
    return stats.isFile() ? readFileSync(path, "latin1") : "folder";
  };
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return Object.fromEntries(names.map((name) => [name, describe(join(folder, name))]));
}
