import { UserError } from "@codex/protocol";
import { commandIn, shellCommandIn } from "@codex/ui-model";
import { COMMANDS, runCommand } from "../commands/commands.ts";
import { request } from "../connection/connection.ts";
import type { WorkContext } from "../thread/work-context.ts";
import { type Attachment, attachmentInput } from "./attachments.ts";
import { sendText } from "./send-text.ts";

async function savedPrompt(name: string, text: string, cwd: string): Promise<string> {
  const expanded = await request("prompts/expand", { cwd, text });
  if (expanded.text !== null) return expanded.text;
  throw new UserError(`There is no command /${name}. Type / to list them; a leading space sends it as text.`);
}

/** Acts on what the user entered: a slash command, a saved prompt, a shell command or a message. */
export async function submit(context: WorkContext, text: string, attachments: Attachment[]): Promise<unknown> {
  const { name, argument = "" } = commandIn(text) ?? {};
  const command = COMMANDS.find((each) => each.name === name);
  const script = shellCommandIn(text);
  const attached = attachments.map(attachmentInput);
  if ((command ?? script) && attached.length > 0 && !command?.takesAttachments)
    throw new UserError("This command takes no attachment.");
  if (command) return runCommand(command, context, argument, attached);
  if (script) return context.inThread((threadId) => request("thread/shellCommand", { threadId, command: script }));
  const message = name === undefined ? text.trim() : await savedPrompt(name, text, context.cwd);
  const draft = { draftKey: context.key, text, attachmentNames: attachments.map((each) => each.name) };
  return context.inThread((threadId) => sendText(threadId, message, attached, draft));
}
