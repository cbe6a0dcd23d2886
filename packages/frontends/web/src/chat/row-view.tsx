import { goalPromptTitle, type ItemRow, type Row, type ThreadState } from "@codex/ui-model";
import { inputText } from "@codex/protocol";
import { Target } from "lucide-react";
import { memo, type ReactNode } from "react";
import { FileDiff } from "../review/file-diff.tsx";
import { showRewind } from "../review/rewind.tsx";
import { Markdown } from "../text/markdown.tsx";
import { Boundary } from "../ui/boundary.tsx";
import { Notice } from "../ui/states.tsx";
import { ActionRow } from "./action-row.tsx";
import { CommandCell } from "./command-cell.tsx";
import { ToolCell } from "./tool-cell.tsx";
import { UserMessage } from "./user-message.tsx";

interface RowProps<Shown> {
  row: Shown;
  cwd: string;
  state: ThreadState | null;
  /** Its item cannot begin until the user answers. */
  isHeld: boolean;
}

const CHANGE_NOTES = { inProgress: "proposed", declined: "declined", failed: "failed", completed: undefined };

export function hasContent(row: Row): boolean {
  if (row.kind === "notice") return true;
  const { item } = row;
  if (item.type === "agentMessage" || item.type === "plan") return item.text.trim() !== "";
  if (item.type === "reasoning") return item.summary.some(Boolean) || item.content.some(Boolean);
  // A review's findings follow as a message.
  return item.type !== "exitedReviewMode";
}

function ItemView({ row, cwd, state, isHeld }: RowProps<ItemRow>): ReactNode {
  const { item } = row;
  switch (item.type) {
    case "userMessage":
      if (item.origin)
        return (
          <ActionRow icon={Target} {...goalPromptTitle(item)}>
            <p className="typed muted">{inputText(item.content)}</p>
          </ActionRow>
        );
      return <UserMessage item={item} onRewind={state && row.opensTurn ? () => showRewind(state, row) : null} />;
    case "agentMessage":
      return <Markdown text={item.text} />;
    case "plan":
      return (
        <div className="card padded">
          <Markdown text={item.text} />
        </div>
      );
    case "commandExecution":
      return <CommandCell item={item} cwd={cwd} threadId={state?.id ?? null} isHeld={isHeld} />;
    case "fileChange":
      return item.changes.map((change) => (
        <FileDiff
          key={change.path}
          change={change}
          cwd={cwd}
          note={CHANGE_NOTES[item.status]}
          previewLines={item.status === "completed" ? 12 : 0}
        />
      ));
    default:
      return <ToolCell item={item} cwd={cwd} isHeld={isHeld} />;
  }
}

export const RowView = memo(function RowView({ row, ...rest }: RowProps<Row>): ReactNode {
  return (
    <div className="transcript-row" data-row={row.key} data-type={row.kind === "item" ? row.item.type : "notice"}>
      <Boundary>
        {row.kind === "item" ? (
          <ItemView row={row} {...rest} />
        ) : (
          <Notice level={row.level}>{row.message.trim()}</Notice>
        )}
      </Boundary>
    </div>
  );
});
