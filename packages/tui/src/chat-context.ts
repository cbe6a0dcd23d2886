// What the parts of the chat may use. Each asks for the members that it needs, and none imports `Chat`.
import type { AppServerClient } from "@codex/app-server-client";
import type { Composer } from "./composer/composer.ts";
import type { Conversation } from "./conversation.ts";
import type { Dialog, Dialogs } from "./dialogs/dialog.ts";
import type { FooterFacts } from "./footer-facts.ts";
import type { Keymap } from "./keymap.ts";
import type { Notices } from "./notices.ts";
import type { TuiOptions } from "./options.ts";
import type { NotificationKind, Preferences } from "./preferences.ts";
import type { Terminal } from "./terminal/terminal.ts";
import type { Drawing, RenderContext } from "./text/theme.ts";
import type { Transcript } from "./transcript/transcript.ts";

export interface ChatContext extends Notices {
  readonly client: AppServerClient;
  readonly terminal: Terminal;
  readonly options: TuiOptions;
  readonly preferences: Preferences;
  readonly keymap: Keymap;
  readonly transcript: Transcript;
  readonly composer: Composer;
  readonly conversation: Conversation;
  readonly dialogs: Dialogs;
  readonly renderContext: RenderContext;
  /** `soon` is for what the user did, and skips the wait for the next frame. */
  refresh(soon?: boolean): void;
  /** Prints lines that are no part of the thread's transcript. */
  print(drawing: Drawing): void;
  quit(): void;
  updateFooter(): void;
  /** By dotted key. It tells the user if a stronger file hides a value, or if nothing was saved, which gives null. */
  saveConfig(values: Record<string, unknown>): Promise<"inEffect" | "overridden" | null>;
  /** Call before putting a question that the user did not ask for. */
  beforeQuestion(message: string, kind?: NotificationKind): Promise<void>;
  /** Shows a dialog once the user pauses in typing. */
  showUnprompted<Answer>(dialog: Dialog<Answer>): Promise<Answer | null>;
}

export type ChatWith<Member extends keyof ChatContext> = Pick<ChatContext, Member>;

/** What the views read. They change nothing. */
export interface ChatView extends ChatWith<
  "renderContext" | "terminal" | "preferences" | "keymap" | "transcript" | "composer" | "conversation" | "dialogs"
> {
  readonly footer: Pick<FooterFacts, "branch" | "statusLine">;
  readonly hint: string | null;
}
