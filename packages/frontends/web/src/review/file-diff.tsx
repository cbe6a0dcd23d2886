import type { FileUpdateChange } from "@codex/protocol";
import { type ReactNode, useMemo, useState } from "react";
import { count, diffLines } from "@codex/ui-model";
import { languageOf } from "../text/format.ts";
import { FileHead, LineView, newPath, NO_LINES } from "./line-view.tsx";

const LINES_AT_A_TIME = 500;
const NOT_WORTH_FOLDING = 4;

interface FileDiffProps {
  change: FileUpdateChange;
  cwd: string;
  note?: string;
  /** How many lines show at first. With none, the file starts closed. */
  previewLines?: number;
}

/** One file's change, for the transcript and for questions. */
export function FileDiff({ change, cwd, note, previewLines = LINES_AT_A_TIME }: FileDiffProps): ReactNode {
  const lines = useMemo(() => diffLines(change), [change]);
  const [chosen, setChosen] = useState<number | null>(null);
  const isNearlyWhole = previewLines > 0 && lines.length <= previewLines + NOT_WORTH_FOLDING;
  const shown = chosen ?? (isNearlyWhole ? previewLines + NOT_WORTH_FOLDING : previewLines);
  const isOpen = shown > 0;
  const toggle = (): void => setChosen(isOpen ? 0 : LINES_AT_A_TIME);
  return (
    <div className="file-diff">
      <FileHead {...{ change, lines, cwd, note, isOpen }} onToggle={toggle} />
      {lines.slice(lines[0]?.kind === "gap" ? 1 : 0, shown).map((line, index) => (
        <LineView key={index} line={line} language={languageOf(newPath(change))} />
      ))}
      {isOpen && lines.length === 0 && <p className="hint">{NO_LINES}</p>}
      {isOpen && lines.length > shown && (
        <button className="unfold" onClick={() => setChosen(shown + LINES_AT_A_TIME)}>
          {count(lines.length - shown, "more line")}
        </button>
      )}
    </div>
  );
}
