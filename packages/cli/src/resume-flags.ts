// `--continue` and `--resume`: other agents' spellings of the `resume` command.
import { type Command, Option } from "commander";
import { givenFlags } from "./flags.ts";

interface ResumeFlags {
  continue?: boolean;
  resume?: string | true;
}

/** A subcommand would ignore them, so they are refused before one. */
export function withResumeFlags(command: Command): Command {
  return command
    .addOption(new Option("--continue", "the same as resume --last").conflicts("resume"))
    .option("-r, --resume [thread]", "the same as resume")
    .hook("preSubcommand", (_, subcommand) => {
      if (resumedThread(command) === undefined) return;
      const advice = subcommand.name() === "exec" ? "Put it after exec." : "See codex resume --help.";
      command.error(`error: --continue and --resume cannot stand before ${subcommand.name()}. ${advice}`);
    });
}

/** Undefined without either flag. `reference` is null where no thread is named. */
export function resumedThread(command: Command): { reference: string | null; last: boolean } | undefined {
  const { continue: last = false, resume } = givenFlags<ResumeFlags>(command);
  if (!last && resume === undefined) return undefined;
  return { reference: typeof resume === "string" ? resume : null, last };
}
