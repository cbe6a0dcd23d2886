// Clears away what killed teams left, once their work is saved.
import { existsSync, readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { findProject } from "@codex/config";
import { isRunning, statsOf } from "@codex/host";
import { errorMessage } from "@codex/protocol";
import { UnmergedWork } from "./unmerged-work.ts";
import { LOCK_FILE, TeamWorktrees } from "./team-worktrees.ts";

/** The team's worktrees, if no process is using them and a thread in `cwd` should report them. */
function claim(folder: string, pid: number, cwd: string, warn: (message: string) => void): TeamWorktrees | null {
  const origin = join(folder, "origin");
  const root = statsOf(origin) ? readlinkSync(origin) : null;
  // A running team holds its lock once it has linked its origin. A pid proves less: it may be reused, or belong to
  // another machine.
  const hasLock = root !== null && existsSync(join(folder, LOCK_FILE));
  if (!hasLock && isRunning(pid)) return null;
  if (root !== null && existsSync(root) && root !== findProject(cwd).root) return null;
  return TeamWorktrees.takeOver(folder, root ?? cwd, warn);
}

/** Deals with the killed teams of the project in `cwd`, and of projects that are gone. Old patches go too. */
export async function saveAbandonedWork(
  teamsFolder: string,
  cwd: string,
  warn: (message: string) => void,
): Promise<void> {
  if (!existsSync(teamsFolder)) return;
  new UnmergedWork(teamsFolder).prune();
  for (const name of readdirSync(teamsFolder)) {
    const pid = Number.parseInt(name, 10);
    const folder = join(teamsFolder, name);
    try {
      const teamWorktrees = pid > 0 ? claim(folder, pid, cwd, warn) : null;
      if (!teamWorktrees) continue;
      for (const worktree of teamWorktrees.leftWorktrees()) {
        const outcome = await teamWorktrees.saveUnmerged(worktree);
        if (outcome)
          warn(
            `A team in ${teamWorktrees.root} was killed before its work on "${worktree.title}" was merged. ${outcome}`,
          );
        teamWorktrees.removeWorktree(worktree);
      }
      await teamWorktrees.close();
    } catch (error) {
      warn(`What a killed team left in ${folder} could not be cleared away. ${errorMessage(error)}`);
    }
  }
}
