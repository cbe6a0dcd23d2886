import type { Command } from "commander";
import { withFolderFlag } from "./flags.ts";
import { launchOptions } from "./launch.ts";
import { runs } from "./runs.ts";

export function addHostsCommand(program: Command): void {
  const hosts = program.command("hosts").description("see or remove the hosts that you saved for a project");
  const list = withFolderFlag(hosts.command("list", { isDefault: true }))
    .description("list the hosts that commands may or may not reach in this project")
    .option("--json", "print one JSON array");
  runs(list, (commands, flags) => (client) => commands.listHosts(client, launchOptions(flags).cwd, flags.json));

  const remove = withFolderFlag(hosts.command("remove <host>")).description(
    "forget a host, so that you are asked again",
  );
  runs(remove, (commands, flags) => {
    return (client) => commands.removeHost(client, launchOptions(flags).cwd, remove.args[0] ?? "");
  });
}
