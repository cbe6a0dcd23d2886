// What an editor's mode picker offers.
import type { SessionModeState } from "@agentclientprotocol/sdk";
import { type OpenedThread, type SandboxPolicy, type TurnOverrides, UserError } from "@codex/protocol";

interface Mode {
  id: string;
  name: string;
  description: string;
  sandbox?: SandboxPolicy;
}

const MODES: Mode[] = [
  {
    id: "read-only",
    name: "Read only",
    description: "Reads files, and changes nothing without approval.",
    sandbox: { type: "readOnly", networkAccess: false },
  },
  {
    id: "auto",
    name: "Auto",
    description: "Edits and runs commands inside the project.",
    sandbox: {
      type: "workspaceWrite",
      writableRoots: [],
      networkAccess: false,
      excludeTmpdirEnvVar: false,
      excludeSlashTmp: false,
    },
  },
  { id: "full-access", name: "Full access", description: "Has no sandbox.", sandbox: { type: "dangerFullAccess" } },
  { id: "plan", name: "Plan", description: "Only reads, and ends with a plan." },
];

function firstModeId({ sandbox }: OpenedThread): string {
  return MODES.find((mode) => mode.sandbox?.type === sandbox.type)?.id ?? "full-access";
}

export function modeState(opened: OpenedThread): SessionModeState {
  const availableModes = MODES.map(({ id, name, description }) => ({ id, name, description }));
  const currentModeId = opened.collaborationMode?.mode === "plan" ? "plan" : firstModeId(opened);
  return { currentModeId, availableModes };
}

/** The mode that a thread opened in keeps what the config says, such as more writable folders. */
export function modeSettings(modeId: string, opened: OpenedThread): TurnOverrides {
  const mode = MODES.find(({ id }) => id === modeId);
  if (!mode) throw new UserError(`There is no mode "${modeId}". Choose from ${MODES.map(({ id }) => id).join(", ")}.`);
  const settings = { model: opened.model };
  if (!mode.sandbox) return { collaborationMode: { mode: "plan", settings } };
  const collaborationMode = { mode: "default", settings } as const;
  if (modeId === firstModeId(opened)) {
    return { collaborationMode, sandboxPolicy: opened.sandbox, approvalPolicy: opened.approvalPolicy };
  }
  const asking = opened.approvalPolicy === "never" ? "on-request" : opened.approvalPolicy;
  const approvalPolicy = modeId === "full-access" ? "never" : asking;
  return { collaborationMode, sandboxPolicy: mode.sandbox, approvalPolicy };
}
