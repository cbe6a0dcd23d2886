// What each key does, where no dialog or the composer has used it.
import { clockMs } from "@codex/protocol";
import { commandIn } from "@codex/ui-model";
import type { Chat } from "./chat.ts";
import { copyCommand } from "./commands/copy.ts";
import { togglePlanMode } from "./commands/plan.ts";
import { editEarlierMessage, searchHistory } from "./dialogs/earlier-message.ts";
import { Pager } from "./dialogs/pager.ts";
import { Select } from "./dialogs/select.ts";
import type { Action } from "./keymap.ts";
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

const ACTIONS: Partial<Record<Action, (chat: Chat) => unknown>> = {
  submit: (chat) => enter(chat, false),
  queue: queueOrSend,
  interrupt_turn: (chat) => chat.conversation.interrupt({ sendsSteering: true }),
  edit_queued_message: (chat) => chat.composer.restore(chat.conversation.queued.splice(-1)),
  toggle_plan_mode: togglePlanMode,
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
  } else chat.quit();
}

function pressInChat(chat: Chat, key: Key, action: Action | undefined): void {
  const { composer, conversation } = chat;
  const isSecondEscape = chat.hint === EDIT_HINT;
  chat.flash(null);
  if (key.name === "ctrl+d" && composer.draft.isEmpty && !conversation.isBusy) return chat.quit();
  if (composer.press(key, chat.renderContext.width)) return;
  if (key.name === "escape" && !conversation.isBusy && composer.draft.isEmpty) {
    return isSecondEscape ? chat.attempt(() => editEarlierMessage(chat)) : chat.flash(EDIT_HINT);
  }
  const perform = action && ACTIONS[action];
  if (perform) chat.attempt(() => perform(chat));
}

function press(chat: Chat, key: Key): void {
  const dialog = chat.dialogs.current;
  const action = chat.keymap.actionOf(key);
  if (key.name === "ctrl+c") cancel(chat);
  else if (key.name === "ctrl+z") chat.terminal.suspend("job");
  else if (!dialog) pressInChat(chat, key, action);
  else if (action === "open_transcript" && !(dialog instanceof Pager)) chat.attempt(() => openTranscript(chat));
  else dialog.press(key, action);
}

export function handleInput(chat: Chat, event: InputEvent): void {
  const dialog = chat.dialogs.current;
  // Picking from a list is not typing, so one approval follows another at once.
  const isPicking = dialog instanceof Select && !dialog.query;
  if (!isPicking) chat.lastTypedAt = clockMs();
  if (event.type === "key") press(chat, event);
  if (event.type === "paste") {
    if (dialog) dialog.paste(event.text);
    else chat.composer.paste(event.text, chat.renderContext.cwd);
  }
  chat.refresh(true);
}
