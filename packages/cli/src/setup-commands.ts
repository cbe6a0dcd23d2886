// login, logout, models and doctor.
import { UserError } from "@codex/protocol";
import type { Command } from "commander";
import { filled, type Flags, hidden, refuseFlags } from "./flags.ts";
import { folderOf, launchOptions, server } from "./launch.ts";
import { runs } from "./runs.ts";

interface SetupFlags {
  provider?: string;
  account?: string;
  withApiKey?: boolean;
  check?: boolean;
  deviceAuth?: boolean;
  all?: boolean;
  removeProvider?: boolean;
  summary?: boolean;
  networkOnly?: boolean;
  thorough?: boolean;
  refresh?: boolean;
}

const REFUSED_AT_LOGIN = {
  "--api-key [key]": "would show the key to other users: pipe it to codex login --with-api-key",
  "--with-access-token": "is not supported: use --with-api-key",
};

function subcommand(parent: Command, usage: string, description: string, provider: string): Command {
  return parent.command(usage).description(description).option("--provider <id>", provider, filled);
}

/** The same questions and checks as in the chat. */
async function askInTerminal(flags: Flags & SetupFlags): Promise<number> {
  const { provider, account, withApiKey: withKey } = flags;
  const { runTui } = await import("@codex/tui");
  return runTui({
    ...launchOptions(flags),
    modelProvider: provider ?? (withKey || account ? "openai" : undefined),
    server: server(flags, "cli"),
    isRemote: flags.remote !== undefined,
    onlyLogsIn: true,
    login: { account, withKey },
  });
}

function addLogin(program: Command): void {
  const login = subcommand(
    program,
    "login",
    "set up a model: store an API key, or sign in",
    "the provider to log in to",
  )
    .option("--account <name>", "store the login under this name, and use it from now on", filled)
    .option("--with-api-key", "read an API key from standard input")
    .option("--check", "with a piped key, try it first, and store nothing if that fails")
    .option("--device-auth", "sign in with a code, on any device")
    // Commander's own message would repeat the argument, which may be a key.
    .allowExcessArguments();
  runs<SetupFlags>(refuseFlags(login, REFUSED_AT_LOGIN), async (commands, { client, flags }) => {
    if (login.args.length > 0)
      throw new UserError(
        "codex login takes only status, list or use as an argument. Give a key on standard input, with --with-api-key.",
      );
    if (flags.withApiKey && flags.deviceAuth) throw new UserError("Give --with-api-key or --device-auth, not both.");
    if (flags.check && !flags.withApiKey) throw new UserError("--check needs --with-api-key.");
    const mayAsk = process.stdin.isTTY && process.stdout.isTTY && !flags.deviceAuth;
    if (mayAsk && (flags.withApiKey || !(await commands.signInTarget(client, flags)))) return askInTerminal(flags);
    return flags.withApiKey ? commands.loginWithKey(client, flags) : commands.signIn(client, flags);
  });

  const status = subcommand(login, "status", "show the logins in use; fails if there is none", "only this provider");
  const list = subcommand(login, "list", "list the stored accounts", "only this provider").option(
    "--json",
    "print JSON",
  );
  const use = subcommand(
    login,
    "use <name>",
    "switch to a stored account",
    "the account's provider, if several have an account of that name",
  );
  runs<SetupFlags>(status, (commands, { client, flags }) => commands.loginStatus(client, flags));
  runs<SetupFlags>(list, (commands, { client, flags }) => commands.listLogins(client, flags));
  runs<SetupFlags>(use, (commands, { client, flags, first }) => commands.useAccount(client, first, flags));
  for (const command of [status, list, use]) command.allowExcessArguments(false);
}

export function addSetupCommands(program: Command): void {
  addLogin(program);

  const logout = subcommand(program, "logout", "remove a stored login", "the provider to log out of")
    .option("--account <name>", "this account, instead of the one in use", filled)
    .option("--all", "every account of --provider, or of all providers")
    .option("--remove-provider", "also remove --provider from your config, and every login for its address");
  runs<SetupFlags>(logout, (commands, { client, flags }) =>
    flags.removeProvider ? commands.removeProvider(client, flags) : commands.logout(client, flags),
  );

  const models = subcommand(program, "models", "list a provider's models", "this provider, instead of the one in use")
    .option("--json", "print one JSON array")
    .option("--refresh", "download the current limits and prices first");
  runs<SetupFlags>(models, (commands, { client, flags }) => commands.listModels(client, flags));

  const doctor = subcommand(program, "doctor", "check the set-up, and say how to fix each fault", "check this provider")
    .option("-m, --model <model>", "check this model", filled)
    .option("-C, --cd <folder>", "check this folder's config", filled)
    .option("--json", "print one JSON object")
    .option("--summary", "print only how each check went")
    .option("--network-only", "check only the config and the provider")
    .option("--thorough", "also try a tool call, an image, the cache and a compaction, which costs a few cents")
    // These ask for what it always does.
    .addOption(hidden("--all"))
    .addOption(hidden("--no-color"))
    .addOption(hidden("--ascii"));
  runs<SetupFlags>(doctor, (commands, { client, flags }) => {
    const { model, provider: modelProvider, networkOnly, thorough } = flags;
    return commands.doctor(client, { cwd: folderOf(flags), model, modelProvider, networkOnly, thorough }, flags);
  });
}
