import {
  type ApprovalView,
  commandApprovalView,
  fileApprovalView,
  itemRows,
  scriptOf,
  visibleText,
} from "@codex/ui-model";
import type { ApprovalDecision } from "@codex/protocol";
import { ShieldQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { FileDiff } from "../review/file-diff.tsx";
import { Highlighted } from "../text/code.tsx";
import type { ThreadView } from "../thread/session.ts";
import { Button } from "../ui/buttons.tsx";
import { Notice } from "../ui/states.tsx";
import type { QuestionOf } from "./pending.ts";
import { QuestionCard } from "./question-card.tsx";

type DecisionsProps<Decision> = {
  view: ApprovalView<Decision>;
  answer: (result: { decision: NoInfer<Decision> | ApprovalDecision }) => void;
};

function Decisions<Decision>({ view, answer }: DecisionsProps<Decision>): ReactNode {
  return (
    <div className="answers">
      {view.warning && <Notice level="warning">{view.warning}</Notice>}
      <div className="row">
        {view.choices.map(({ key, button, decision }, index) => (
          <button key={key} className={index === 0 ? "button primary" : "button"} onClick={() => answer({ decision })}>
            {visibleText(button)}
          </button>
        ))}
        <Button label="Decline" onClick={() => answer({ decision: "decline" })} />
        <Button label="Stop the turn" className="quiet" onClick={() => answer({ decision: "cancel" })} />
      </div>
    </div>
  );
}

type CommandApprovalProps = { question: QuestionOf<"item/commandExecution/requestApproval">; cwd: string };

export function CommandApproval({ question: { params, answer }, cwd }: CommandApprovalProps): ReactNode {
  const { reason } = params;
  const view = commandApprovalView(params);
  const isCommand = params.commandActions.length > 0;
  return (
    <QuestionCard icon={ShieldQuestion} title={visibleText(view.title)}>
      {reason && <p>{visibleText(reason)}</p>}
      <pre className="subject">
        <Highlighted code={visibleText(scriptOf(params))} language={isCommand ? "bash" : "text"} />
      </pre>
      {params.cwd !== cwd && <p>In {visibleText(params.cwd)}</p>}
      <Decisions view={view} answer={answer} />
    </QuestionCard>
  );
}

type FileApprovalProps = { question: QuestionOf<"item/fileChange/requestApproval">; thread: ThreadView };

export function FileApproval({ question: { params, answer }, thread }: FileApprovalProps): ReactNode {
  const item = itemRows(thread.rows).findLast((row) => row.item.id === params.itemId)?.item;
  // The question can come a frame before its item, and nothing is to be allowed unseen.
  if (item?.type !== "fileChange") return null;
  const view = fileApprovalView(params);
  return (
    <QuestionCard icon={ShieldQuestion} title={visibleText(view.title)}>
      {params.reason && <p>{visibleText(params.reason)}</p>}
      {item.changes.map((change) => (
        <FileDiff key={change.path} change={change} cwd={thread.state.settings.cwd} />
      ))}
      <Decisions view={view} answer={answer} />
    </QuestionCard>
  );
}
