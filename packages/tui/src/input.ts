// What each key does, where no dialog or the composer has used it.
import { clockMs } from "@codex/protocol";
import { commandIn, sendToBackground, stepEffort } from "@codex/ui-model";
import { type Chat, TYPING_PAUSE_MS } from "./chat.ts";
import { copyCommand } from "./commands/copy.ts";
import { togglePlanMode } from "./commands/plan.ts";
import { chooseThread } from "./commands/threads.ts";
import { editEarlierMessage, searchHistory } from "./dialogs/earlier-message.ts";
import { Pager } from "./dialogs/pager.ts";
import { Select } from "./dialogs/select.ts";
import type { Action } from "./keymap.ts";
import { askToQuit } from "./leaving.ts";
import type { InputEvent, Key } from "./terminal/keys.ts";
import { clipboardImage, editInEditor } from "./terminal/programs.ts";

const EDIT_HINT = "esc again edits an earlier message";

function enter(chat: Chat, queues: boolean): void {
  const { composer, conversation, client } = chat;
  const { text, images } = composer.draft.message;
  if (text.trim() === "" && images.length === 0) return;
  const message = composer.take();
  if (queues) conversation.queued.push(message);
  else chat.attempt(() => chat.submit(message));
  if (commandIn(text) || text === "") return;
  // The message itself reports a thread that does not open, and a history that cannot be saved is not worth a word.
  void conversation
    .current()
    .then(({ id: threadId }) => client.request("promptHistory/add", { threadId, text }))
    .catch(() => {});
}

/** With no turn to wait for it sends, except where Tab is a try at completing a word. */
function queueOrSend(chat: Chat): void {
  const { completion, draft } = chat.composer;
  if (chat.conversation.isBusy) enter(chat, true);
  else if (!completion.hasWord && !draft.editor.text.startsWith("!")) enter(chat, false);
}

async function editExternally({ composer, terminal }: Chat): Promise<void> {
  const { text, images } = composer.draft.message;
  composer.draft.load({ text: await editInEditor(text, terminal), images });
}

function openTranscript(chat: Chat): Promise<null> {
  return chat.dialogs.show(new Pager("Transcript", chat.transcript.cells, "end"), { onTop: true });
}

async function detachCommand(chat: Chat): Promise<void> {
  if (await sendToBackground(chat.client, await chat.conversation.current()))
    chat.notice("info", "The command goes on in the background. /ps shows its output, and /stop ends it.");
  else chat.flash("no command is running in the foreground");
}

async function changeEffort(chat: Chat, step: 1 | -1): Promise<void> {
  const effort = await stepEffort(chat.client, await chat.conversation.current(), step);
  if (effort === null) chat.flash("this model has no known levels of effort; /model NAME EFFORT sets one");
  else if (chat.conversation.isBusy) chat.flash(`${effort} effort from the next turn on`);
}

const ACTIONS: Partial<Record<Action, (chat: Chat) => unknown>> = {
  submit: (chat) => enter(chat, false),
  queue: queueOrSend,
  interrupt_turn: (chat) => chat.conversation.interrupt({ sendsSteering: true }),
  edit_queued_message: (chat) => chat.composer.restore(chat.conversation.queued.splice(-1)),
  list_threads: chooseThread,
  send_to_background: detachCommand,
  toggle_plan_mode: togglePlanMode,
  increase_reasoning_effort: (chat) => changeEffort(chat, 1),
  decrease_reasoning_effort: (chat) => changeEffort(chat, -1),
  open_transcript: openTranscript,
  open_external_editor: editExternally,
  history_search_previous: searchHistory,
  paste_image: async (chat) => chat.composer.draft.attach({ type: "image", url: await clipboardImage() }),
  copy: (chat) => copyCommand.run(chat, "", []),
  clear_terminal: (chat) => chat.terminal.painter.clearScreen(),
};

/** Each press undoes one thing: a dialog, the draft, the turn, and at last the chat. */
function cancel(chat: Chat): void {
  const { dialogs, composer, conversation } = chat;
  const waitsToStop = chat.hint?.startsWith("stopping");
  if (dialogs.current) dialogs.current.finish(null);
  else if (!composer.draft.isEmpty) composer.take();
  else if (conversation.state?.activeTurn && !waitsToStop) {
    chat.flash("stopping; ctrl+c again quits");
    chat.attempt(() => conversation.interrupt());
  } else chat.attempt(() => askToQuit(chat));
}

function pressInChat(chat: Chat, key: Key, action: Action | undefined): void {
  const { composer, conversation } = chat;
  const isSecondEscape = chat.hint === EDIT_HINT;
  chat.flash(null);
  if (key.name === "ctrl+d" && composer.draft.isEmpty && !conversation.isBusy)
    return chat.attempt(() => askToQuit(chat));
  // The footer shows the keys for as long as the message is only "?".
  if (key.name === "escape" && composer.draft.editor.text === "?") return composer.draft.editor.set("");
  if (composer.press(key, chat.renderContext.width)) return;
  if (key.name === "escape" && !conversation.isBusy && composer.draft.isEmpty) {
    return isSecondEscape ? chat.attempt(() => editEarlierMessage(chat)) : chat.flash(EDIT_HINT);
  }
  const perform = action && ACTIONS[action];
  if (perform) chat.attempt(() => perform(chat));
}

/** A thread's question can be left for later. Any other dialog belongs to a command that is under way. */
function isQuestionOpen({ dialogs: { current }, conversation }: Chat): boolean {
  return current instanceof Select && !current.query && (conversation.threads[0]?.questions ?? 0) > 0;
}

function press(chat: Chat, key: Key): void {
  const dialog = chat.dialogs.current;
  const action = chat.keymap.actionOf(key);
  if (key.name === "ctrl+c") cancel(chat);
  else if (key.name === "ctrl+z") chat.terminal.suspend("job");
  else if (!dialog) pressInChat(chat, key, action);
  else if (action === "open_transcript" && !(dialog instanceof Pager)) chat.attempt(() => openTranscript(chat));
  else if (action === "list_threads" && isQuestionOpen(chat)) chat.attempt(() => chooseThread(chat));
  else dialog.press(key, action);
}

export function handleInput(chat: Chat, event: InputEvent): void {
  const dialog = chat.dialogs.current;
  const isEnter = event.type === "key" && event.name === "enter";
  // A terminal does not tell a held key from a new press. The Enter that answered must not also send the draft.
  const isRepeat = isEnter && !dialog && chat.hasJustAnswered && clockMs() - chat.lastTypedAt < TYPING_PAUSE_MS;
  chat.hasJustAnswered = isRepeat || (isEnter && dialog instanceof Select && dialog.options.isApproval === true);
  chat.lastTypedAt = clockMs();
  if (isRepeat) return;
  if (event.type === "key") press(chat, event);
  if (event.type === "paste") {
    if (dialog) dialog.paste(event.text);
    else chat.composer.paste(event.text, chat.renderContext.cwd);
  }
  chat.refresh(true);
}
