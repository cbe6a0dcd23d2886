// A turn, as extensions see it.
import type { ChangePort, TurnPort } from "@codex/extension";
import type { Guard } from "../policy/guard.ts";
import type { ThreadSettings } from "../settings.ts";
import type { ActiveTurn } from "./active-turn.ts";

interface PortSource {
  turn: ActiveTurn;
  settings: ThreadSettings;
  signal?: AbortSignal;
}

export function turnPort({ turn, settings, signal = turn.signal }: PortSource): TurnPort {
  const { id, kind, prompt } = turn;
  const { cwd, model, mode, approvalPolicy, sandbox } = settings;
  return { id, kind, prompt, signal, cwd, model, mode, approvalPolicy, sandbox };
}

export function changePort(source: PortSource & { guard: Guard }): ChangePort {
  const { hiddenPaths, isHidden, confinement } = source.guard;
  return { ...turnPort(source), hiddenPaths, isHidden, confinement };
}
