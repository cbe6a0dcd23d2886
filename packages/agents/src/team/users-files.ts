// What Git would not spare when it writes a team's work into the user's folder.
import { chmodSync } from "node:fs";
import { UserError } from "@codex/protocol";
import { statsOf } from "@codex/sandboxing";

const EXECUTABLE = 0o111;

/** `added` are new to Git. If one is there all the same it is ignored, and Git would overwrite it without a word. */
export function refuseToReplace(added: string[]): void {
  const taken = added.filter((path) => statsOf(path)?.isDirectory() === false);
  if (taken.length > 0)
    throw new UserError(
      `The work was not merged, since it would replace ${taken.join(", ")}, which the team could not see. Move that away, and try the task again.`,
    );
}

/** Git knows only whether a file is executable, so a private one would come back readable by all. */
export async function keepingModes(paths: string[], write: () => Promise<unknown>): Promise<void> {
  const earlier = paths.map((path) => ({ path, before: statsOf(path) }));
  await write();
  for (const { path, before } of earlier) {
    const after = statsOf(path);
    if (!before?.isFile() || !after?.isFile()) continue;
    const mode = before.mode & 0o777;
    const isExecutable = (after.mode & 0o100) !== 0;
    if (isExecutable === ((mode & 0o100) !== 0)) chmodSync(path, mode);
    else chmodSync(path, isExecutable ? mode | ((mode >> 2) & EXECUTABLE) : mode & ~EXECUTABLE);
  }
}
