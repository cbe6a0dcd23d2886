import type { Row, ThreadState } from "@codex/ui-model";
import { ArrowDown, MessageSquare } from "lucide-react";
import { type ReactNode, useEffect, useMemo } from "react";
import { Virtualizer } from "virtua";
import { sentMessageCount } from "../composer/send-text.ts";
import { IconButton } from "../ui/buttons.tsx";
import { Empty } from "../ui/states.tsx";
import { hasContent, RowView } from "./row-view.tsx";
import { useFollowEnd } from "./use-follow-end.ts";
import { useSearchMatch } from "./use-search-match.ts";

interface TranscriptProps {
  rows: readonly Row[];
  cwd: string;
  /** Null for a thread that can only be read. */
  state: ThreadState | null;
  heldItemIds?: ReadonlySet<string>;
}

/** Draws only the rows in view. */
export function Transcript({ rows: all, cwd, state, heldItemIds }: TranscriptProps): ReactNode {
  const rows = useMemo(() => all.filter(hasContent), [all]);
  const { follows, follow, stopFollowing, frameProps } = useFollowEnd();
  const list = useSearchMatch(rows, stopFollowing);
  // Whoever sends a message wants to see the answer.
  useEffect(() => sentMessageCount.subscribe(follow), []);

  if (rows.length === 0)
    return <Empty icon={MessageSquare} title="No messages yet" text="What is said and done shows here." />;
  return (
    <div className="transcript-frame">
      <div className="transcript" role="region" aria-label="Transcript" tabIndex={0} {...frameProps}>
        <Virtualizer ref={list} data={rows}>
          {(row) => (
            <RowView
              key={row.key}
              row={row}
              cwd={cwd}
              state={state}
              isHeld={row.kind === "item" && (heldItemIds?.has(row.item.id) ?? false)}
            />
          )}
        </Virtualizer>
      </div>
      {!follows && <IconButton className="to-end" icon={ArrowDown} label="Go to the end" onClick={follow} />}
    </div>
  );
}
