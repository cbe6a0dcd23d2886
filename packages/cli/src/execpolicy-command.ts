import { resolve } from "node:path";
import type { Command } from "commander";
import { collect, withFolderFlag } from "./flags.ts";
import { folderOf } from "./launch.ts";
import { runs } from "./runs.ts";

interface CheckFlags {
  rules?: string[];
  pretty?: boolean;
  resolveHostExecutables?: boolean;
}

export function addExecpolicyCommand(program: Command): void {
  const execpolicy = program.command("execpolicy").description("see what the rules say, and what was decided");
  const check = withFolderFlag(execpolicy.command("check <command...>"))
    .description("print the rules that match a command, as JSON")
    .option("-r, --rules <file>", "a rule file; by default, the rule files that apply in this folder", collect)
    .option("--pretty", "indent the JSON")
    .option("--resolve-host-executables", "let a program's full path match rules for its name")
    .passThroughOptions();
  runs<CheckFlags>(check, (commands, { client, flags, args }) => {
    const files = flags.rules?.map((file) => resolve(file));
    return commands.checkRules(client, { ...flags, command: args, files, cwd: folderOf(flags) }, flags.pretty);
  });

  const log = withFolderFlag(execpolicy.command("log [thread]"))
    .description("list why each call of a thread ran or was refused; by default, this folder's newest thread")
    .option("--json", "print one JSON array");
  runs(log, (commands, { client, flags, args }) =>
    commands.listDecisions(client, { ...flags, cwd: folderOf(flags), thread: args[0] }),
  );
}
