import { accountText } from "@codex/ui-model";
import { UserError } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { chooseProvider } from "../dialogs/choose-provider.ts";
import { askForLogin } from "../dialogs/login.ts";
import { type Choice, Select } from "../dialogs/select.ts";
import type { SlashCommand } from "./command.ts";

async function useAccount(chat: ChatWith<"client" | "notice">, provider: string, account: string): Promise<void> {
  await chat.client.request("account/use", { provider, account });
  chat.notice("info", `${provider} now uses the account ${account}.`);
}

export const loginCommand: SlashCommand<"client" | "conversation" | "dialogs" | "notice" | "saveConfig" | "report"> = {
  name: "login",
  summary: "log in to a provider, or switch accounts",
  argument: "[provider [name]]",
  async run(chat, argument) {
    const [id, account, ...rest] = argument.split(/\s+/);
    const { accounts, providers } = await chat.client.request("account/list", {});
    const logIn = async ({ id: provider, name, ...ways }: (typeof providers)[number]): Promise<void> => {
      if (!(await askForLogin(chat, { provider, label: name, account }, ways))) return;
      const isInUse = chat.conversation.state?.settings.modelProvider === provider;
      chat.notice("info", `Logged in to ${name}.${isInUse ? "" : ` /model ${provider}/NAME switches to it.`}`);
    };
    if (id) {
      const named = providers.find((each) => each.id === id);
      if (named && rest.length === 0) return logIn(named);
      throw new UserError(
        `/login takes one of ${providers.map((each) => each.id).join(", ")}, and then an account's name.`,
      );
    }
    const switches = accounts
      .filter(({ active }) => !active)
      .map((each) => ({
        label: `Switch ${each.provider} to ${each.name}`,
        detail: accountText(each),
        value: () => useAccount(chat, each.provider, each.name),
      }));
    const logins = providers.map((each) => ({ label: each.name, value: () => logIn(each) }));
    const setUp = (): Promise<unknown> => chooseProvider(chat, (select) => chat.dialogs.show(select));
    const choices: Choice<() => Promise<unknown>>[] = [
      ...switches,
      ...logins,
      { label: "Set up a local model or a server", value: setUp },
    ];
    const action = await chat.dialogs.show(new Select({ title: "Log in", choices }));
    await action?.();
  },
};
