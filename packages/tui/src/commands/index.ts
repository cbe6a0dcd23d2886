import { UserError } from "@codex/protocol";
import { type Invocation, nearestName } from "@codex/ui-model";
import type { ChatContext, ChatWith } from "../chat-context.ts";
import type { Message } from "../composer/draft.ts";
import type { AnySlashCommand } from "./command.ts";
import { addDirCommand } from "./add-dir.ts";
import { agentsCommand, trajectoryCommand } from "./agents.ts";
import { goalCommand } from "./goal.ts";
import { teamCommand } from "./team.ts";
import { archiveCommand, deleteCommand } from "./archive.ts";
import { ELSEWHERE } from "./elsewhere.ts";
import { fastCommand } from "./fast.ts";
import { featuresCommand } from "./features.ts";
import { cdCommand } from "./folder.ts";
import { recapCommand } from "./recap.ts";
import { sideCommand } from "./side.ts";
import { clearCommand } from "./clear.ts";
import { compactCommand } from "./compact.ts";
import { contextCommand } from "./context.ts";
import { copyCommand } from "./copy.ts";
import { decisionsCommand } from "./decisions.ts";
import { diffCommand } from "./diff.ts";
import { doctorCommand } from "./doctor.ts";
import { exportCommand } from "./export.ts";
import { forkCommand } from "./fork.ts";
import { helpCommand } from "./help.ts";
import { hostsCommand } from "./hosts.ts";
import { hooksCommand } from "./hooks.ts";
import { pluginsCommand } from "./plugins.ts";
import { skillsCommand } from "./skills.ts";
import { initCommand } from "./init.ts";
import { loginCommand } from "./login.ts";
import { logoutCommand } from "./logout.ts";
import { mcpCommand } from "./mcp.ts";
import { memoryCommand } from "./memory.ts";
import { modelCommand } from "./model.ts";
import { newCommand } from "./new.ts";
import { permissionsCommand } from "./permissions.ts";
import { planCommand } from "./plan.ts";
import { portsCommand } from "./ports.ts";
import { psCommand } from "./ps.ts";
import { quitCommand } from "./quit.ts";
import { renameCommand } from "./rename.ts";
import { resumeCommand } from "./resume.ts";
import { reviewCommand } from "./review.ts";
import { statusCommand } from "./status.ts";
import { stopCommand } from "./stop.ts";
import { themeCommand } from "./theme.ts";
import { threadsCommand } from "./threads.ts";
import { trustCommand } from "./trust.ts";
import { redoCommand, rewindCommand, undoCommand } from "./undo.ts";
import { vimCommand } from "./vim.ts";
import { worktreeCommand } from "./worktree.ts";

/** In the order in which they are suggested. */
export const COMMANDS: AnySlashCommand[] = [
  modelCommand,
  permissionsCommand,
  planCommand,
  newCommand,
  clearCommand,
  resumeCommand,
  threadsCommand,
  forkCommand,
  sideCommand,
  renameCommand,
  compactCommand,
  diffCommand,
  undoCommand,
  redoCommand,
  rewindCommand,
  reviewCommand,
  goalCommand,
  teamCommand,
  agentsCommand,
  statusCommand,
  recapCommand,
  contextCommand,
  decisionsCommand,
  hostsCommand,
  trajectoryCommand,
  memoryCommand,
  initCommand,
  skillsCommand,
  pluginsCommand,
  hooksCommand,
  trustCommand,
  copyCommand,
  exportCommand,
  mcpCommand,
  psCommand,
  portsCommand,
  stopCommand,
  cdCommand,
  addDirCommand,
  worktreeCommand,
  archiveCommand,
  deleteCommand,
  fastCommand,
  featuresCommand,
  themeCommand,
  vimCommand,
  loginCommand,
  logoutCommand,
  doctorCommand,
  helpCommand(() => COMMANDS),
  quitCommand,
];

export function commandNamed(name: string): AnySlashCommand | undefined {
  return COMMANDS.find((each) => each.name === name || each.aliases?.includes(name));
}

function adviceOn(unknown: string): string {
  const near = nearestName(
    unknown,
    COMMANDS.flatMap(({ name, aliases = [] }) => [name, ...aliases]),
  );
  const asText = "a leading space sends it as text.";
  return (
    ELSEWHERE.get(unknown) ?? (near ? `Did you mean /${near}? If not, ${asText}` : `/help lists them, and ${asText}`)
  );
}

function runnable(
  { name, argument }: Invocation,
  message: Message,
  chat: ChatWith<"keymap" | "conversation">,
): AnySlashCommand {
  const command = commandNamed(name);
  if (!command) throw new UserError(`There is no command /${name}. ${adviceOn(name)}`);
  if (argument !== "" && !command.argument) throw new UserError(`/${name} takes nothing after it.`);
  if (message.images.length > 0 && !command.takesImages) throw new UserError(`/${name} takes no image.`);
  if (command.needsStored) chat.conversation.checkStored(`/${name}`);
  if (command.needsIdle && chat.conversation.isBusy) {
    throw new UserError(
      `/${name} has to wait for the turn. ${chat.keymap.keyOf("queue")} queues it, and ${chat.keymap.keyOf("interrupt_turn")} interrupts.`,
    );
  }
  return command;
}

/** A line that cannot be run goes back to the composer. */
export async function runCommand(chat: ChatContext, invocation: Invocation, message: Message): Promise<void> {
  let command: AnySlashCommand;
  try {
    if (!commandNamed(invocation.name)) {
      const { text } = await chat.client.request("prompts/expand", { cwd: chat.renderContext.cwd, text: message.text });
      if (text !== null) return await chat.conversation.send({ ...message, text });
    }
    command = runnable(invocation, message, chat);
  } catch (error) {
    chat.composer.restore([message]);
    throw error;
  }
  await command.run(chat, invocation.argument, message.images);
}
