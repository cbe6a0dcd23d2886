// How `codex --help` is laid out.
import type { Command } from "commander";

const OTHERS = "Other commands:";

/** In the order in which they are shown. */
const GROUPS: Record<string, string[]> = {
  "Everyday commands:": ["resume", "exec", "review", "undo", "redo", "web"],
  "Setting up:": ["login", "logout", "models", "doctor", "sandbox-setup", "features", "completion"],
  "Threads:": ["fork", "search", "queue", "worktree", "archive", "unarchive", "delete"],
  "Longer work:": ["goal", "agents", "memory"],
  "Add-ons:": ["mcp", "skills", "prompts", "plugin", "hooks"],
  "Permissions:": ["trust", "hosts", "execpolicy", "sandbox"],
  "For editors and other programs:": ["app-server", "acp", "mcp-server", "proto"],
  [OTHERS]: ["eval", "trajectory", "debug"],
};

const EXAMPLES = `
Examples:
  codex                                        chat in this folder
  codex "explain src/cart.ts"                  chat, with a first message
  codex --continue                             go on with this folder's newest thread
  codex exec -s workspace-write "fix the test" run one task, and let it edit files
  codex review --base main                     review this branch
  codex undo                                   take back the last turn's changes

codex COMMAND --help lists a command's flags.`;

/** Call once all commands are declared. One that no group names comes last. */
export function arrangeHelp(program: Command): void {
  const named = Object.entries(GROUPS).flatMap(([heading, names]) =>
    names.flatMap((name) => program.commands.find((each) => each.name() === name)?.helpGroup(heading) ?? []),
  );
  const rest = program.commands.filter((each) => !named.includes(each)).map((each) => each.helpGroup(OTHERS));
  // Commander shows commands in the order of this list, and has no setting for another.
  Object.assign(program, { commands: [...named, ...rest] });
  program.commandsGroup(OTHERS).helpCommand("help [command]", "print help").addHelpText("after", EXAMPLES);
}
