import { type AskForApproval, isRecord, type SandboxMode, SandboxPolicy } from "@codex/protocol";
import type { Chat } from "../chat.ts";
import { confirm } from "../dialogs/confirm.ts";
import { type Choice, Select } from "../dialogs/select.ts";
import type { SlashCommand } from "./command.ts";

interface Preset {
  label: string;
  detail: string;
  /** The built-in permission profile that it amounts to. */
  profileId: string;
  sandbox: SandboxMode;
  type: SandboxPolicy["type"];
  approvalPolicy: AskForApproval;
}

const PRESETS: Preset[] = [
  {
    label: "Read only",
    detail: "asks before any change",
    profileId: ":read-only",
    sandbox: "read-only",
    type: "readOnly",
    approvalPolicy: "on-request",
  },
  {
    label: "Workspace",
    detail: "changes this folder; asks for more",
    profileId: ":workspace",
    sandbox: "workspace-write",
    type: "workspaceWrite",
    approvalPolicy: "on-request",
  },
  {
    label: "Full access",
    detail: "no sandbox and no questions",
    profileId: ":danger-full-access",
    sandbox: "danger-full-access",
    type: "dangerFullAccess",
    approvalPolicy: "never",
  },
];

/** A workspace has the roots and network that the config and `--add-dir` give it. */
async function policyOf({ type }: Preset, chat: Chat): Promise<SandboxPolicy> {
  if (type !== "workspaceWrite") return SandboxPolicy().parse({ type });
  const { config } = await chat.client.request("config/read", { cwd: chat.renderContext.cwd });
  const table = isRecord(config.sandbox_workspace_write) ? config.sandbox_workspace_write : {};
  return SandboxPolicy().parse({
    type,
    writableRoots: [table.writable_roots ?? [], chat.options.addDirs].flat(),
    networkAccess: table.network_access ?? undefined,
    excludeSlashTmp: table.exclude_slash_tmp ?? undefined,
    excludeTmpdirEnvVar: table.exclude_tmpdir_env_var ?? undefined,
  });
}

function confirmFullAccess(chat: Chat): Promise<boolean> {
  return confirm(chat, "Let it change any of your files and use the network, unasked?");
}

async function useProfile(chat: Chat, permissions: string): Promise<void> {
  await chat.conversation.update({ permissions });
  Object.assign(chat.conversation.launch, { permissions, sandbox: undefined });
  chat.notice("info", `${permissions}, from the next turn until you quit.`);
}

export const permissionsCommand: SlashCommand = {
  name: "permissions",
  aliases: ["approvals"],
  summary: "choose what codex may do without asking",
  async run(chat) {
    const { conversation } = chat;
    const { settings } = await conversation.current();
    const { data } = await chat.client.request("permissionProfile/list", { cwd: settings.cwd, limit: 1000 });
    const allowed = data.filter((profile) => profile.allowed);
    const own = allowed.filter(({ id }) => !id.startsWith(":"));
    const active = own.find(({ id }) => id === settings.activePermissionProfile?.id)?.id;
    const presets = PRESETS.filter(({ profileId }) => allowed.some(({ id }) => id === profileId));
    const choices: Choice<Preset | string>[] = [
      ...presets.map((value) => ({
        ...value,
        value,
        isCurrent: !active && value.type === settings.sandboxPolicy.type,
      })),
      ...own.map(({ id, description }) => ({
        label: id,
        detail: description ?? undefined,
        value: id,
        isCurrent: id === active,
      })),
    ];
    const preset = await chat.dialogs.show(new Select({ title: "Permissions", choices }));
    if (typeof preset === "string") return useProfile(chat, preset);
    if (!preset || (preset.type === "dangerFullAccess" && !(await confirmFullAccess(chat)))) return;
    const { sandbox, approvalPolicy } = preset;
    await conversation.update({ approvalPolicy, sandboxPolicy: await policyOf(preset, chat) });
    Object.assign(conversation.launch, { sandbox, approvalPolicy, permissions: undefined });
    chat.notice("info", `${preset.label}, from the next turn until you quit.`);
  },
};
