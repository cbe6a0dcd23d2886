// The questions that come before the first thread. Each returns false if the user chose to leave.
import { UserError } from "@codex/protocol";
import { TRUSTED_FILES } from "@codex/ui-model";
import type { ChatWith } from "../chat-context.ts";
import { homePath, oneLine, wrap } from "../text/layout.ts";
import { type ChooserChat, chooseProvider } from "./choose-provider.ts";
import { askForKey, askForLogin } from "./login.ts";
import { Select } from "./select.ts";

const TRUST_TEXT = `In a trusted folder, codex edits files and runs commands in a sandbox without asking, and reads ${TRUSTED_FILES}.`;

export async function askForTrust(
  chat: ChatWith<"client" | "conversation" | "showUnprompted" | "report">,
): Promise<boolean> {
  const { cwd } = chat.conversation.launch;
  const { trust, root } = await chat.client.request("workspace/read", { cwd });
  if (trust !== null) return true;
  const select = new Select({
    title: "Do you trust this folder?",
    body: ({ theme, width }) => [oneLine(homePath(root), 1000), ...wrap(theme.dim(TRUST_TEXT), width)],
    choices: [
      { key: "y", label: "Yes, and remember it", value: true },
      { key: "n", label: "Not now", detail: "read-only, and it asks before each change", value: false },
    ],
    dismissal: "quits",
  });
  const trusted = await chat.showUnprompted(select);
  if (trusted) await chat.client.request("workspace/trust", { cwd }).catch((error: unknown) => chat.report(error));
  return trusted !== null;
}

type ProviderChat = ChooserChat & ChatWith<"showUnprompted">;

function askWhichProvider(chat: ProviderChat): Promise<boolean> {
  return chooseProvider(chat, (select) => chat.showUnprompted(select), "quits");
}

export async function askForProvider(chat: ProviderChat): Promise<boolean> {
  if (chat.conversation.launch.modelProvider) return true;
  const { account, requiresOpenaiAuth } = await chat.client.request("account/read", {});
  if (account || !requiresOpenaiAuth) return true;
  // The model that a flag names may be another provider's.
  const { model } = chat.conversation.launch;
  const named = model ? await chat.client.request("account/status", { model }) : null;
  return (named !== null && named.provider !== "openai") || askWhichProvider(chat);
}

/** Logs in to the provider that the flags or the config name, also if it has a login. With none named, it asks which. */
export async function askForCredentials(chat: ProviderChat & ChatWith<"options">): Promise<boolean> {
  const { client, options } = chat;
  const { model, modelProvider, login } = options;
  const { provider, credentials } = await client.request("account/status", { model, modelProvider });
  const { config } = await client.request("config/read", { includeOrigins: false });
  const isNamed = Boolean(model ?? modelProvider ?? config.model_provider);
  if (login ? !modelProvider : !isNamed && provider === "openai") return askWhichProvider(chat);
  const { providers } = await client.request("account/list", {});
  const entry = providers.find(({ id }) => id === provider);
  if (login && !entry)
    throw new UserError(
      `There is no provider "${provider}". Choose one of ${providers.map(({ id }) => id).join(", ")}.`,
    );
  if (!entry || (!login && credentials === "notNeeded")) return true;
  if (!login && entry.keyOverride)
    throw new UserError(
      `${entry.name} uses the key in ${entry.keyOverride}, whatever is stored. Change or remove that key first.`,
    );
  const target = { provider, label: entry.name, account: login?.account };
  const saved = await (login?.withKey ? askForKey(chat, target) : askForLogin(chat, target, entry));
  if (saved) chat.notice("info", `Logged in to ${entry.name}.`);
  return saved !== null;
}
