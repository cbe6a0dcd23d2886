import type { AppServerClient } from "@codex/app-server-client/browser";
import type { ServerParams, ServerResult } from "@codex/protocol";
import { Store } from "../state/store.ts";

const METHODS = [
  "item/commandExecution/requestApproval",
  "item/fileChange/requestApproval",
  "item/tool/requestUserInput",
  "mcpServer/elicitation/request",
] as const;
type Asked = (typeof METHODS)[number];

export interface QuestionOf<M extends Asked> {
  id: number;
  method: M;
  params: ServerParams<M>;
  answer: (result: ServerResult<M>) => void;
}
export type PendingQuestion = { [M in Asked]: QuestionOf<M> }[Asked];

/** What the server is waiting to hear from the user, oldest first. */
export const pendingQuestions = new Store<PendingQuestion[]>([]);
let nextId = 0;

export function collectQuestions(client: AppServerClient): void {
  for (const method of METHODS) {
    client.respondTo(
      method,
      (params, withdrawn) =>
        new Promise((resolve) => {
          const id = nextId++;
          const remove = (): void => pendingQuestions.update((all) => all.filter((each) => each.id !== id));
          const answer = (result: ServerResult<Asked>): void => {
            remove();
            resolve(result);
          };
          withdrawn.addEventListener("abort", remove);
          pendingQuestions.update((all) => [...all, { id, method, params, answer } as PendingQuestion]);
        }),
    );
  }
}

/** Leaves them unanswered. The server puts them again to whoever opens the thread. */
export function forgetQuestions(threadId: string): void {
  pendingQuestions.update((all) => all.filter(({ params }) => params.threadId !== threadId));
}
