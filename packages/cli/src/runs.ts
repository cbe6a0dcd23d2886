import type { AppServerClient } from "@codex/app-server-client";
import type * as Commands from "@codex/commands";
import { UserError } from "@codex/protocol";
import type { Command } from "commander";
import { type Flags, givenFlags, withConfigFlags, withRemoteFlags } from "./flags.ts";
import { server } from "./launch.ts";

type CommonFlags = Flags & { json?: boolean };

interface Invocation<Own> {
  client: AppServerClient;
  flags: CommonFlags & Own;
  args: string[];
  /** The first argument, where the command requires one. */
  first: string;
}

export type Run<Own> = (commands: typeof Commands, invocation: Invocation<Own>) => ReturnType<Commands.Command>;

/** The commands above take more flags than this one, which must not pass in silence. */
export function refuseInherited(command: Command, flags: CommonFlags): void {
  const own = command.options.map((option) => option.attributeName());
  const stray = Object.keys(flags).find((name) => !own.includes(name));
  for (let above = command.parent; stray && above; above = above.parent) {
    const option = above.options.find((each) => each.attributeName() === stray);
    if (option) throw new UserError(`${option.long} cannot be used with ${command.name()}.`);
  }
}

/** Makes `command` one that works through an app-server client. */
export function runs<Own = object>(command: Command, run: Run<Own>): Command {
  return withRemoteFlags(withConfigFlags(command)).action(async () => {
    const flags = givenFlags<CommonFlags & Own>(command);
    refuseInherited(command, flags);
    const commands = await import("@codex/commands");
    const { args } = command;
    process.exitCode = await commands.runCommand(server(flags, "cli"), (client) =>
      run(commands, { client, flags, args, first: args[0] ?? "" }),
    );
  });
}
