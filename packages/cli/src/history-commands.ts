// undo, redo, search, archive, unarchive, delete and execpolicy.
import { resolve } from "node:path";
import type { Command } from "commander";
import { collect, filled, type Flags, givenFlags, refuseGiven } from "./flags.ts";
import { launchOptions } from "./launch.ts";
import { runs } from "./runs.ts";

interface HistoryFlags {
  from?: string;
  list?: boolean;
  dryRun?: boolean;
  force?: boolean;
  skipEdited?: boolean;
  archived?: boolean;
  rules?: string[];
  pretty?: boolean;
  resolveHostExecutables?: boolean;
}

function inFolder(command: Command): Command {
  return command.option("-C, --cd <folder>", "the project's folder", filled);
}

function restoring(command: Command): Command {
  return inFolder(command)
    .option("-n, --dry-run", "show what would change, and change nothing")
    .option("--force", "also overwrite files that were edited since")
    .option("--skip-edited", "leave files that were edited since, and do the rest")
    .option("--json", "print JSON");
}

function addUndo(program: Command): void {
  const undo = restoring(program.command("undo [thread]").description("put back the files that the last turn changed"))
    .option("--from <turn>", "undo this turn of the thread, and all after it", filled)
    .option("--list", "list the turns that changed files");
  runs<HistoryFlags>(undo, (commands, flags) => {
    if (flags.list) refuseGiven(flags, ["from", "dryRun", "force", "skipEdited"], "with --list");
    if (undo.args.length === 0) refuseGiven(flags, ["from"], "without the thread that the turn is in");
    const options = { ...flags, cwd: launchOptions(flags).cwd, thread: undo.args[0] };
    return (client) =>
      flags.list ? commands.listCheckpoints(client, options) : commands.restore(client, "undo", options);
  });
  runs<HistoryFlags>(restoring(program.command("redo").description("reverse the last undo")), (commands, flags) => {
    return (client) => commands.restore(client, "redo", { ...flags, cwd: launchOptions(flags).cwd });
  });
}

function addThreadCommands(program: Command): void {
  const search = program
    .command("search <words...>")
    .description("find stored threads by what was said in them")
    .option("--archived", "search the archived threads")
    .option("--json", "print one JSON array");
  runs<HistoryFlags>(
    search,
    (commands, flags) => (client) => commands.searchThreads(client, search.args.join(" "), flags),
  );

  const archive = program.command("archive <thread>").description("take a thread, by id or name, out of the lists");
  runs(archive, (commands) => (client) => commands.setArchived(client, archive.args[0] ?? "", true));
  const unarchive = program.command("unarchive <thread>").description("bring an archived thread back");
  runs(unarchive, (commands) => (client) => commands.setArchived(client, unarchive.args[0] ?? "", false));
  const remove = program
    .command("delete <thread>")
    .description("delete a thread for good")
    .option("--force", "do not ask");
  runs<HistoryFlags>(
    remove,
    (commands, flags) => (client) => commands.deleteThread(client, remove.args[0] ?? "", flags.force),
  );
}

function addQueue(program: Command): void {
  const queue = program
    .command("queue")
    .description("leave a message for a thread, which gets it when it is open and idle")
    .requiredOption("--thread <thread>", "its id or name", filled)
    .requiredOption("--message <text>", "the message", filled)
    .option("--resume", "also open the thread, on the daemon or on the server of --remote")
    .hook("preAction", () => {
      if (queue.getOptionValue("resume") && !givenFlags<Flags>(queue).remote) queue.setOptionValue("remote", "unix://");
    });
  runs<{ thread: string; message: string; resume?: boolean }>(queue, (commands, flags) => {
    return (client) => commands.queueMessage(client, flags);
  });
}

function addExecpolicy(program: Command): void {
  const execpolicy = program.command("execpolicy").description("see what the rules say, and what was decided");
  const check = inFolder(execpolicy.command("check <command...>"))
    .description("print the rules that match a command, as JSON")
    .option("-r, --rules <file>", "a rule file; by default, those that hold in this folder", collect)
    .option("--pretty", "indent the JSON")
    .option("--resolve-host-executables", "let a program's full path match rules for its name")
    .passThroughOptions();
  runs<HistoryFlags>(check, (commands, flags) => {
    const files = flags.rules?.map((file) => resolve(file));
    const params = { ...flags, command: check.args, files, cwd: launchOptions(flags).cwd };
    return (client) => commands.checkRules(client, params, flags.pretty);
  });

  const log = inFolder(execpolicy.command("log [thread]"))
    .description("list why each call of a thread ran or did not; by default, this folder's newest")
    .option("--json", "print one JSON array");
  runs(log, (commands, flags) => {
    return (client) => commands.listDecisions(client, { ...flags, cwd: launchOptions(flags).cwd, thread: log.args[0] });
  });
}

export function addHistoryCommands(program: Command): void {
  addUndo(program);
  addThreadCommands(program);
  addQueue(program);
  addExecpolicy(program);
}
