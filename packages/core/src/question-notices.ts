// The notices that record a question and its answer in the transcript.
import type { Notice, ServerMethod, ServerParams, ServerResult } from "@codex/protocol";

const NO_ANSWER = "No answer";
const FORM_ANSWERS = { accept: "Answered", decline: "Declined", cancel: NO_ANSWER };

type NoticeTexts = { [M in ServerMethod]?: (params: ServerParams<M>, answer: ServerResult<M> | null) => string[] };

const NOTICE_TEXTS: NoticeTexts = {
  "item/tool/requestUserInput": ({ questions }, answer) =>
    questions.map(({ id, question }) => `${question}\n→ ${answer?.answers[id]?.answers.join(", ") || NO_ANSWER}`),
  // What goes into a server's form may be secret, so it is not stored.
  "mcpServer/elicitation/request": ({ serverName, message }, answer) => [
    `${serverName}: ${message}\n→ ${FORM_ANSWERS[answer?.action ?? "cancel"]}`,
  ],
};

/** Empty for a request that is no question. An approval has a trace of its own. */
export function questionNotices<M extends ServerMethod>(
  method: M,
  params: ServerParams<M>,
  answer: ServerResult<M> | null,
): Notice[] {
  return (NOTICE_TEXTS[method]?.(params, answer) ?? []).map((message) => ({ level: "info", message }));
}
