// What an editor's mode picker offers: the server's permission presets, and planning.
import type { SessionMode, SessionModeState } from "@agentclientprotocol/sdk";
import { type OpenedThread, type PermissionPreset, type TurnOverrides, UserError } from "@codex/protocol";
import { currentPreset, modeOverride } from "@codex/ui-model";

const PLAN: SessionMode = { id: "plan", name: "Plan", description: "only reads, and ends with a plan" };

/** The ids by which editors know the built-in presets. */
const MODE_IDS = new Map([
  [":read-only", "read-only"],
  [":workspace", "auto"],
  [":danger-full-access", "full-access"],
]);

/** The prefix keeps a profile named "auto" or "plan" apart from those modes. */
function modeIdOf(presetId: string): string {
  return MODE_IDS.get(presetId) ?? `profile:${presetId}`;
}

function modesOf(presets: PermissionPreset[]): SessionMode[] {
  return [...presets.map(({ id, label, description }) => ({ id: modeIdOf(id), name: label, description })), PLAN];
}

export function modeState(opened: OpenedThread, presets: PermissionPreset[]): SessionModeState {
  const presetId = currentPreset({ ...opened, sandboxPolicy: opened.sandbox }) ?? ":danger-full-access";
  const currentModeId = opened.collaborationMode?.mode === "plan" ? PLAN.id : modeIdOf(presetId);
  return { currentModeId, availableModes: modesOf(presets) };
}

export function modeSettings(modeId: string, model: string, presets: PermissionPreset[]): TurnOverrides {
  if (modeId === PLAN.id) return modeOverride("plan", model);
  const preset = presets.find(({ id }) => modeIdOf(id) === modeId);
  if (preset) return { ...modeOverride("default", model), permissionPreset: preset.id };
  const ids = modesOf(presets).map(({ id }) => id);
  throw new UserError(`There is no mode "${modeId}". Choose from ${ids.join(", ")}.`);
}
