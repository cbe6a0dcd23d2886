// An MCP server's question: a form, or a page to visit.
import {
  type Field as FieldSpec,
  type FieldValue,
  FormSchema,
  optionsOf,
  problemWith,
  typedValue,
} from "@codex/ui-model";
import { UserError } from "@codex/protocol";
import { Plug } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "../text/link.tsx";
import { Button } from "../ui/buttons.tsx";
import { Field, Form, type FormValues, type Option, SelectField, Tick } from "../ui/form.tsx";
import { Notice } from "../ui/states.tsx";
import type { QuestionOf } from "./pending.ts";
import { QuestionCard } from "./question-card.tsx";

function Input({ name, field, required }: { name: string; field: FieldSpec; required: boolean }): ReactNode {
  const label = field.title ?? name;
  const options = optionsOf(field).map((option): Option => [String(option.value), option.label]);
  if (field.type === "array") {
    const ticked = [field.default ?? []].flat();
    return (
      <fieldset>
        <legend>{label}</legend>
        {options.map(([value, text]) => (
          <Tick key={value} name={name} value={value} label={text} defaultChecked={ticked.includes(value)} />
        ))}
      </fieldset>
    );
  }
  const shared = { name, label, required, hint: field.description, defaultValue: String(field.default ?? "") };
  return options.length > 0 ? <SelectField {...shared} options={options} /> : <Field {...shared} />;
}

/** Undefined for a field that was left empty. */
function valueOf(name: string, field: FieldSpec, values: FormValues): FieldValue | undefined {
  if (!values.text(name)) return undefined;
  if (field.type === "boolean") return values.text(name) === "true";
  const value = field.type === "array" ? values.all(name) : typedValue(field, values.text(name));
  const problem = problemWith(value, field);
  if (problem !== null) throw new UserError(`${field.title ?? name} takes ${problem}.`);
  return value;
}

export function Elicitation({ question }: { question: QuestionOf<"mcpServer/elicitation/request"> }): ReactNode {
  const { params, answer } = question;
  const form = params.mode === "form" ? FormSchema().safeParse(params.requestedSchema) : null;
  const fields = Object.entries(form?.data?.properties ?? {});
  const send = async (values: FormValues): Promise<void> => {
    const content: Record<string, FieldValue> = {};
    for (const [name, field] of fields) {
      const value = valueOf(name, field, values);
      if (value !== undefined) content[name] = value;
      else if (form?.data?.required.includes(name)) throw new UserError(`${field.title ?? name} is still needed.`);
    }
    answer({ action: "accept", content: form ? content : null });
  };
  const decline = <Button label="Decline" onClick={() => answer({ action: "decline" })} />;
  return (
    <QuestionCard icon={Plug} title={`The MCP server ${params.serverName} asks`}>
      <p>{params.message}</p>
      <Form submit={fields.length > 0 ? "Send answers" : "Accept"} onSubmit={send} actions={decline}>
        {params.mode === "url" && <Link href={params.url}>{params.url}</Link>}
        {form?.error && <Notice level="warning">Its form is of a kind that cannot be shown.</Notice>}
        {fields.map(([name, field]) => (
          <Input key={name} name={name} field={field} required={form?.data?.required.includes(name) ?? false} />
        ))}
      </Form>
    </QuestionCard>
  );
}
