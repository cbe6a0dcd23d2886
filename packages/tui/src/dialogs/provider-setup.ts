// Asks for an address, a key and a model, and has the server try each answer. Escape goes one question back.
import type { ProviderSetup, Result, SetupFault } from "@codex/protocol";
import { checkedSetup, replacementQuestion } from "@codex/ui-model";
import { plainText } from "@codex/ui-model/terminal";
import type { ChatWith } from "../chat-context.ts";
import { wrap } from "../text/layout.ts";
import { confirm } from "./confirm.ts";
import { matching, Select } from "./select.ts";
import { TextPrompt } from "./text-prompt.ts";

export type SetupChat = ChatWith<"client" | "dialogs" | "notice">;
type Field = SetupFault["field"];
type Checked = Result<"modelProvider/setup/check">;

export interface SetupPlan {
  /** The provider's name for people. */
  label: string;
  setup: ProviderSetup;
  /** What is always asked. Anything else is asked only if the check finds fault with it. */
  fields: Field[];
  isKeyOptional?: boolean;
}

interface Progress extends SetupPlan {
  /** Of the last check. */
  found: Checked | null;
  /** What was wrong with the last answer. */
  problem?: string;
}

const ORDER: Field[] = ["address", "key", "model"];

function askForAddress({ dialogs }: SetupChat, { label, setup, found, problem }: Progress): Promise<string | null> {
  const suggestion = found?.address ?? (setup.provider ? undefined : "http://localhost:8080/v1");
  return dialogs.show(new TextPrompt({ title: `The address of ${label}`, note: problem, suggestion }));
}

function askForKey({ dialogs }: SetupChat, { label, isKeyOptional, problem }: Progress): Promise<string | null> {
  const title = isKeyOptional ? `Paste the API key of ${label}, if it takes one` : `Paste your ${label} API key`;
  const note = problem ?? "Or type $NAME to use the key in that environment variable.";
  return dialogs.show(new TextPrompt({ title, note, secret: true, allowsEmpty: isKeyOptional }));
}

function askForModel({ dialogs }: SetupChat, { found, problem }: Progress): Promise<string | null> {
  const listed = (found?.models ?? []).map((model) => ({ label: model, value: model }));
  if (listed.length === 0) {
    const note = problem ?? "The server lists no models. If it should, go back and check its address.";
    return dialogs.show(new TextPrompt({ title: "The model's name", note }));
  }
  // Some servers take names that they do not list.
  const typed = (name: string): typeof listed =>
    name && !found?.models.includes(name) ? [{ label: `Use the name "${name}"`, value: name }] : [];
  return dialogs.show(
    new Select({ title: "Choose a model", choices: (query) => [...matching(listed, query), ...typed(query.trim())] }),
  );
}

const QUESTIONS = { address: askForAddress, key: askForKey, model: askForModel };

/** Null if the user cancels. */
async function check(chat: SetupChat, { label, setup }: Progress, onlyLists: boolean): Promise<Checked | null> {
  const ended = new AbortController();
  const checking = chat.client.request("modelProvider/setup/check", { ...setup, onlyLists });
  void checking.catch(() => {}).then(() => ended.abort());
  // It has no choice that a second Enter could pick.
  const waiting = new Select({ title: `Trying ${label}…`, choices: [], dismissal: "cancels", isWaiting: true });
  await chat.dialogs.show(waiting, { withdrawn: ended.signal });
  return ended.signal.aborted ? checking : null;
}

async function askAboutFault(
  { dialogs }: SetupChat,
  { field, message }: SetupFault,
  isLast: boolean,
): Promise<"change" | "retry" | "insist" | null> {
  return dialogs.show(
    new Select({
      title: "That did not work, and nothing is saved yet",
      body: ({ width }) => wrap(plainText(message), width),
      choices: [
        { label: `Change the ${field}`, value: "change" as const },
        { label: "Try again", value: "retry" as const },
        { label: isLast ? "Save it anyway" : "Go on anyway", value: "insist" as const },
      ],
    }),
  );
}

/** Where to go after an answer to `field`, or after none. `back` is out of the set-up. */
async function nextStep(chat: SetupChat, progress: Progress, field: Field | null): Promise<Field | "save" | "back"> {
  const isLater = (other: Field): boolean => field === null || ORDER.indexOf(other) > ORDER.indexOf(field);
  const next = ORDER.find((each) => progress.fields.includes(each) && isLater(each));
  for (;;) {
    progress.problem = undefined;
    const found = await check(chat, progress, next !== undefined);
    if (!found) return field ?? "back";
    progress.found = found;
    const { fault } = found;
    // A fault in what has not been asked yet is to be expected.
    if (!fault || (progress.fields.includes(fault.field) && isLater(fault.field))) return next ?? "save";
    const answer = fault.canBeSaved ? await askAboutFault(chat, fault, next === undefined) : "change";
    if (answer === "retry") continue;
    if (answer === "insist") return next ?? "save";
    if (answer === null) return field ?? "back";
    if (!fault.canBeSaved) progress.problem = fault.message;
    progress.fields = [...progress.fields, fault.field];
    return fault.field;
  }
}

async function save(chat: SetupChat, { setup, found }: Progress): Promise<ProviderSetup | null> {
  const question = found?.storesKey ? await replacementQuestion(chat.client, setup) : null;
  if (question && !(await confirm(chat, question))) return null;
  const { provider, warning } = await chat.client.request("modelProvider/setup/save", checkedSetup(setup, found));
  if (warning) chat.notice("warning", warning);
  return { provider, model: setup.model };
}

/** The provider and the model that were saved, or null if the user backed out. */
export async function setUpProvider(chat: SetupChat, plan: SetupPlan): Promise<ProviderSetup | null> {
  const progress: Progress = { ...plan, found: null };
  const [first] = plan.fields;
  // The models have to be listed before one is chosen.
  let step = first === "address" || first === "key" ? first : await nextStep(chat, progress, null);
  while (step !== "save" && step !== "back") {
    const field: Field = step;
    const answer = await QUESTIONS[field](chat, progress);
    progress.problem = undefined;
    if (answer === null) {
      step = ORDER.slice(0, ORDER.indexOf(field)).findLast((each) => progress.fields.includes(each)) ?? "back";
      continue;
    }
    // What was given for one address is not sent to another.
    const dropped = field === "address" && progress.fields.includes("key") ? { key: null } : {};
    progress.setup = { ...progress.setup, ...dropped, [field]: answer };
    step = await nextStep(chat, progress, field);
  }
  return step === "save" ? save(chat, progress) : null;
}
