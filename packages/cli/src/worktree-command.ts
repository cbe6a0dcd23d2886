import type { Command } from "commander";
import { withFolderFlag } from "./flags.ts";
import { folderOf } from "./launch.ts";
import { runs } from "./runs.ts";

export function addWorktreeCommand(program: Command): void {
  const worktree = program.command("worktree").description("list, make, merge or remove a repository's worktrees");
  const list = withFolderFlag(worktree.command("list", { isDefault: true }))
    .description("list the worktrees, with their unmerged work")
    .option("--json", "print one JSON array");
  runs(list, (commands, { client, flags }) => commands.listWorktrees(client, folderOf(flags), flags.json));

  const add = withFolderFlag(worktree.command("add [name]"))
    .description("make a worktree on the branch codex/NAME, and print its folder")
    .option("--with-changes", "copy the uncommitted changes there");
  runs<{ withChanges?: boolean }>(add, (commands, { client, flags, args }) =>
    commands.addWorktree(client, folderOf(flags), args[0], flags.withChanges),
  );

  const merge = withFolderFlag(worktree.command("merge <name>")).description(
    "bring a worktree's commits and uncommitted changes into the main checkout",
  );
  runs(merge, (commands, { client, flags, first }) => commands.mergeWorktree(client, folderOf(flags), first));

  const remove = withFolderFlag(worktree.command("remove <name>"))
    .description("delete a worktree, and its branch if that is merged")
    .option("--force", "do not ask, even if unmerged files would be deleted");
  runs<{ force?: boolean }>(remove, (commands, { client, flags, first }) =>
    commands.removeWorktree(client, folderOf(flags), first, flags.force),
  );
}
