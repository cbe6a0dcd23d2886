import { type ReactNode, useMemo, useState } from "react";
import { Virtualizer } from "virtua";
import { count, type DiffLine, diffLines, paired } from "@codex/ui-model";
import { useStore } from "../state/store.ts";
import { attempt } from "../state/toasts.ts";
import { languageOf } from "../text/format.ts";
import type { ThreadView } from "../thread/session.ts";
import { Button } from "../ui/buttons.tsx";
import { CommentBar } from "./comment-bar.tsx";
import { CommentBox } from "./comment-box.tsx";
import { anchorOf, blankComment, commentsOf, type DiffFile, placeComment } from "./comments.ts";
import { FileHead, LineView, newPath, NO_LINES, Tally } from "./line-view.tsx";
import type { PagedChanges } from "./use-pages.ts";

export type Layout = "unified" | "split";

const TOO_LARGE = "This file is too large to compare here.";

/** A file's head has no cells, and an empty file has one row with none. */
interface DiffRow {
  key: string;
  file: DiffFile;
  cells?: (DiffLine | null)[];
}

interface DiffViewProps extends PagedChanges {
  layout: Layout;
  thread: ThreadView;
}

function rowsOf(file: DiffFile, fileIndex: number, layout: Layout): DiffRow[] {
  const { lines, change } = file;
  const isSplit = layout === "split" && change.kind.type === "update";
  const rows = isSplit
    ? paired(lines).map((pair) => (pair[0]?.kind === "gap" ? [pair[0]] : pair))
    : lines.map((line) => [line]);
  return (rows.length > 0 ? rows : [[]]).map((cells, index) => ({ key: `${fileIndex}/${index}`, file, cells }));
}

interface MoreFilesProps {
  shown: number;
  fileCount: number;
  loadMore: () => Promise<void>;
}

function MoreFiles({ shown, fileCount, loadMore }: MoreFilesProps): ReactNode {
  const [isLoading, setIsLoading] = useState(false);
  const load = (): void => {
    setIsLoading(true);
    attempt(() => loadMore().finally(() => setIsLoading(false)));
  };
  return (
    <div className="toolbar more-files">
      <span role="status">
        Showing {shown.toLocaleString("en")} of {count(fileCount, "file")}
      </span>
      <span className="spacer" />
      <Button label="Show more" disabled={isLoading} onClick={load} />
    </div>
  );
}

/** All files in one list, of which only the rows in view are drawn. */
export function DiffView({ changes, tooLarge, fileCount, loadMore, layout, thread }: DiffViewProps): ReactNode {
  const { cwd } = thread.state.settings;
  const comments = commentsOf(thread.state.id);
  const [closed, setClosed] = useState<string[]>([]);
  const written = useStore(comments);
  const files = useMemo(() => changes.map((change) => ({ change, lines: diffLines(change) })), [changes]);
  const placed = useMemo(() => written.map((comment) => placeComment(comment, files)), [written, files]);
  const allLines = useMemo(() => files.flatMap(({ lines }) => lines), [files]);
  const rows = useMemo(
    () =>
      files.flatMap((file, index): DiffRow[] => [
        { key: `${index}`, file },
        ...(closed.includes(file.change.path) ? [] : rowsOf(file, index, layout)),
      ]),
    [files, closed, layout],
  );

  const drawHead = ({ change, lines }: DiffFile): ReactNode => {
    const isOpen = !closed.includes(change.path);
    const toggle = (): void =>
      setClosed(isOpen ? [...closed, change.path] : closed.filter((path) => path !== change.path));
    return <FileHead {...{ change, lines, cwd, isOpen }} onToggle={toggle} />;
  };

  const drawLines = ({ change }: DiffFile, cells: (DiffLine | null)[]): ReactNode => {
    const path = newPath(change);
    const anchors = cells.flatMap((line) => (line ? anchorOf(blankComment(path, line)) : []));
    const begin = (line: DiffLine): void => {
      const comment = blankComment(path, line);
      if (!placed.some(({ place }) => place && anchorOf(place) === anchorOf(comment)))
        comments.set([...written, comment]);
    };
    if (cells.length === 0) return <p className="hint">{tooLarge.includes(change.path) ? TOO_LARGE : NO_LINES}</p>;
    return (
      <>
        <div className="line-row">
          {cells.map((line, index) => (
            <LineView
              key={index}
              line={line}
              language={languageOf(path)}
              side={index < cells.length - 1 ? "old" : "new"}
              onComment={begin}
            />
          ))}
        </div>
        {placed
          .filter(({ place }) => place && anchors.includes(anchorOf(place)))
          .map((each) => (
            <CommentBox key={anchorOf(each.comment)} {...each} store={comments} cwd={cwd} />
          ))}
      </>
    );
  };

  const uncounted = tooLarge.length + (loadMore ? fileCount - files.length : 0);
  return (
    <>
      <div className="diff-summary">
        <strong>{count(fileCount, "file")}</strong>
        <Tally lines={allLines} />
        {uncounted > 0 && <span>not counting {count(uncounted, "file")}</span>}
        <span>Choose a line's number to comment</span>
      </div>
      <div className="diff" role="region" aria-label="Diff" tabIndex={0}>
        <Virtualizer data={rows}>
          {({ key, file, cells }) => <div key={key}>{cells ? drawLines(file, cells) : drawHead(file)}</div>}
        </Virtualizer>
      </div>
      {loadMore && <MoreFiles shown={files.length} {...{ fileCount, loadMore }} />}
      <CommentBar thread={thread} placed={placed} />
    </>
  );
}
