import { Box } from "ink";
import type { ReactNode } from "react";
import type { ChatView } from "../chat-context.ts";
import { Pager } from "../dialogs/pager.ts";
import { Activity } from "./activity.tsx";
import { ChoiceList } from "./choice-list.tsx";
import { DialogView } from "./dialog-view.tsx";
import { EditorView } from "./editor-view.tsx";
import { Footer } from "./footer.tsx";
import { Lines } from "./lines.tsx";
import { PagerView } from "./pager-view.tsx";

const SUGGESTION_ROWS = 8;
/** The activity line, the composer and the footer, with the blank rows between them. */
const FIXED_ROWS = 8;
/** Rows that a shrinking window pushes into the scrollback cannot be erased, so there are few. */
const LIVE_ROWS = 16;

function ComposerView({ chat }: { chat: ChatView }): ReactNode {
  const { renderContext, terminal, composer } = chat;
  const { suggestions, selected, isOpen } = composer.completion;
  const maxRows = Math.max(1, Math.floor(terminal.rows / 3));
  return (
    <Box flexDirection="column" marginTop={1}>
      <EditorView
        editor={composer.draft.editor}
        maxRows={maxRows}
        placeholder={renderContext.plain ? "" : "Ask for anything"}
      />
      <Box marginTop={1}>
        {isOpen ? (
          <ChoiceList entries={suggestions} selected={selected} maxRows={Math.min(SUGGESTION_ROWS, maxRows)} />
        ) : (
          <Footer chat={chat} />
        )}
      </Box>
    </Box>
  );
}

/** The live area. All that is finished has gone to the scrollback, so a frame costs the same at any turn. */
export function App({ chat }: { chat: ChatView }): ReactNode {
  const { renderContext, terminal, transcript, conversation } = chat;
  const lastRows = Math.max(1, Math.min(LIVE_ROWS, terminal.rows - FIXED_ROWS));
  const dialog = chat.dialogs.current;
  if (dialog instanceof Pager) return <PagerView pager={dialog} />;
  if (dialog) return <DialogView dialog={dialog} />;
  return (
    <Box flexDirection="column">
      {!renderContext.plain && <Lines lines={transcript.live(conversation.state)} lastRows={lastRows} />}
      <Activity chat={chat} />
      <ComposerView chat={chat} />
    </Box>
  );
}
