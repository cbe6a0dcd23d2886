// The questions that come before the first thread. Each returns false if the user chose to leave.
import { UserError } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { homePath, oneLine, wrap } from "../text/layout.ts";
import { askForKey, askForLogin } from "./login.ts";
import { Select } from "./select.ts";
import { TextPrompt } from "./text-prompt.ts";

const TRUST_TEXT =
  "In a trusted folder, codex edits files and runs commands in a sandbox without asking, and reads the folder's own .codex settings, which can start programs.";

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

const KEYED_PROVIDERS = { openai: "OpenAI", anthropic: "Anthropic", gemini: "Gemini", openrouter: "OpenRouter" };

async function useKey(
  chat: ChatWith<"client" | "conversation" | "dialogs" | "saveConfig">,
  provider: string,
  label: string,
): Promise<boolean> {
  if (!(await askForKey(chat, { provider, label }))) return false;
  if (provider === "openai") return true;
  chat.conversation.launch.modelProvider = provider;
  await chat.saveConfig({ model_provider: provider, model: null });
  return true;
}

async function useLocalModel(chat: ChatWith<"conversation" | "saveConfig">): Promise<boolean> {
  chat.conversation.launch.modelProvider = "oss";
  await chat.saveConfig({ model_provider: "oss", model: null });
  return true;
}

async function useOtherServer(chat: ChatWith<"dialogs" | "saveConfig">): Promise<boolean> {
  const ask = (title: string, initial?: string): Promise<string | null> =>
    chat.dialogs.show(new TextPrompt({ title, initial }));
  const address = await ask("The address of its Chat Completions API", "http://localhost:8080/v1");
  const model = address && (await ask("The model's name"));
  if (!address || !model) return false;
  const variable = await ask("The environment variable that holds its key, or nothing if it takes none");
  const provider = { base_url: address, wire_api: "chat", ...(variable && { env_key: variable }) };
  return chat.saveConfig({ "model_providers.custom": provider, model_provider: "custom", model });
}

type ProviderChat = ChatWith<"client" | "conversation" | "dialogs" | "saveConfig" | "showUnprompted" | "report">;

export async function askForProvider(chat: ProviderChat): Promise<boolean> {
  if (chat.conversation.launch.modelProvider) return true;
  const { account, requiresOpenaiAuth } = await chat.client.request("account/read", {});
  return Boolean(account) || !requiresOpenaiAuth || chooseProvider(chat);
}

/** Logs in to the provider that the flags or the config name, also if it has a login. With none named, it asks which. */
export async function askForCredentials(chat: ProviderChat & ChatWith<"options">): Promise<boolean> {
  const { client, options } = chat;
  const { model, modelProvider } = options;
  const { provider, credentials } = await client.request("account/status", { model, modelProvider });
  const { config } = await client.request("config/read", { includeOrigins: false });
  if (provider === "openai" && !(model ?? modelProvider ?? config.model_provider)) return chooseProvider(chat);
  const entry = (await client.request("account/list", {})).providers.find(({ id }) => id === provider);
  if (!entry || credentials === "notNeeded") return true;
  if (entry.keyOverride)
    throw new UserError(
      `${entry.name} uses the key in ${entry.keyOverride}, whatever is stored. Change or remove that.`,
    );
  return askForLogin(chat, { provider, label: entry.name }, entry);
}

async function chooseProvider(chat: ProviderChat): Promise<boolean> {
  const choices = [
    {
      label: "A local model",
      detail: "Ollama, LM Studio, or a download of a few GB",
      value: () => useLocalModel(chat),
    },
    ...Object.entries(KEYED_PROVIDERS).map(([provider, label]) => ({
      label,
      detail: "with an API key",
      value: () => useKey(chat, provider, label),
    })),
    { label: "Another server", detail: "any that speaks Chat Completions", value: () => useOtherServer(chat) },
  ];
  for (;;) {
    const setUp = await chat.showUnprompted(
      new Select({
        title: "Which model should codex use?",
        choices,
        dismissal: "quits",
      }),
    );
    if (!setUp) return false;
    if (await setUp().catch((error: unknown) => chat.report(error))) return true;
  }
}
