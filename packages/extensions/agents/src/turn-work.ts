// Work that a team or a goal does in a thread's turn, in place of the model.
import { type ActiveTurn, changePort, type CodexThread, recordMessage, runAsItem, userMessage } from "@codex/core";
import { type ItemOf, newId, textInput, textMessage, type Turn, type TurnLimits, UserError } from "@codex/protocol";
import { previewOf } from "@codex/state";
import type { Access } from "@codex/tools";

/** Starts a team's turn with the user's `text`. `work` answers it by calling `say`. */
export async function startTeamTurn(
  thread: CodexThread,
  text: string,
  limits: TurnLimits,
  work: (turn: ActiveTurn, say: (text: string) => void) => Promise<void>,
): Promise<Turn> {
  const { history, summary } = thread;
  const input = [textInput(text)];
  const message = await userMessage(input, thread.settings.cwd, null);
  const turn = await thread.startTask("team", (begun) => {
    recordMessage(message, { turn: begun, history });
    return work(begun, (reply) => {
      history.add(textMessage("assistant", reply));
      begun.addItem({ type: "agentMessage", id: newId(), text: reply, phase: "final_answer" });
    });
  });
  turn.setLimits(limits);
  turn.prompt = previewOf(input);
  summary.preview ??= turn.prompt;
  return turn.inProgress();
}

/** Runs work that changes files as part of the running turn, so that undo covers it. */
export function changeFiles<Result>(thread: CodexThread, access: Access, work: () => Promise<Result>): Promise<Result> {
  const { activeTurn: turn, settings, participants } = thread;
  return turn ? participants.changing(access, changePort({ turn, settings, guard: thread.guard() }), work) : work();
}

/** Runs a goal's check in the running turn. It stays in the sandbox, since the agent may have changed what it runs. */
export async function runCheck(
  thread: CodexThread,
  command: string,
  timeoutMs: number,
): Promise<ItemOf<"commandExecution">> {
  const turn = thread.activeTurn;
  if (!turn) throw new UserError("No turn is running.");
  const request = { command, timeoutMs, cwd: thread.settings.cwd, confinement: thread.guard().confinement };
  return changeFiles(thread, { kind: "opaque" }, () =>
    runAsItem({ ...request, origin: "goal" }, turn, thread.commands),
  );
}
