import type { Question, ServerResult } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { type Choice, Select } from "./select.ts";
import { TextPrompt } from "./text-prompt.ts";

type Answers = ServerResult<"item/tool/requestUserInput">;

async function ask(
  chat: ChatWith<"dialogs">,
  { options, isOther, isSecret }: Question,
  title: string,
  withdrawn: AbortSignal,
): Promise<string | null> {
  const inOwnWords = (): Promise<string | null> =>
    chat.dialogs.show(new TextPrompt({ title, secret: isSecret }), { withdrawn });
  if (!options?.length) return inOwnWords();
  const choices: Choice<string | false>[] = options.map(({ label, description }) => ({
    label,
    detail: description,
    value: label,
  }));
  if (isOther) choices.push({ label: "Something else…", value: false });
  const picked = await chat.dialogs.show(new Select({ title, choices, dismissal: "skips the question" }), {
    withdrawn,
  });
  return picked === false ? inOwnWords() : picked;
}

export async function answerQuestions(
  chat: ChatWith<"dialogs" | "beforeQuestion">,
  questions: Question[],
  withdrawn: AbortSignal,
): Promise<Answers> {
  const answers: Answers["answers"] = {};
  await chat.beforeQuestion("Codex has a question", "async-question");
  for (const [index, question] of questions.entries()) {
    const position = questions.length > 1 ? ` (${index + 1} of ${questions.length})` : "";
    const answer = await ask(chat, question, question.question + position, withdrawn);
    answers[question.id] = { answers: answer === null ? [] : [answer] };
  }
  return { answers };
}
