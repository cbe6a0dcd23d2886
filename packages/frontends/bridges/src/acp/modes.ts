// What an editor's mode picker offers: the server's permission presets, and planning.
import type { SessionMode, SessionModeState } from "@agentclientprotocol/sdk";
import {
  type OpenedThread,
  type PermissionPreset,
  type ThreadSettingsView,
  type TurnOverrides,
  UserError,
} from "@codex/protocol";
import { currentPreset, modeOverride } from "@codex/ui-model";

const PLAN: SessionMode = { id: "plan", name: "Plan", description: "only reads, and ends with a plan" };

/** The ids by which editors know the built-in presets. */
const MODE_IDS = new Map([
  [":read-only", "read-only"],
  [":workspace", "auto"],
  [":danger-full-access", "full-access"],
]);

const FULL_ACCESS = ":danger-full-access";

type Permissions = Pick<ThreadSettingsView, "sandboxPolicy" | "activePermissionProfile">;
export type CurrentSettings = Permissions &
  Pick<ThreadSettingsView, "model" | "modelProvider" | "effort"> &
  Pick<OpenedThread, "collaborationMode">;

function presetOf(permissions: Permissions): string {
  return currentPreset(permissions) ?? FULL_ACCESS;
}

/** The modes of one session. */
export class Modes {
  readonly #opened: Permissions;
  readonly #presets: PermissionPreset[];

  constructor(opened: OpenedThread, presets: PermissionPreset[]) {
    this.#opened = { sandboxPolicy: opened.sandbox, activePermissionProfile: opened.activePermissionProfile };
    this.#presets = presets;
  }

  state(latest: CurrentSettings): SessionModeState {
    const currentModeId = latest.collaborationMode?.mode === "plan" ? PLAN.id : this.#idOf(presetOf(latest));
    return { currentModeId, availableModes: this.#all() };
  }

  settingsFor(modeId: string, model: string): TurnOverrides {
    if (modeId === PLAN.id) return modeOverride("plan", model);
    const preset = this.#presets.find(({ id }) => this.#idOf(id) === modeId);
    if (preset) return { ...modeOverride("default", model), permissionPreset: preset.id };
    const ids = this.#all().map(({ id }) => id);
    throw new UserError(`There is no mode "${modeId}". Choose from ${ids.join(", ")}.`);
  }

  #all(): SessionMode[] {
    return [
      ...this.#presets.map(({ id, label, description }) => ({ id: this.#idOf(id), name: label, description })),
      PLAN,
    ];
  }

  /** A profile that the session opened with takes the id of its sandbox, so an editor that asks for "auto" keeps it. */
  #idOf(presetId: string): string {
    const builtIn = presetOf({ sandboxPolicy: this.#opened.sandboxPolicy });
    if (presetId === presetOf(this.#opened)) return MODE_IDS.get(builtIn) ?? builtIn;
    return (presetId !== builtIn && MODE_IDS.get(presetId)) || `profile:${presetId}`;
  }
}
