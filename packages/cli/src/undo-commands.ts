// undo and redo.
import type { Command } from "commander";
import { filled, refuseGiven, withFolderFlag } from "./flags.ts";
import { folderOf } from "./launch.ts";
import { runs } from "./runs.ts";

interface UndoFlags {
  from?: string;
  only?: string;
  expect?: string[];
  list?: boolean;
  dryRun?: boolean;
  force?: boolean;
  skipEdited?: boolean;
}

function withRestoreFlags(command: Command): Command {
  return withFolderFlag(command)
    .option("-n, --dry-run", "show what would change, and change nothing")
    .option(
      "--expect <turns>",
      "fail if other turns are due than these ids from --dry-run, separated by commas",
      (ids) => filled(ids).split(","),
    )
    .option("--force", "also overwrite files that were edited since, moved in, or may be someone else's work")
    .option("--skip-edited", "keep the files that would need --force, and restore the rest")
    .option("--json", "print JSON");
}

export function addUndoCommands(program: Command): void {
  const undo = withRestoreFlags(
    program.command("undo [thread]").description("put back the files that the last turn changed"),
  )
    .option("--from <turn>", "undo this turn of the thread, and all after it", filled)
    .option("--only <turn>", "undo just this turn, and keep those after it", filled)
    .option("--list", "list the turns that changed files");
  runs<UndoFlags>(undo, (commands, { client, flags }) => {
    if (flags.list) refuseGiven(flags, ["from", "only", "expect", "dryRun", "force", "skipEdited"], "with --list");
    if (flags.only) refuseGiven(flags, ["from"], "with --only");
    if (undo.args.length === 0) refuseGiven(flags, ["from"], "without the thread that the turn is in");
    const options = { ...flags, cwd: folderOf(flags), thread: undo.args[0] };
    return flags.list ? commands.listCheckpoints(client, options) : commands.restore(client, "undo", options);
  });
  const redo = withRestoreFlags(program.command("redo").description("reverse the last undo"));
  runs(redo, (commands, { client, flags }) => commands.restore(client, "redo", { ...flags, cwd: folderOf(flags) }));
}
