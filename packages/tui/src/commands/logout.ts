import { accountText } from "@codex/ui-model";
import type { ChatWith } from "../chat-context.ts";
import { confirm } from "../dialogs/confirm.ts";
import { Select } from "../dialogs/select.ts";
import type { SlashCommand } from "./command.ts";

async function removeProvider(chat: ChatWith<"client" | "dialogs" | "notice">, provider: string): Promise<void> {
  if (!(await confirm(chat, `Remove ${provider} from your config, with the logins for its address?`))) return;
  const { warnings } = await chat.client.request("modelProvider/remove", { provider });
  chat.notice("info", `Removed the provider ${provider}.`);
  for (const warning of warnings) chat.notice("warning", warning);
}

export const logoutCommand: SlashCommand<"client" | "dialogs" | "notice"> = {
  name: "logout",
  summary: "remove a stored login, or a provider of yours",
  argument: "[provider]",
  async run(chat, provider) {
    if (provider !== "") return removeProvider(chat, provider);
    const { accounts } = await chat.client.request("account/list", {});
    if (accounts.length === 0) return chat.notice("info", "No login is stored.");
    const choices = accounts.map((each) => ({
      label: `${each.provider} (${each.name})`,
      detail: accountText(each),
      value: each,
    }));
    const chosen = await chat.dialogs.show(new Select({ title: "Remove which login?", choices }));
    if (!chosen) return;
    const { warnings } = await chat.client.request("account/remove", {
      provider: chosen.provider,
      account: chosen.name,
    });
    chat.notice("info", `Logged out of ${chosen.provider} (${chosen.name}).`);
    for (const warning of warnings) chat.notice("warning", warning);
  },
};
