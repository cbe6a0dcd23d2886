import type { Question } from "@codex/protocol";
import { MessageCircleQuestion } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/buttons.tsx";
import { Field, Form, type FormValues, Tick } from "../ui/form.tsx";
import type { QuestionOf } from "./pending.ts";
import { QuestionCard } from "./question-card.tsx";

function OneQuestion({ question, name }: { question: Question; name: string }): ReactNode {
  const options = question.options ?? [];
  return (
    <fieldset>
      <legend>{question.question}</legend>
      {options.map(({ label, description }) => (
        <Tick key={label} type="radio" name={name} value={label} label={label} hint={description} />
      ))}
      {(question.isOther || options.length === 0) && (
        <Field
          label={options.length > 0 ? "Or in your own words" : "Your answer"}
          name={`${name}-own`}
          type={question.isSecret ? "password" : "text"}
        />
      )}
    </fieldset>
  );
}

export function UserInput({
  question: { params, answer },
}: {
  question: QuestionOf<"item/tool/requestUserInput">;
}): ReactNode {
  const send = async (values?: FormValues): Promise<void> => {
    const entries = params.questions.map(({ id }, index) => {
      const given = values?.text(`q${index}-own`) || values?.text(`q${index}`);
      return [id, { answers: given ? [given] : [] }] as const;
    });
    answer({ answers: Object.fromEntries(entries) });
  };
  const skip = <Button label="Skip" onClick={send} />;
  return (
    <QuestionCard icon={MessageCircleQuestion} title="Codex has a question">
      <Form submit="Answer" onSubmit={send} actions={skip}>
        {params.questions.map((question, index) => (
          <OneQuestion key={question.id} question={question} name={`q${index}`} />
        ))}
      </Form>
    </QuestionCard>
  );
}
