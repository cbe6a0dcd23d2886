// login, logout, models and doctor.
import type * as Commands from "@codex/commands";
import { UserError } from "@codex/protocol";
import type { Command } from "commander";
import { filled, type Flags, givenFlags, refuseFlags, withConfigFlags } from "./flags.ts";
import { launchOptions, server } from "./launch.ts";

interface SetupFlags extends Flags {
  provider?: string;
  account?: string;
  withApiKey?: boolean;
  deviceAuth?: boolean;
  all?: boolean;
  json?: boolean;
}

type Choose<Own> = (commands: typeof Commands, flags: SetupFlags & Own) => Commands.Command;

const CONFIG_FLAGS = ["config", "enable", "disable", "strictConfig", "profile", "remote", "remoteAuthTokenEnv"];

const REFUSED_AT_LOGIN = {
  "--api-key [key]": "would show the key to other users: pipe it to codex login --with-api-key",
  "--with-access-token": "is not supported: use --with-api-key",
};

/** The commands above take more flags than this one, which must not pass in silence. */
function refuseInherited(command: Command, flags: SetupFlags): void {
  const own = command.options.map((option) => option.attributeName());
  const stray = Object.keys(flags).find((name) => !own.includes(name) && !CONFIG_FLAGS.includes(name));
  for (let above = command.parent; stray && above; above = above.parent) {
    const option = above.options.find((each) => each.attributeName() === stray);
    if (option) throw new UserError(`${option.long} cannot be used with ${command.name()}.`);
  }
}

/** Makes `command` one that works through an app-server client. */
export function runs<Own = object>(command: Command, choose: Choose<Own>): Command {
  return withConfigFlags(command).action(async () => {
    const flags = givenFlags<SetupFlags & Own>(command);
    refuseInherited(command, flags);
    const commands = await import("@codex/commands");
    process.exitCode = await commands.runCommand(server(flags, "cli"), choose(commands, flags));
  });
}

function subcommand(parent: Command, usage: string, description: string, provider: string): Command {
  return parent.command(usage).description(description).option("--provider <id>", provider, filled);
}

function addLogin(program: Command): void {
  const login = subcommand(program, "login", "store an API key, or sign in", "the provider to log in to")
    .option("--account <name>", "store it under this name, and use it from now on", filled)
    .option("--with-api-key", "read an API key from standard input")
    .option("--device-auth", "sign in with a code, on any device")
    // Commander's own message would repeat the argument, which may be a key.
    .allowExcessArguments();
  runs(refuseFlags(login, REFUSED_AT_LOGIN), ({ loginWithKey, signIn }, flags) => {
    if (login.args.length > 0)
      throw new UserError("After login comes status, list or use. A key goes on standard input.");
    if (flags.withApiKey && flags.deviceAuth) throw new UserError("Give --with-api-key or --device-auth, not both.");
    return (client) => (flags.withApiKey ? loginWithKey(client, flags) : signIn(client, flags));
  });

  const status = subcommand(login, "status", "show the logins in use; fails if there is none", "only this provider");
  const list = subcommand(login, "list", "list the stored accounts", "only this provider").option(
    "--json",
    "print JSON",
  );
  const use = subcommand(login, "use <name>", "switch to a stored account", "whose account, if several have the name");
  runs(status, (commands, flags) => (client) => commands.loginStatus(client, flags));
  runs(list, (commands, flags) => (client) => commands.listLogins(client, flags));
  runs(use, (commands, flags) => (client) => commands.useAccount(client, use.args[0] ?? "", flags));
  for (const command of [status, list, use]) command.allowExcessArguments(false);
}

export function addSetupCommands(program: Command): void {
  addLogin(program);

  const logout = subcommand(program, "logout", "remove a stored login", "the provider to log out of")
    .option("--account <name>", "this account, instead of the one in use", filled)
    .option("--all", "every account of --provider, or of all providers");
  runs(logout, (commands, flags) => (client) => commands.logout(client, flags));

  const models = subcommand(
    program,
    "models",
    "list a provider's models",
    "this provider, instead of the one in use",
  ).option("--json", "print one JSON array");
  runs(models, (commands, flags) => (client) => commands.listModels(client, flags));

  const doctor = subcommand(program, "doctor", "check the set-up, and say how to fix each fault", "check this provider")
    .option("-m, --model <model>", "check this model", filled)
    .option("-C, --cd <folder>", "check this folder's config", filled)
    .option("--json", "print one JSON object");
  runs(doctor, (commands, flags) => {
    const params = { cwd: launchOptions(flags).cwd, model: flags.model, modelProvider: flags.provider };
    return (client) => commands.doctor(client, params, flags.json);
  });
}
