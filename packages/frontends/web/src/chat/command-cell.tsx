import { commandVerb, scriptOf, testSummary, visibleText } from "@codex/ui-model";
import type { ItemOf } from "@codex/protocol";
import { FileText, FolderOpen, type LucideIcon, Search, SquareTerminal } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Highlighted, Output } from "../text/code.tsx";
import { duration, oneLine, shortPath } from "../text/format.ts";
import { ActionRow } from "./action-row.tsx";
import { StopCommand } from "./stop-command.tsx";

type Command = ItemOf<"commandExecution">;

const WORTH_TIMING_MS = 1000;
const SHORT_SCRIPT = 60;

function describe(item: Command, cwd: string): [icon: LucideIcon, verb: string, object: string] {
  const { status, commandActions } = item;
  const action = status === "completed" && commandActions.length === 1 ? commandActions[0] : undefined;
  if (action?.type === "read") return [FileText, "Read", shortPath(action.path, cwd)];
  if (action?.type === "listFiles") return [FolderOpen, "Listed", shortPath(action.path ?? ".", cwd)];
  if (action?.type === "search" && action.query) return [Search, "Searched for", action.query];
  return [SquareTerminal, commandVerb(item), scriptOf(item)];
}

interface CommandCellProps {
  item: Command;
  cwd: string;
  /** Null in a thread that can only be read. */
  threadId: string | null;
  isHeld: boolean;
}

export function CommandCell({ item, cwd, threadId, isHeld }: CommandCellProps): ReactNode {
  const { status, exitCode, durationMs, source, processId } = item;
  const [icon, verb, object] = describe(item, cwd);
  const isAsking = status === "inProgress" && isHeld;
  const isRunning = status === "inProgress" && !isHeld;
  const script = scriptOf(item);
  const output = item.aggregatedOutput ?? "";
  const repeatsScript = object !== script || script.length > SHORT_SCRIPT || script.includes("\n");
  const totals = useMemo(() => (status === "inProgress" ? null : testSummary(output.split("\n"))), [status, output]);
  const notes = (
    <>
      {totals && <span>{oneLine(totals, 60)}</span>}
      {item.cutOff && <span className="bad">its result is unknown</span>}
      {Boolean(exitCode) && !item.stopped && <span className="bad">exit {exitCode}</span>}
      {durationMs !== null && durationMs >= WORTH_TIMING_MS && <time>{duration(durationMs)}</time>}
    </>
  );
  return (
    <ActionRow
      icon={icon}
      verb={isAsking ? "Wants to run" : verb}
      object={<code>{visibleText(oneLine(object, 200))}</code>}
      notes={notes}
      control={isRunning && threadId && processId && <StopCommand {...{ threadId, processId, script }} />}
      isRunning={isRunning}
      startsOpen={output !== "" && (status === "inProgress" || status === "failed" || source === "userShell")}
    >
      {(repeatsScript || output !== "") && (
        <>
          {repeatsScript && (
            <pre className="output">
              <Highlighted code={visibleText(script)} language="bash" />
            </pre>
          )}
          <Output text={output} />
        </>
      )}
    </ActionRow>
  );
}
