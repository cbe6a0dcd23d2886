// What a choice in a permission picker means. Every front end gets the list, and the effect, from here.
import type { LoadedConfig } from "@codex/config";
import { type AskForApproval, type PermissionPreset, presetId, tryOr, UserError } from "@codex/protocol";
import {
  approvalObjection,
  chooseApprovalPolicy,
  choosePermissions,
  isProfileAllowed,
  type Permissions,
} from "./permissions.ts";
import { BUILT_IN_PROFILES } from "./profiles.ts";

const FULL_ACCESS = ":danger-full-access";

const BUILT_IN_PRESETS: PermissionPreset[] = [
  { id: ":read-only", label: "Read only", description: "asks before any change", confirmation: null },
  { id: ":workspace", label: "Workspace", description: "changes this folder; asks for more", confirmation: null },
  {
    id: FULL_ACCESS,
    label: "Full access",
    description: "no sandbox and no questions",
    confirmation: "Let it change any of your files and use the network, unasked?",
  },
];

export interface ThreadPermissions extends Permissions {
  approvalPolicy: AskForApproval;
  /** Set while nobody can approve: the thread's own policy, which is stored, and holds again for the next client. */
  attendedPolicy?: AskForApproval | undefined;
  /** The policy that the full access preset replaced. It holds again after another preset. */
  suspendedPolicy?: AskForApproval | undefined;
  /** The folders of `--add-dir`. They are writable whenever a preset gives a workspace sandbox. */
  addDirs?: string[] | undefined;
}

/** The built-in presets and the config's profiles, as far as the requirements allow them. */
export function permissionPresets(loaded: LoadedConfig): PermissionPreset[] {
  const own = Object.entries(loaded.config.permissions ?? {}).map(([id, { description = null }]) => ({
    id,
    label: id,
    description,
    confirmation: null,
  }));
  return [...BUILT_IN_PRESETS, ...own].filter(({ id }) => isProfileAllowed(id, loaded));
}

/** The id of the preset that a new thread gets if it names none. Null if the requirements allow nothing. */
export function defaultPreset(loaded: LoadedConfig): string | null {
  const chosen = tryOr(() => choosePermissions({}, loaded), null);
  return chosen && presetId(chosen.sandbox, chosen.profile);
}

function withAddDirs<Settings extends ThreadPermissions>(settings: Settings): Settings {
  const { sandbox, addDirs } = settings;
  if (!addDirs || sandbox.type !== "workspaceWrite") return settings;
  return { ...settings, sandbox: { ...sandbox, writableRoots: [...new Set([...sandbox.writableRoots, ...addDirs])] } };
}

function withoutAddDirs<Settings extends ThreadPermissions>(settings: Settings, { config }: LoadedConfig): Settings {
  const { sandbox, addDirs } = settings;
  if (!addDirs || sandbox.type !== "workspaceWrite") return settings;
  const configured = config.sandbox_workspace_write?.writable_roots ?? [];
  const writableRoots = sandbox.writableRoots.filter((root) => !addDirs.includes(root) || configured.includes(root));
  return { ...settings, sandbox: { ...sandbox, writableRoots } };
}

/** The user's own way of being asked, which no preset but full access replaces. */
function askingPolicy(
  { approvalPolicy, attendedPolicy, suspendedPolicy }: ThreadPermissions,
  loaded: LoadedConfig,
): AskForApproval {
  const candidates = [attendedPolicy ?? approvalPolicy, suspendedPolicy, loaded.config.approval_policy];
  return chooseApprovalPolicy(
    candidates.find((policy) => policy && policy !== "never"),
    loaded,
  );
}

function presetPermissions(id: string, current: ThreadPermissions, loaded: LoadedConfig): ThreadPermissions {
  const mode = BUILT_IN_PROFILES.find((profile) => profile.id === id)?.mode;
  // By its mode, a workspace gets the folders and the network of `sandbox_workspace_write`.
  const { sandbox, profile } = choosePermissions(mode ? { sandbox: mode } : { permissions: id }, loaded);
  const asking = askingPolicy(current, loaded);
  if (id === FULL_ACCESS) {
    const refusal = approvalObjection("never", loaded.requirements);
    if (refusal) throw new UserError(refusal);
    return { sandbox, profile, approvalPolicy: "never", attendedPolicy: undefined, suspendedPolicy: asking };
  }
  // A resumed thread may hide files under a built-in id. Choosing that id again must not show them.
  const kept = profile ?? (current.profile?.id === id ? current.profile : null);
  // `never` stays where the user set it for this sandbox, and for a profile, which says nothing about questions.
  const keepsPolicy = mode ? sandbox.type === current.sandbox.type : current.sandbox.type !== "dangerFullAccess";
  if (keepsPolicy) return { ...current, sandbox, profile: kept };
  return { ...current, sandbox, profile: kept, [current.attendedPolicy ? "attendedPolicy" : "approvalPolicy"]: asking };
}

/** Applies the preset and the added folders that a request names. Those folders replace the ones added before. */
export function withPreset<Settings extends ThreadPermissions>(
  settings: Settings,
  { permissionPreset, addDirs }: { permissionPreset?: string | null; addDirs?: string[] | null },
  loaded: LoadedConfig,
): Settings {
  if (!permissionPreset && !addDirs) return settings;
  const rest = addDirs ? withoutAddDirs(settings, loaded) : settings;
  const chosen = permissionPreset ? presetPermissions(permissionPreset, rest, loaded) : {};
  return withAddDirs({ ...rest, ...chosen, addDirs: addDirs ?? settings.addDirs });
}
