import { setTimeout as sleep } from "node:timers/promises";
import type { AppServerClient } from "@codex/app-server-client";
import { clockMs, errorMessage, type Memory, type Turn } from "@codex/protocol";
import { commandIn, shellCommandIn, type ThreadState, overrideWarning } from "@codex/ui-model";
import { callForAttention } from "./attention.ts";
import type { ChatContext, ChatView, ChatWith } from "./chat-context.ts";
import { runCommand } from "./commands/index.ts";
import { offerMemories } from "./commands/memory.ts";
import { offerStricterPermissions } from "./commands/permissions.ts";
import { offerToImplement } from "./commands/plan.ts";
import { offerFixes } from "./commands/review.ts";
import { Composer } from "./composer/composer.ts";
import type { Message } from "./composer/draft.ts";
import { Conversation } from "./conversation.ts";
import { approveCommand, approveFileChange } from "./dialogs/approvals.ts";
import { type Dialog, Dialogs } from "./dialogs/dialog.ts";
import { answerElicitation } from "./dialogs/elicitation.ts";
import { answerQuestions } from "./dialogs/questions.ts";
import { FooterFacts } from "./footer-facts.ts";
import { Keymap } from "./keymap.ts";
import type { TuiOptions } from "./options.ts";
import type { NotificationKind, Preferences } from "./preferences.ts";
import { saveSettings } from "./save-settings.ts";
import { completionSources } from "./suggestions.ts";
import type { Terminal } from "./terminal/terminal.ts";
import { type Drawing, makeTheme, type RenderContext } from "./text/theme.ts";
import type { Cell } from "./transcript/cell.ts";
import { factsCell, noticeCell } from "./transcript/cells/notice.ts";
import { Transcript } from "./transcript/transcript.ts";

/**
 * A question waits for this long a pause in typing, so that a key meant for the message or for the question before cannot
 * answer it. It is longer than a held key takes to repeat, which under X11 is 660 ms.
 */
export const TYPING_PAUSE_MS = 700;
const PAUSE_CHECK_MS = 20;
const HINT_MS = 2500;

/** Builds the parts of the chat and connects them. Only start-up, the keys and the screen see all of it. */
export class Chat implements ChatContext, ChatView {
  readonly client: AppServerClient;
  readonly terminal: Terminal;
  readonly options: TuiOptions;
  readonly preferences: Preferences;
  readonly keymap: Keymap;
  readonly transcript: Transcript;
  readonly composer: Composer;
  readonly conversation: Conversation;
  readonly dialogs = new Dialogs(() => this.refresh());
  readonly footer: FooterFacts;
  /** Resolves when the user quits. */
  readonly ended: Promise<void>;
  /** A passing note in the footer. */
  hint: string | null = null;
  lastTypedAt = -Infinity;
  /** Enter answered an approval, and no other key or pause has come since. */
  hasJustAnswered = false;
  /** Set by the screen. */
  refresh: (soon?: boolean) => void = () => {};
  quit: () => void = () => {};
  readonly #proposedMemories: Memory[] = [];
  #hintTimer: NodeJS.Timeout | undefined;

  constructor({ client, terminal, options, preferences }: ChatWith<"client" | "terminal" | "options" | "preferences">) {
    this.client = client;
    this.terminal = terminal;
    this.options = options;
    this.preferences = preferences;
    this.ended = new Promise((resolve) => (this.quit = resolve));
    this.footer = new FooterFacts(client, preferences.status_line_command);
    this.keymap = new Keymap(preferences.keymap);
    this.conversation = new Conversation(this, options);
    this.transcript = new Transcript(
      { renderContext: () => this.renderContext, print: (drawing) => this.print(drawing) },
      preferences.reasoning,
    );
    this.composer = new Composer(this.keymap, completionSources(this), () => this.refresh(true));
    this.composer.setVim(preferences.vim_mode_default ?? false);

    client.onNotification((notification) => {
      if (notification.method === "memory/saved" && notification.params.memory.status === "pending")
        this.#proposedMemories.push(notification.params.memory);
      if (notification.method === "turn/started" && notification.params.threadId === this.conversation.state?.id)
        this.attempt(() => offerStricterPermissions(this, notification.params.threadId));
      this.conversation.receive(notification);
      this.refresh(notification.method === "turn/completed");
    });
    const { conversation } = this;
    client.respondTo("item/commandExecution/requestApproval", (params, withdrawn) =>
      conversation.ask(params.threadId, withdrawn, (over) => approveCommand(this, params, over)),
    );
    client.respondTo("item/fileChange/requestApproval", (params, withdrawn) =>
      conversation.ask(params.threadId, withdrawn, (over) => approveFileChange(this, params, over)),
    );
    client.respondTo("mcpServer/elicitation/request", (params, withdrawn) =>
      conversation.ask(params.threadId, withdrawn, (over) => answerElicitation(this, params, over)),
    );
    client.respondTo("item/tool/requestUserInput", ({ threadId, questions }, withdrawn) =>
      conversation.ask(threadId, withdrawn, (over) => answerQuestions(this, questions, over)),
    );
  }

  get renderContext(): RenderContext {
    const { theme, plain } = this.preferences;
    const { state, launch } = this.conversation;
    // Tints mean nothing to a screen reader.
    const colors = plain ? { depth: 4, background: null } : this.terminal.colors;
    return {
      theme: makeTheme(theme, colors),
      width: this.terminal.columns,
      cwd: state?.settings.cwd ?? launch.cwd,
      plain,
    };
  }

  print(drawing: Drawing): void {
    const { cwd } = this.renderContext;
    this.terminal.painter.print(() => drawing({ ...this.renderContext, cwd }));
  }

  show(cell: Cell): void {
    this.transcript.add(cell);
    this.refresh();
  }

  notice(level: "info" | "warning" | "error", message: string): void {
    this.show(noticeCell(level, message));
  }

  showFacts(title: string, facts: [label: string, value: string][]): void {
    this.show(factsCell(title, facts));
  }

  report(error: unknown): void {
    this.notice("error", errorMessage(error));
  }

  attempt(work: () => unknown): void {
    void (async () => work())()
      .catch((error: unknown) => this.report(error))
      .finally(() => this.refresh());
  }

  flash(hint: string | null): void {
    clearTimeout(this.#hintTimer);
    this.hint = hint;
    if (hint !== null) this.#hintTimer = setTimeout(() => this.flash(null), HINT_MS).unref();
    this.refresh();
  }

  /** Acts on what the user entered: a slash command, a shell command or a message. False if a command failed. */
  async submit(message: Message): Promise<boolean> {
    const command = commandIn(message.text);
    const script = shellCommandIn(message.text);
    try {
      if (command) await runCommand(this, command, message);
      else if (script) await this.#runShell(script);
      else await this.conversation.send(message);
      return true;
    } catch (error) {
      this.report(error);
      return false;
    }
  }

  async saveConfig(values: Record<string, unknown>): Promise<"inEffect" | "overridden" | null> {
    try {
      await saveSettings(this.client, values);
      const overridden = await overrideWarning(this.client, this.renderContext.cwd, values);
      if (overridden) this.notice("warning", overridden);
      return overridden ? "overridden" : "inEffect";
    } catch (error) {
      this.notice("warning", `The setting was not saved. ${errorMessage(error)}`);
      return null;
    }
  }

  async beforeQuestion(message: string, kind: NotificationKind = "approval-requested"): Promise<void> {
    callForAttention(this.terminal, this.preferences, message, kind);
    await this.#pauseInTyping();
  }

  async showUnprompted<Answer>(dialog: Dialog<Answer>): Promise<Answer | null> {
    const { state } = this.conversation;
    await this.#pauseInTyping();
    // The user may have typed their way to another thread, which the dialog is not about.
    return this.conversation.state === state ? this.dialogs.show(dialog) : null;
  }

  updateFooter(): void {
    this.attempt(() => this.footer.update(this.conversation.state));
  }

  afterTurn(turn: Turn, isIdle: boolean): void {
    this.updateFooter();
    if (!isIdle) return;
    callForAttention(
      this.terminal,
      this.preferences,
      turn.error?.message ?? "The turn has ended",
      "agent-turn-complete",
    );
    this.attempt(() => offerMemories(this, this.#proposedMemories.splice(0)));
    if (turn.status !== "completed") return;
    const items = this.transcript.items.filter(({ turnId }) => turnId === turn.id).map(({ item }) => item);
    const plan = items.findLast((item) => item.type === "plan");
    if (plan) this.attempt(() => offerToImplement(this, plan.text));
    const review = items.findLast((item) => item.type === "exitedReviewMode")?.output;
    if (review) this.attempt(() => offerFixes(this, review));
  }

  callToOtherThread({ title }: ThreadState, reason: "ended" | "asks"): void {
    const message = `${title ?? "Another thread"}: ${reason === "asks" ? "needs your answer" : "the turn has ended"}`;
    const kind = reason === "asks" ? "approval-requested" : "agent-turn-complete";
    callForAttention(this.terminal, this.preferences, message, kind);
    this.refresh();
  }

  /** An open dialog or editor is no pause: the key after the one that closes it is meant for what it leads to. */
  async #pauseInTyping(): Promise<void> {
    for (;;) {
      if (!this.terminal.isHeld) this.lastTypedAt = clockMs();
      if (!this.dialogs.current && clockMs() - this.lastTypedAt >= TYPING_PAUSE_MS) break;
      await sleep(PAUSE_CHECK_MS, undefined, { ref: false });
    }
    // A question that came at the same moment needs a pause of its own.
    this.lastTypedAt = clockMs();
  }

  async #runShell(command: string): Promise<void> {
    const state = await this.conversation.current();
    state.noteAccepted((await this.client.request("thread/shellCommand", { threadId: state.id, command })).turnId);
  }
}
