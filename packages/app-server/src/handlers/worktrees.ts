import { existsSync, rmdirSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { beginWritePeriod } from "@codex/config";
import {
  commitOf,
  MergeConflict,
  mergeWorktree,
  readGitInfo,
  runGit,
  unmergedCommits,
  unmergedFiles,
} from "@codex/git";
import { isFolder, isWithin, namesIn, realPath } from "@codex/host";
import { adviceOn, unmergedWorkText, UserError, type Worktree } from "@codex/protocol";
import type { Call, Handlers } from "../handler.ts";
import { createWorktree } from "../worktrees/create.ts";
import { branchOf, checkoutsOf, findWorktree, type OwnWorktree, ownWorktrees } from "../worktrees/location.ts";
import { readRecord, removeRecord, saveRecord } from "../worktrees/record.ts";

async function describe(main: string, worktree: OwnWorktree): Promise<Worktree> {
  const { name, path, branch } = worktree;
  return {
    name,
    path,
    branch,
    isMissing: !existsSync(path),
    unmergedCommits: await unmergedCommits(main, worktree),
    unmergedFiles: await unmergedFiles(main, path, readRecord(path).mergedTree),
  };
}

function refuseWhileRunning(folder: string, { threads }: Call, what: "turns" | "commands too"): void {
  const there = threads.loaded().filter(({ settings }) => isWithin(folder, realPath(settings.cwd)));
  if (there.some(({ activeTurn }) => activeTurn))
    throw new UserError(`A turn is running in ${folder}. Wait for it to end, or interrupt it.`);
  if (what === "commands too" && there.some(({ commands }) => commands.running().length > 0))
    throw new UserError(`A command is still running in ${folder}. End it first, with /stop in its thread.`);
}

/** Deletes our branch if all of it is merged. Returns the branch that holds what is not. */
async function settleBranch(
  main: string,
  { name, branch: used }: OwnWorktree,
  isMerged: boolean,
): Promise<string | null> {
  const branch = branchOf(name);
  const head = await commitOf(`refs/heads/${branch}`, main);
  if (head !== null && (await unmergedCommits(main, { head, branch })) > 0) return isMerged ? branch : used;
  if (head !== null) await runGit(["branch", "--quiet", "-D", branch], { cwd: main, okCodes: [0, 1] });
  return isMerged ? null : used;
}

export const worktreeHandlers = {
  "workspace/worktree/create": (params, { services }) => createWorktree(params, services),

  async "workspace/worktree/list"({ cwd }, { services }) {
    const { root, main } = checkoutsOf(cwd);
    const data: Worktree[] = [];
    for (const worktree of await ownWorktrees(main, services.codexHome)) data.push(await describe(main, worktree));
    const matching = join(main, relative(root, realPath(cwd)));
    return {
      data,
      current: data.find(({ path }) => path === root)?.name ?? null,
      mainCwd: isFolder(matching) ? matching : main,
    };
  },

  async "workspace/worktree/merge"({ cwd, name: given }, call) {
    const { codexHome } = call.services;
    const { main } = checkoutsOf(cwd);
    const { name, path, branch } = await findWorktree(main, given, codexHome);
    if (!existsSync(path))
      throw new UserError(
        `The folder of ${name} is gone.${branch ? ` For its commits, run: git merge ${branch}` : ""}`,
      );
    for (const folder of [path, main]) refuseWhileRunning(folder, call, "turns");
    const into = readGitInfo(main).branch;
    const merged = await mergeWorktree({
      main,
      path,
      message: `Merge ${branch ? `branch '${branch}'` : `worktree '${name}'`}`,
      shared: readRecord(path).shared,
      // Commands wrote these files, so a script among them must not pass for the user's own.
      beforeWriting: () => beginWritePeriod(codexHome, [main]),
    }).catch((error: unknown) => {
      if (!(error instanceof MergeConflict)) throw error;
      throw new UserError(
        `${error.message} Nothing was merged, and the main checkout is as it was. Commit on both sides, run "git merge ${into ?? "COMMIT"}" in ${path}, resolve it there, and merge again.`,
      );
    });
    saveRecord(path, merged);
    return { into, commits: merged.commits, files: merged.files, uncommitted: Object.keys(merged.shared) };
  },

  async "workspace/worktree/remove"({ cwd, name, force }, call) {
    const { main } = checkoutsOf(cwd);
    const found = await findWorktree(main, name, call.services.codexHome);
    const { path } = found;
    refuseWhileRunning(path, call, "commands too");
    const state = await describe(main, found);
    const unmerged = unmergedWorkText(state);
    if (unmerged && !force)
      throw new UserError(`The worktree ${found.name} has ${unmerged}. ${adviceOn("unmergedWorktree")}`);
    // Commits on a detached HEAD would be lost with the worktree.
    const rescue =
      !found.branch && state.unmergedCommits > 0 ? `${branchOf(found.name)}-${found.head.slice(0, 7)}` : null;
    if (rescue) await runGit(["branch", "--force", rescue, found.head], { cwd: main });
    // Unless it is forced, Git looks for changes itself, under the worktree's own config.
    await runGit(["worktree", "remove", "--force", path], { cwd: main });
    removeRecord(path);
    if (existsSync(dirname(path)) && namesIn(dirname(path)).length === 0) rmdirSync(dirname(path));
    return {
      keptBranch: await settleBranch(main, { ...found, branch: found.branch ?? rescue }, state.unmergedCommits === 0),
    };
  },
} satisfies Partial<Handlers>;
