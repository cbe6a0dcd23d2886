// skills, prompts, hooks, trust and plugin.
import type { Command } from "commander";
import { collect, filled, withConfigFlags } from "./flags.ts";
import { type Run, runs } from "./runs.ts";

interface AddOnFlags {
  json?: boolean;
  all?: boolean;
  yes?: boolean;
  available?: boolean;
  force?: boolean;
  project?: boolean;
  skill?: string[];
  marketplace?: string;
  ref?: string;
  sparse?: string[];
}

function add(parent: Command, usage: string, description: string, run: Run<AddOnFlags>): Command {
  return runs(parent.command(usage).description(description), run);
}

function addWithJson(parent: Command, usage: string, description: string, run: Run<AddOnFlags>): Command {
  return add(parent, usage, description, run).option("--json", "print JSON");
}

function addSkillCommands(program: Command): void {
  const skills = program.command("skills").description("list, add and remove skills");
  const placeOf = ({ project }: AddOnFlags): { cwd: string; scope: "user" | "repo" } => ({
    cwd: process.cwd(),
    scope: project ? "repo" : "user",
  });
  addWithJson(skills, "list", "list the skills of this folder", (commands, { client, flags }) =>
    commands.listSkills(client, flags),
  ).option("--available", "list what skills.catalogs offer");
  add(
    skills,
    "add <source>",
    "add from a folder, a Git URL[#REF], or a catalog by name",
    (commands, { client, flags, first }) =>
      commands.addSkills(client, { ...placeOf(flags), source: first, names: flags.skill, replace: flags.force }),
  )
    .option("--skill <name>", "only this skill of the source", collect)
    .option("--project", "add to the project's .agents/skills")
    .option("--force", "replace a skill of the same name");
  add(skills, "remove <name>", "remove a skill", (commands, { client, flags, first }) =>
    commands.removeSkill(client, { ...placeOf(flags), name: first }),
  ).option("--project", "remove from the project's .agents/skills");
  add(skills, "enable <name>", "switch a skill on", (commands, { client, first }) =>
    commands.switchSkill(client, first, true),
  );
  add(skills, "disable <name>", "switch a skill off", (commands, { client, first }) =>
    commands.switchSkill(client, first, false),
  );
  addWithJson(program, "prompts", "list the saved prompts that /NAME runs", (commands, { client, flags }) =>
    commands.listPrompts(client, flags),
  );
}

function addHookCommands(program: Command): void {
  const hooks = program.command("hooks").description("list, trust and remove hooks");
  addWithJson(hooks, "list", "list the hooks of this folder", (commands, { client, flags }) =>
    commands.listHooks(client, flags),
  );
  const changes = [
    ["trust", "trust hooks, so that they run until they are changed"],
    ["untrust", "stop trusting hooks"],
    ["enable", "switch hooks on"],
    ["disable", "switch hooks off"],
  ] as const;
  for (const [change, description] of changes) {
    add(hooks, `${change} [number-or-key...]`, description, (commands, { client, flags, args }) =>
      commands.changeHooks(client, change, args, flags.all),
    ).option("--all", "every hook in the list");
  }
  add(hooks, "remove <number-or-key...>", "remove hooks from their settings files", (commands, { client, args }) =>
    commands.removeHooks(client, args),
  );
  addWithJson(
    program,
    "trust [file...]",
    "list settings and scripts that commands may have changed, or agree to them",
    (commands, { client, flags, args }) => commands.trustFiles(client, args, flags),
  ).option("--all", "agree to every file in the list");
}

function addMarketplaceCommands(plugin: Command): void {
  const marketplace = withConfigFlags(
    plugin.command("marketplace").description("manage the lists that plugins come from"),
  );
  addWithJson(
    marketplace,
    "add <source>",
    "add a folder, a file, a Git URL or OWNER/REPO",
    (commands, { client, flags, first }) =>
      commands.addMarketplace(client, { source: first, refName: flags.ref, sparsePaths: flags.sparse }, flags),
  )
    .option("--ref <ref>", "the branch, tag or commit", filled)
    .option("--sparse <path>", "check out only this path", collect);
  addWithJson(marketplace, "list", "list the marketplaces", (commands, { client, flags }) =>
    commands.listMarketplaces(client, flags),
  );
  addWithJson(marketplace, "upgrade [name]", "fetch Git marketplaces again", (commands, { client, flags, args }) =>
    commands.upgradeMarketplaces(client, args[0], flags),
  );
  addWithJson(marketplace, "remove <name>", "remove a marketplace", (commands, { client, flags, first }) =>
    commands.removeMarketplace(client, first, flags),
  );
}

function addPluginCommands(program: Command): void {
  const plugin = withConfigFlags(program.command("plugin").description("list, add and remove plugins"));
  const agreeing = ["-y, --yes", "agree to the commands that the plugin runs, without being asked"] as const;
  const fromOne = ["-m, --marketplace <name>", "in this marketplace"] as const;
  addWithJson(
    plugin,
    "add <source>",
    "add from a folder, a Git URL[#REF] or NAME[@MARKETPLACE]",
    (commands, { client, flags, first }) => commands.addPlugin(client, first, flags),
  )
    .option("-m, --marketplace <name-or-file>", "take the plugin from this marketplace", filled)
    .option(...agreeing);
  addWithJson(plugin, "list", "list the installed plugins", (commands, { client, flags }) =>
    commands.listPlugins(client, flags),
  )
    .option(...fromOne, filled)
    .option("--available", "also list what marketplaces offer");
  addWithJson(plugin, "show <name>", "show what a plugin brings and runs", (commands, { client, flags, first }) =>
    commands.showPlugin(client, first, flags),
  );
  add(plugin, "enable <name> [part...]", "switch a plugin, or parts of it, on", (commands, { client, flags, args }) =>
    commands.switchPlugin(client, args, true, flags),
  ).option(...agreeing);
  add(plugin, "disable <name> [part...]", "switch a plugin, or parts of it, off", (commands, { client, flags, args }) =>
    commands.switchPlugin(client, args, false, flags),
  );
  addWithJson(plugin, "remove <name>", "remove a plugin", (commands, { client, flags, first }) =>
    commands.removePlugin(client, first, flags),
  ).option(...fromOne, filled);
  addMarketplaceCommands(plugin);
}

export function addAddOnCommands(program: Command): void {
  addSkillCommands(program);
  addHookCommands(program);
  addPluginCommands(program);
}
