// search, archive, unarchive, delete and queue.
import type { Command } from "commander";
import { filled, type Flags, givenFlags } from "./flags.ts";
import { runs } from "./runs.ts";

export function addThreadCommands(program: Command): void {
  const search = program
    .command("search <words...>")
    .description("find stored threads by what was said in them")
    .option("--archived", "search the archived threads")
    .option("--json", "print one JSON array");
  runs<{ archived?: boolean }>(search, (commands, { client, flags, args }) =>
    commands.searchThreads(client, args.join(" "), flags),
  );

  const archive = program.command("archive <thread>").description("hide a thread from the lists, by its id or name");
  runs(archive, (commands, { client, first }) => commands.setArchived(client, first, true));
  const unarchive = program.command("unarchive <thread>").description("bring an archived thread back");
  runs(unarchive, (commands, { client, first }) => commands.setArchived(client, first, false));
  const remove = program
    .command("delete <thread>")
    .description("delete a thread permanently")
    .option("--force", "do not ask");
  runs<{ force?: boolean }>(remove, (commands, { client, flags, first }) =>
    commands.deleteThread(client, first, flags.force),
  );

  const queue = program
    .command("queue")
    .description("queue a message, which is sent once its thread is open and idle")
    .requiredOption("--thread <thread>", "the thread's id or name", filled)
    .requiredOption("--message <text>", "the message", filled)
    .option("--resume", "also open the thread, on the daemon or on the server of --remote")
    .hook("preAction", () => {
      if (queue.getOptionValue("resume") && !givenFlags<Flags>(queue).remote) queue.setOptionValue("remote", "unix://");
    });
  runs<{ thread: string; message: string; resume?: boolean }>(queue, (commands, { client, flags }) =>
    commands.queueMessage(client, flags),
  );
}
