// Gives the user's messages to the model.
import type { MessageVerdict, Verdict } from "@codex/extension";
import { newId, textMessage, typedText } from "@codex/protocol";
import { realPath } from "@codex/host";
import { truncateMiddle } from "@codex/tools";
import { capBytes } from "../context/budget.ts";
import { BYTES_PER_TOKEN } from "../context/tokens.ts";
import type { Participants } from "../participants.ts";
import { readingTest } from "../policy/other-rules.ts";
import { readAttachments } from "../prompt/attachments.ts";
import type { UserMessage } from "../prompt/user-message.ts";
import { runInnerCall } from "../tools/orchestrator.ts";
import { turnPort } from "./turn-port.ts";
import { addVerdictContext, firstRefusal } from "../verdicts.ts";
import type { RequestContext, StepContext } from "./context.ts";

const ATTACHED_SHARE_OF_BUDGET = 0.25;
/** More results than this for one message share the room of this many. */
const MAX_FULL_RESULTS = 2;

type Recipient = Pick<RequestContext, "turn" | "history">;

export function recordMessage({ item, message }: UserMessage, { turn, history }: Recipient): void {
  turn.requests.add(history.add(message));
  turn.addItem(item);
}

/**
 * The files are items of their own, so that compaction need not keep them with the user's words. Returns their real
 * paths. A name in a saved prompt is not the user's consent, so there a file that a rule asks about is not attached.
 */
function recordWithFiles(message: UserMessage, context: StepContext, isSavedPrompt: boolean): string[] {
  const { turn, history, secrets, settings, guard, budget } = context;
  const room = budget.tokens * BYTES_PER_TOKEN * ATTACHED_SHARE_OF_BUDGET;
  const asksFirst = readingTest(isSavedPrompt ? guard.toolRules : [], "ask");
  const source = { cwd: settings.cwd, isHidden: (path: string) => guard.isHidden(path) || asksFirst(path), room };
  const { attached, problems } = readAttachments(typedText(message.item.content), source);
  for (const each of attached) {
    secrets.noteCommand(each.realPath);
    history.add(each.message);
  }
  recordMessage(message, context);
  if (attached.length > 0) turn.notify("turn/files/attached", { ...turn.ref, files: attached.map(({ file }) => file) });
  for (const problem of problems) turn.channel.warn(problem);
  return attached.map((each) => each.realPath);
}

/** Warns the user if an extension refused the message. */
function isRefused(verdicts: Verdict[], { turn }: Recipient): boolean {
  const refusal = firstRefusal(verdicts);
  if (refusal !== undefined) turn.channel.warn(`The message was not sent. ${refusal}`);
  return refusal !== undefined;
}

/** Records the messages that an ended turn never gave to the model, except those that an extension refuses unseen. */
export function recordUnsentMessages(recipient: Recipient, participants: Participants): void {
  recipient.history.settle();
  for (const message of recipient.turn.dequeue()) {
    const verdicts = participants.collect((each) => each.onUnseenMessage?.());
    if (!isRefused(verdicts, recipient)) recordMessage(message, recipient);
  }
}

/** The calls take the same road as the model's own, so the policy, the hooks and the sandbox all apply. */
async function makeCalls(calls: NonNullable<MessageVerdict["calls"]>, context: StepContext): Promise<void> {
  const { turn, history, secrets, budget } = context;
  const maxBytes = Math.floor(capBytes(budget, "toolResult") * Math.min(1, MAX_FULL_RESULTS / calls.length));
  for (const { label, name, input } of calls) {
    const { text, notes } = await runInnerCall({ callId: newId(), name, input, signal: turn.signal }, context);
    const result = truncateMiddle(secrets.maskFresh([text, ...notes].join("\n\n")), maxBytes);
    history.add(
      textMessage(
        "user",
        `<user_shell_command>\n<command>\n${label}\n</command>\n<result>\n${result}\n</result>\n</user_shell_command>`,
      ),
    );
  }
}

/** False if there were messages and an extension refused them all. */
export async function takeMessages(context: StepContext): Promise<boolean> {
  const { turn, history, participants, budget } = context;
  const messages = turn.dequeue();
  let taken = 0;
  for (const message of messages) {
    const verdicts = await participants.each((each) =>
      each.onMessage?.(message.item.content, turnPort(context), budget.tokens * BYTES_PER_TOKEN),
    );
    if (isRefused(verdicts, context)) continue;
    // The request comes last, where models look for it.
    addVerdictContext(verdicts, history);
    history.settle();
    const calls = verdicts.flatMap((verdict) => verdict.calls ?? []);
    const attached = message.attachesFiles ? recordWithFiles(message, context, calls.length > 0) : [];
    if (!message.attachesFiles) recordMessage(message, context);
    await makeCalls(
      calls.filter(({ file }) => file === undefined || !attached.includes(realPath(file))),
      context,
    );
    taken++;
  }
  turn.hasPendingEvent = false;
  history.settle();
  return taken > 0 || messages.length === 0;
}
