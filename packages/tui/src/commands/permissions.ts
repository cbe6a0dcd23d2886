import { currentPreset } from "@codex/ui-model";
import { confirm } from "../dialogs/confirm.ts";
import { Select } from "../dialogs/select.ts";
import type { SlashCommand } from "./command.ts";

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
