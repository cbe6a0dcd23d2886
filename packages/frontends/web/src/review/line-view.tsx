import { type DiffLine, visibleText } from "@codex/ui-model";
import type { FileUpdateChange } from "@codex/protocol";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Highlighted } from "../text/code.tsx";
import { shortPath } from "../text/format.ts";
import { Badge } from "../ui/status.tsx";

const SIGNS = { add: "+", remove: "−", same: "", gap: "" };

interface LineProps {
  line: DiffLine | null;
  language: string;
  /** Which of the line's numbers to show. */
  side?: "old" | "new";
  onComment?: (line: DiffLine) => void;
}

export function LineView({ line, language, side = "new", onComment }: LineProps): ReactNode {
  if (!line) return <div className="line" data-kind="none" />;
  if (line.kind === "gap") return <div className="line-gap">{line.text}</div>;
  const number = side === "old" ? line.oldNumber : (line.newNumber ?? line.oldNumber);
  const label = `Comment on ${line.kind === "remove" ? "removed " : ""}line ${number}`;
  return (
    <div className="line" data-kind={line.kind}>
      {onComment ? (
        <button className="line-number" aria-label={label} title={label} onClick={() => onComment(line)}>
          {number}
        </button>
      ) : (
        <span className="line-number">{number}</span>
      )}
      <span className="line-sign">{SIGNS[line.kind]}</span>
      <code>
        <Highlighted code={visibleText(line.text)} language={language} />
      </code>
    </div>
  );
}

export function Tally({ lines }: { lines: DiffLine[] }): ReactNode {
  const [added = 0, removed = 0] = ["add", "remove"].map((kind) => lines.filter((line) => line.kind === kind).length);
  return (
    <span className="tally">
      {added > 0 && <span className="good">+{added}</span>} {removed > 0 && <span className="bad">−{removed}</span>}
    </span>
  );
}

interface FileHeadProps {
  change: FileUpdateChange;
  lines: DiffLine[];
  cwd: string;
  note?: string;
  isOpen: boolean;
  onToggle: () => void;
}

export function FileHead({ change: { path, kind }, lines, cwd, note, isOpen, onToggle }: FileHeadProps): ReactNode {
  const paths = kind.type === "update" && kind.move_path ? [path, kind.move_path] : [path];
  return (
    <button className="file-head" aria-expanded={isOpen} onClick={onToggle}>
      <ChevronRight className="chevron" />
      <code>{visibleText(paths.map((each) => shortPath(each, cwd)).join(" → "))}</code>
      {kind.type !== "update" && <Badge>{kind.type === "add" ? "new" : "deleted"}</Badge>}
      {paths.length > 1 && <Badge>renamed</Badge>}
      {note && <Badge>{note}</Badge>}
      <Tally lines={lines} />
    </button>
  );
}

/** Where the file is now. */
export function newPath({ path, kind }: FileUpdateChange): string {
  return (kind.type === "update" && kind.move_path) || path;
}

export const NO_LINES = "No lines to show: the file is empty, binary or very large, or its text is the same.";
