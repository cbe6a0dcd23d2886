import { type ParsedParams, type Restoration, UserError } from "@codex/protocol";
import type { Undoer } from "@codex/checkpoints";
import { choosePermissions, resolveGuard } from "@codex/core";
import type { HiddenPaths } from "@codex/extension";
import type { Call, Handlers } from "../handler.ts";
import { configAt } from "./config.ts";

interface Scope {
  undoer: Undoer;
  /** Null for any thread. A fork has the turns of its source, and so can undo them. */
  turnIds: string[] | null;
  /** With the turns of the thread's side conversations. A rewind leaves those out, as they have no place in its order. */
  withSideTurns: string[] | null;
}

async function scopeOf({ cwd, threadId }: ParsedParams<"checkpoint/list">, call: Call): Promise<Scope> {
  const thread = threadId == null ? null : await call.threads.read(threadId, true);
  const folder = cwd ?? call.threads.find(threadId ?? "")?.settings.cwd ?? thread?.summary.meta.cwd ?? process.cwd();
  const loaded = await configAt(folder, call.services);
  const place = { ...call.services, loaded, cwd: folder, ignoreRules: true };
  const hiding = (): HiddenPaths =>
    call.threads.find(threadId ?? "")?.guard() ?? resolveGuard({ ...place, ...choosePermissions({}, loaded) });
  const { checkpoints } = call.capabilities;
  const turnIds = thread?.turns.map(({ id }) => id) ?? null;
  return {
    undoer: checkpoints.in(folder, loaded.config, hiding),
    turnIds,
    withSideTurns: turnIds && [...turnIds, ...checkpoints.sideTurnIds(thread?.summary.meta.id ?? "")],
  };
}

/** The ids of a thread's turns, or none where no checkpoint could have them. */
export async function turnIdsForRewind(threadId: string, call: Call): Promise<string[]> {
  return call.capabilities.checkpoints.hasAny
    ? (await call.threads.read(threadId, true)).turns.map(({ id }) => id)
    : [];
}

/** Has the model of a thread that now lacks some of the `earlier` turns told which files differ from its conversation. */
export async function noteRewind(threadId: string, earlier: string[], call: Call): Promise<void> {
  if (earlier.length === 0) return;
  const { undoer, turnIds: kept } = await scopeOf({ threadId }, call);
  undoer.noteRewind(threadId.toLowerCase(), { kept: kept ?? [], dropped: earlier.filter((id) => !kept?.includes(id)) });
}

function announced(action: "undo" | "redo", restoration: Restoration, { announce }: Call): Restoration {
  const turnIds = restoration.turns.map(({ turnId }) => turnId);
  if (restoration.applied) announce({ method: "checkpoint/restored", params: { action, turnIds } });
  return restoration;
}

async function undo(
  { fromTurnId, turnId, ...params }: ParsedParams<"checkpoint/undo">,
  call: Call,
): Promise<Restoration> {
  const { undoer, turnIds, withSideTurns } = await scopeOf(params, call);
  const threadId = params.threadId?.toLowerCase();
  if (turnId != null) {
    if (fromTurnId != null) throw new UserError("Give turnId or fromTurnId, not both.");
    const [turn] = await undoer.list((withSideTurns ?? [turnId]).filter((id) => id === turnId));
    if (!turn) throw new UserError("That turn changed no file here, or its checkpoint has expired.");
    if (turn.isUndone) throw new UserError("That turn is undone already. Redo brings its changes back.");
    return undoer.undo({ turnIds: [turnId], all: false }, params, threadId);
  }
  if (fromTurnId == null) return undoer.undo({ turnIds: withSideTurns, all: false }, params, threadId);
  if (!turnIds) throw new UserError("fromTurnId needs a threadId.");
  if (!turnIds.includes(fromTurnId)) throw new UserError(`The thread has no turn ${fromTurnId}.`);
  return undoer.undo({ turnIds: turnIds.slice(turnIds.indexOf(fromTurnId)), all: true }, params, threadId);
}

export const checkpointHandlers = {
  async "checkpoint/list"(params, call) {
    const { undoer, withSideTurns } = await scopeOf(params, call);
    return { data: await undoer.list(withSideTurns) };
  },

  "checkpoint/diff": async (params, call) => (await scopeOf(params, call)).undoer.diff(params.turnId, params.cursor),

  "checkpoint/undo": async (params, call) => announced("undo", await undo(params, call), call),

  "checkpoint/redo": async (params, call) =>
    announced("redo", await (await scopeOf(params, call)).undoer.redo(params), call),
} satisfies Partial<Handlers>;
