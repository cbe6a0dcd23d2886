import { ArrowUp, FileText, Paperclip, Square, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { focusQuestion } from "../questions/question-card.tsx";
import { attempt } from "../state/toasts.ts";
import { interrupt } from "../thread/actions.tsx";
import type { WorkContext } from "../thread/work-context.ts";
import { IconButton } from "../ui/buttons.tsx";
import { useChoiceList } from "../ui/choice-list.tsx";
import type { Attachment } from "./attachments.ts";
import { COMPOSER_ID } from "./draft.ts";
import { Pickers } from "./pickers.tsx";
import { useDraft } from "./use-draft.ts";
import { useFileDrop } from "./use-file-drop.ts";
import { type Suggestion, useSuggestions, wordBeingTyped } from "./use-suggestions.ts";

const hasKeyboard = (): boolean => matchMedia("(hover: hover)").matches || !("ontouchstart" in window);

function Chip({ attachment, onRemove }: { attachment: Attachment; onRemove: () => void }): ReactNode {
  const { kind, name, content } = attachment;
  return (
    <span className="chip">
      {kind === "image" ? <img src={content} alt="" /> : <FileText />}
      <span>{name}</span>
      <IconButton icon={X} label={`Remove ${name}`} onClick={onRemove} />
    </span>
  );
}

export function Composer({ context }: { context: WorkContext }): ReactNode {
  const draft = useDraft(context);
  const input = useRef<HTMLTextAreaElement>(null);
  const chooser = useRef<HTMLInputElement>(null);
  const [caret, setCaret] = useState(0);
  const [dismissedFor, setDismissedFor] = useState<string | null>(null);
  const running = context.thread?.state.activeTurn ? context.thread.state : null;
  const word = dismissedFor === draft.text ? "" : wordBeingTyped(draft.text.slice(0, caret));

  useFileDrop(draft.attach);
  // A draft is continued at its end.
  useLayoutEffect(() => input.current?.setSelectionRange(draft.text.length, draft.text.length), []);

  useLayoutEffect(() => {
    const { style } = input.current ?? {};
    style?.setProperty("height", "auto");
    // A hidden composer measures nothing, and keeps its natural height.
    if (input.current?.scrollHeight) style?.setProperty("height", `${input.current.scrollHeight}px`);
  }, [draft.text]);

  const accept = ({ text, runs }: Suggestion, isByTab: boolean): void => {
    const before = `${draft.text.slice(0, caret - word.length)}${text} `;
    const after = draft.text.slice(caret);
    flushSync(() => draft.setText(before + after));
    input.current?.setSelectionRange(before.length, before.length);
    setCaret(before.length);
    if (runs && !isByTab && after === "") draft.send();
  };
  const choices = useSuggestions(word, context).map((each) => ({
    ...each,
    pick: (isByTab: boolean) => accept(each, isByTab),
  }));
  const suggestions = useChoiceList("Suggestions", choices, word);

  const onKeyDown = (event: KeyboardEvent): void => {
    // A held Enter would pick a suggestion, and then send it.
    if (event.repeat && event.key === "Enter" && !event.shiftKey) return event.preventDefault();
    if (suggestions.handleKey(event) || event.nativeEvent.isComposing) return;
    if (event.key === "Tab" && event.shiftKey && focusQuestion()) event.preventDefault();
    if (event.key === "Escape" && suggestions.list) setDismissedFor(draft.text);
    else if (event.key === "Escape" && running) attempt(() => interrupt(running));
    if (event.key !== "Enter" || event.shiftKey || !hasKeyboard()) return;
    event.preventDefault();
    draft.send();
  };

  return (
    <div className="composer">
      {suggestions.list}
      {draft.attachments.length > 0 && (
        <div className="row">
          {draft.attachments.map((attachment, index) => (
            <Chip key={index} attachment={attachment} onRemove={() => draft.detach(attachment)} />
          ))}
        </div>
      )}
      <textarea
        ref={input}
        id={COMPOSER_ID}
        rows={1}
        autoFocus={hasKeyboard()}
        aria-label="Message"
        aria-autocomplete="list"
        {...suggestions.aria}
        placeholder={running ? "Steer the running turn" : "Ask anything, or type @, / or $"}
        value={draft.text}
        onChange={({ target }) => {
          draft.setText(target.value);
          setCaret(target.selectionStart);
        }}
        onSelect={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
        onKeyDown={onKeyDown}
        onPaste={({ clipboardData }) => draft.attach(clipboardData.files)}
      />
      <div className="composer-bar">
        <IconButton icon={Paperclip} label="Attach files" onClick={() => chooser.current?.click()} />
        <input
          ref={chooser}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            draft.attach(target.files ?? []);
            target.value = "";
          }}
        />
        <Pickers context={context} />
        {running && <IconButton className="stop" icon={Square} label="Stop" onClick={() => interrupt(running)} />}
        {!(running && draft.isEmpty) && (
          <IconButton
            className="send"
            icon={ArrowUp}
            label={running ? "Steer" : "Send"}
            disabled={draft.isEmpty}
            onClick={draft.send}
          />
        )}
      </div>
    </div>
  );
}
