// An MCP server's question: a form, or a page to visit.
import { openInBrowser } from "@codex/app-server-client";
import { type Field, type FieldValue, FormSchema, optionsOf, problemWith, typedValue } from "@codex/ui-model";
import { plainText } from "@codex/ui-model/terminal";
import type { ServerParams, ServerResult } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { oneLine, wrap } from "../text/layout.ts";
import type { RenderContext } from "../text/theme.ts";
import type { Dialog } from "./dialog.ts";
import { type Choice, Select } from "./select.ts";
import { TextPrompt } from "./text-prompt.ts";

type Question = ServerParams<"mcpServer/elicitation/request">;
type Answer = ServerResult<"mcpServer/elicitation/request">;
type Show = <Value>(dialog: Dialog<Value>) => Promise<Value | null>;

const DECLINE = { label: "Decline", value: "decline" } as const;

async function pickSeveral(title: string, field: Field, start: string[], show: Show): Promise<string[] | null> {
  let picked = start;
  for (;;) {
    const options = optionsOf(field).map(({ label, value }) => ({
      label: `${picked.includes(String(value)) ? "[x]" : "[ ]"} ${label}`,
      value: String(value),
    }));
    const choice = await show(
      new Select<string | true>({ title, choices: [...options, { label: "Done", value: true }] }),
    );
    if (choice === null) return null;
    if (choice === true) return picked;
    picked = picked.includes(choice) ? picked.filter((each) => each !== choice) : [...picked, choice];
  }
}

/** Null leaves the field as it was. */
async function askValue(
  title: string,
  field: Field,
  now: FieldValue | undefined,
  show: Show,
): Promise<FieldValue | null> {
  if (field.type === "array") return pickSeveral(title, field, Array.isArray(now) ? now : [], show);
  const choices = optionsOf(field).map((option) => ({ ...option, isCurrent: option.value === now }));
  if (choices.length > 0) return show(new Select({ title, choices }));
  const text = await show(new TextPrompt({ title, initial: String(now ?? "") }));
  return text === null ? null : typedValue(field, text);
}

function paragraphs(...texts: string[]): (renderContext: RenderContext) => string[] {
  return ({ width }) => texts.filter(Boolean).flatMap((text) => wrap(plainText(text), width));
}

/** Shows all answers at once, so that nothing is sent unseen. */
async function fillForm(
  title: string,
  { message, requestedSchema }: Extract<Question, { mode: "form" }>,
  show: Show,
): Promise<Answer> {
  const { properties, required } = FormSchema().parse(requestedSchema);
  const fields = Object.entries(properties).map(([name, field]) => ({
    name,
    field,
    label: oneLine(field.title ?? name, 40),
  }));
  const values = new Map(
    fields.flatMap(({ name, field }) => (field.default === undefined ? [] : [[name, field.default] as const])),
  );
  let complaint = "";
  for (;;) {
    const rows = fields.map((each) => {
      const blank = required.includes(each.name) ? "(required)" : "";
      return { label: each.label, detail: oneLine(String(values.get(each.name) ?? blank), 60), value: each };
    });
    const send = { label: fields.length > 0 ? "Send" : "Accept", value: "accept" } as const;
    const choices: Choice<(typeof fields)[number] | Answer["action"]>[] = [
      ...rows,
      { ...send, key: "s" },
      { ...DECLINE, key: "d" },
    ];
    const choice = await show(
      new Select({ title, body: paragraphs(message, complaint), choices, dismissal: "cancels" }),
    );
    if (choice === null || choice === "decline" || choice === "cancel") return { action: choice ?? "cancel" };
    if (choice === "accept") {
      const missing = fields.filter(({ name }) => required.includes(name) && !values.has(name));
      if (missing.length === 0) return { action: "accept", content: Object.fromEntries(values) };
      complaint = `Still needed: ${missing.map(({ label }) => label).join(", ")}.`;
      continue;
    }
    const { name, field, label } = choice;
    const value = await askValue(
      oneLine(field.description ? `${label}: ${field.description}` : label, 200),
      field,
      values.get(name),
      show,
    );
    const problem = value === null ? null : problemWith(value, field);
    complaint = problem === null ? "" : `${label} takes ${problem}.`;
    if (value !== null && problem === null) values.set(name, value);
  }
}

export async function answerElicitation(
  chat: ChatWith<"dialogs" | "beforeQuestion">,
  question: Question,
  withdrawn: AbortSignal,
): Promise<Answer> {
  const title = `The MCP server ${oneLine(question.serverName, 40)} asks`;
  const show: Show = (dialog) => chat.dialogs.show(dialog, { withdrawn });
  await chat.beforeQuestion(title);
  if (question.mode === "form") return fillForm(title, question, show);
  const choices: Choice<Answer["action"]>[] = [{ label: "Open this page", value: "accept" }, DECLINE];
  const action = await show(
    new Select({ title, body: paragraphs(question.message, question.url), choices, dismissal: "cancels" }),
  );
  if (action === "accept") openInBrowser(question.url);
  return { action: action ?? "cancel" };
}
