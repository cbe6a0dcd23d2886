import type { UserInput } from "@codex/protocol";
import type { ChatContext, ChatWith } from "../chat-context.ts";

/** `Uses` names the members of the chat that the command may use. */
export interface SlashCommand<Uses extends keyof ChatContext> {
  name: string;
  aliases?: string[];
  summary: string;
  /** How its argument is written in the help. Without this it takes none. */
  argument?: string;
  /** Its argument is a message, which may have images. */
  takesImages?: boolean;
  /** It is refused while a turn is running. */
  needsIdle?: boolean;
  /** It is refused in a side conversation, of which neither the thread nor the changes are stored. */
  needsStored?: boolean;
  /** What it throws is shown to the user. */
  run: (chat: ChatWith<Uses>, argument: string, images: UserInput[]) => void | Promise<void>;
}

export type AnySlashCommand = SlashCommand<keyof ChatContext>;
