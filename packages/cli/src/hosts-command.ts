import type { Command } from "commander";
import { withFolderFlag } from "./flags.ts";
import { folderOf } from "./launch.ts";
import { runs } from "./runs.ts";

export function addHostsCommand(program: Command): void {
  const hosts = program.command("hosts").description("see or remove the hosts that you saved for a project");
  const list = withFolderFlag(hosts.command("list", { isDefault: true }))
    .description("list the hosts that commands may or may not reach in this project")
    .option("--json", "print one JSON array");
  runs(list, (commands, { client, flags }) => commands.listHosts(client, folderOf(flags), flags.json));

  const remove = withFolderFlag(hosts.command("remove <host>")).description(
    "forget a host, so that you are asked again",
  );
  runs(remove, (commands, { client, flags, first }) => commands.removeHost(client, folderOf(flags), first));
}
