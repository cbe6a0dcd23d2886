import { type Command, Option } from "commander";
import { filled, withFolderFlag } from "./flags.ts";
import { folderOf } from "./launch.ts";
import { runs } from "./runs.ts";

const ACTIONS = [
  ["accept", "use proposed memories from now on"],
  ["reject", "drop proposed memories"],
  ["forget", "delete memories"],
] as const;

export function addMemoryCommand(program: Command): void {
  const memory = program.command("memory").description("see and choose what the agent remembers");
  const list = memory
    .command("list")
    .description("list the memories that apply in this project")
    .option("--all", "list the memories of every project and thread")
    .option("--json", "print one JSON array");
  runs(withFolderFlag(list), (commands, { client, flags }) =>
    commands.listMemories(client, { ...flags, cwd: folderOf(flags) }),
  );

  const add = memory
    .command("add <text>")
    .description("remember something")
    .addOption(new Option("--scope <scope>", "this project (default), or everywhere").choices(["workspace", "user"]))
    .option("--key <key>", "replace the memory that has this key", filled);
  runs<{ scope?: "workspace" | "user"; key?: string }>(
    add,
    (commands, { client, flags: { scope = "workspace", key }, first }) =>
      commands.addMemory(client, { scope, key, text: first, cwd: process.cwd() }),
  );

  const edit = memory.command("edit <id> <text>").description("change what a memory says");
  runs(edit, (commands, { client, args }) => commands.editMemory(client, args));

  for (const [action, description] of ACTIONS) {
    const command = memory.command(`${action} <id...>`).description(description);
    runs(command, (commands, { client, args }) => commands.settleMemories(client, action, args));
  }
}
