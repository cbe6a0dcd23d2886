// search, archive, unarchive, delete and queue.
import type { Command } from "commander";
import { filled, type Flags, givenFlags } from "./flags.ts";
import { runs } from "./runs.ts";

function addStoredThreadCommands(program: Command): void {
  const search = program
    .command("search <words...>")
    .description("find stored threads by what was said in them")
    .option("--archived", "search the archived threads")
    .option("--json", "print one JSON array");
  runs<{ archived?: boolean }>(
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
  runs<{ force?: boolean }>(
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

export function addThreadCommands(program: Command): void {
  addStoredThreadCommands(program);
  addQueue(program);
}
