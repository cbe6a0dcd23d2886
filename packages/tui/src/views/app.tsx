import { Box } from "ink";
import type { ReactNode } from "react";
import type { ChatView } from "../chat-context.ts";
import { Pager } from "../dialogs/pager.ts";
import { insidePanel, panel } from "../text/panel.ts";
import { pinnedPlanLines } from "../transcript/cells/checklist.ts";
import { Activity } from "./activity.tsx";
import { ChoiceList } from "./choice-list.tsx";
import { DialogView } from "./dialog-view.tsx";
import { editorLines } from "./editor-lines.ts";
import { Footer } from "./footer.tsx";
import { Lines } from "./lines.tsx";
import { PagerView } from "./pager-view.tsx";

const SUGGESTION_ROWS = 8;
/** The activity line, the composer and the footer, with the blank rows between them. */
const FIXED_ROWS = 9;
const MIN_ROWS_FOR_PLAN = 18;
/** Rows that a shrinking window pushes into the scrollback cannot be erased, so there are few. */
const LIVE_ROWS = 16;

function ComposerView({ chat }: { chat: ChatView }): ReactNode {
  const { renderContext, terminal, composer } = chat;
  const { suggestions, selected, isOpen } = composer.completion;
  const maxRows = Math.max(1, Math.floor(terminal.rows / 3));
  const { theme, plain } = renderContext;
  const { editor } = composer.draft;
  const rows = editorLines(
    { editor, maxRows, placeholder: plain ? "" : "Ask for anything" },
    insidePanel(renderContext),
  );
  const modeColor = chat.conversation.state?.settings.mode === "plan" ? theme.keyword : theme.border;
  return (
    <Box flexDirection="column" marginTop={1}>
      <Lines lines={panel(rows, renderContext, editor.text.startsWith("!") ? theme.warning : modeColor)} />
      <Box marginTop={plain ? 1 : 0}>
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
  const plan =
    renderContext.plain || terminal.rows < MIN_ROWS_FOR_PLAN ? [] : pinnedPlanLines(transcript.plan, renderContext);
  const lastRows = Math.max(1, Math.min(LIVE_ROWS, terminal.rows - FIXED_ROWS - plan.length));
  const dialog = chat.dialogs.current;
  if (dialog instanceof Pager) return <PagerView pager={dialog} />;
  if (dialog) return <DialogView dialog={dialog} />;
  return (
    <Box flexDirection="column">
      {!renderContext.plain && <Lines lines={transcript.live(conversation.state)} lastRows={lastRows} />}
      <Activity chat={chat} />
      <Lines lines={plan} />
      <ComposerView chat={chat} />
    </Box>
  );
}
