import { currentPreset, stricterText } from "@codex/ui-model";
import type { ChatWith } from "../chat-context.ts";
import { confirm } from "../dialogs/confirm.ts";
import { Select } from "../dialogs/select.ts";
import type { SlashCommand } from "./command.ts";

/** Asks if the config has become stricter than the thread. A yes holds in the running turn too. */
export async function offerStricterPermissions(
  chat: ChatWith<"client" | "showUnprompted" | "notice">,
  threadId: string,
): Promise<void> {
  // The thread may have been closed since its turn began.
  const offer = await chat.client.request("thread/permissions/offer/read", { threadId }).catch(() => null);
  const changes = offer?.changes ?? [];
  if (changes.length === 0) return;
  const choices = [
    { key: "y", label: "Apply them here", value: true },
    { key: "n", label: "Keep this thread as it is", value: false },
  ];
  const accept = await chat.showUnprompted(new Select({ title: stricterText(changes), choices }));
  if (accept === null) return;
  await chat.client.request("thread/permissions/offer/answer", { threadId, accept });
  if (accept) chat.notice("info", `This thread now has ${changes.join(", ")}.`);
}

export const permissionsCommand: SlashCommand<"client" | "conversation" | "dialogs" | "notice"> = {
  name: "permissions",
  aliases: ["approvals"],
  summary: "choose what codex may do without asking",
  async run(chat) {
    const { conversation } = chat;
    const { settings } = await conversation.current();
    const { data } = await chat.client.request("permissionPreset/list", { cwd: settings.cwd });
    const choices = data.map((value) => ({
      label: value.label,
      detail: value.description ?? undefined,
      value,
      isCurrent: value.id === currentPreset(settings),
    }));
    const preset = await chat.dialogs.show(new Select({ title: "Permissions", choices }));
    if (!preset || (preset.confirmation && !(await confirm(chat, preset.confirmation)))) return;
    await conversation.update({ permissionPreset: preset.id });
    conversation.launch.permissionPreset = preset.id;
    chat.notice("info", `${preset.label}, from the next turn until you quit.`);
  },
};
