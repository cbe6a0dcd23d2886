// codex mcp and the commands below it.
import type { AddOptions, InstallOptions, McpLoginOptions } from "@codex/commands";
import { type Command, Option } from "commander";
import { CodexCommand } from "./codex-command.ts";
import { collect, filled, refuseFlags, withConfigFlags } from "./flags.ts";
import { runs } from "./runs.ts";

function addConfigCommands(mcp: Command): void {
  const add = mcp
    .command("add <name> [command...]")
    .usage("[options] <name> (--url <url> | -- <command>...)")
    .description("add a server to config.toml")
    .option("--env <name=value>", "set a variable for the command (repeatable)", collect)
    .option("--url <url>", "the address of an HTTP or SSE server", filled)
    .option("--bearer-token-env-var <name>", "the variable that holds the server's token", filled)
    .option("--oauth-client-id <id>", "the id of an OAuth client that is already registered", filled)
    .option("--oauth-client-secret <secret>", "the OAuth client's secret", filled)
    .option("--oauth-resource <resource>", "the resource to ask a token for", filled);
  if (add instanceof CodexCommand) add.flagsEndAfter = 2;
  refuseFlags(add, { "--oauth-client-registration <way>": "belongs to codex mcp login, since add signs nobody in" });
  runs(add, (commands, { client, args }) => commands.addMcpServer(client, args, add.opts<AddOptions>()));

  const list = mcp.command("list").description("list the servers").option("--json", "print one JSON array");
  runs(list, (commands, { client, flags }) => commands.listMcpServers(client, flags.json));

  const get = mcp
    .command("get <name>")
    .description("show a server's settings")
    .option("--json", "print one JSON object");
  runs(get, (commands, { client, flags, first }) => commands.getMcpServer(client, first, flags.json));

  const remove = mcp.command("remove <name>").description("remove a server from config.toml");
  runs(remove, (commands, { client, first }) => commands.removeMcpServer(client, first));

  const check = mcp
    .command("check [name]")
    .description("start each server, and report whether it works")
    .option("--json", "print one JSON array");
  runs(check, (commands, { client, flags, args }) => commands.checkMcpServers(client, args[0], flags.json));
}

function addCatalogCommands(mcp: Command): void {
  const search = mcp
    .command("search [words...]")
    .description("search the catalogs")
    .option("--json", "print one JSON array");
  runs(search, (commands, { client, flags, args }) => commands.searchMcpCatalog(client, args.join(" "), flags.json));

  const install = mcp
    .command("install <id>")
    .description("add a server from a catalog")
    .option("--name <name>", "the server's name in your config", filled)
    .option("--source <source>", "the catalog, if several have the server", filled)
    .option("--var <name=value>", "a value that the server needs (repeatable)", collect);
  runs(install, (commands, { client, first }) =>
    commands.installMcpServer(client, first, install.opts<InstallOptions>()),
  );
}

function addSignInCommands(mcp: Command): void {
  const login = mcp
    .command("login <name>")
    .description("sign in to a server with OAuth")
    .option("--scopes <scope,scope>", "the scopes to ask for", filled)
    .option("--no-browser", "print the sign-in page's address, then ask for the address that the browser ends on")
    .addOption(
      new Option("--oauth-client-registration <way>", "how to get a client id").choices(["auto", "dcr", "cimd"]),
    );
  runs(login, (commands, { client, first }) => commands.loginToMcpServer(client, first, login.opts<McpLoginOptions>()));

  const logout = mcp.command("logout <name>").description("delete the stored sign-in to a server");
  runs(logout, (commands, { client, first }) => commands.logoutOfMcpServer(client, first));
}

export function addMcpCommands(program: Command): void {
  const mcp = withConfigFlags(program.command("mcp").description("manage MCP servers"));
  addConfigCommands(mcp);
  addCatalogCommands(mcp);
  addSignInCommands(mcp);
}
