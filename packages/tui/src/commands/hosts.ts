import { Select } from "../dialogs/select.ts";
import type { SlashCommand } from "./command.ts";

export const hostsCommand: SlashCommand<"client" | "dialogs" | "renderContext" | "notice"> = {
  name: "hosts",
  summary: "see or remove the hosts that you saved for this project",
  async run(chat) {
    const { cwd } = chat.renderContext;
    const { data } = await chat.client.request("workspace/hosts/list", { cwd });
    if (data.length === 0) return chat.notice("info", "No host is saved for this project.");
    const choices = data.map(({ host, action }) => ({
      label: host,
      detail: action === "allow" ? "allowed" : "denied",
      value: host,
    }));
    const host = await chat.dialogs.show(new Select({ title: "Remove a host from this project", choices }));
    if (host === null) return;
    await chat.client.request("workspace/hosts/remove", { cwd, host });
    chat.notice("info", `Removed ${host}.`);
  },
};
