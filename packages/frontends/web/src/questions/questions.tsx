import type { ReactNode } from "react";
import { useStore } from "../state/store.ts";
import type { ThreadView } from "../thread/session.ts";
import { CommandApproval, FileApproval } from "./approval.tsx";
import { Elicitation } from "./elicitation.tsx";
import { pendingQuestions } from "./pending.ts";
import { UserInput } from "./user-input.tsx";

/** The thread's oldest open question. */
export function Questions({ thread }: { thread: ThreadView }): ReactNode {
  const question = useStore(pendingQuestions).find(({ params }) => params.threadId === thread.state.id);
  switch (question?.method) {
    case "item/commandExecution/requestApproval":
      return <CommandApproval key={question.id} question={question} cwd={thread.state.settings.cwd} />;
    case "item/fileChange/requestApproval":
      return <FileApproval key={question.id} question={question} thread={thread} />;
    case "item/tool/requestUserInput":
      return <UserInput key={question.id} question={question} />;
    case "mcpServer/elicitation/request":
      return <Elicitation key={question.id} question={question} />;
    case undefined:
      return null;
  }
}
