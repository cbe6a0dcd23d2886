// Which provider new threads use.
import type { ProviderSetup, Result } from "@codex/protocol";
import { CHATGPT_NOTE } from "@codex/ui-model";
import type { ChatWith } from "../chat-context.ts";
import { wrap } from "../text/layout.ts";
import { askForLogin } from "./login.ts";
import { type SetupChat, setUpProvider } from "./provider-setup.ts";
import { type Choice, searchList, Select } from "./select.ts";

export type ChooserChat = SetupChat & ChatWith<"conversation" | "saveConfig" | "report">;
type Provider = Result<"account/list">["providers"][number];
/** Resolves with null if the user backs out. */
type SetUp = () => Promise<ProviderSetup | null>;

const BEST_KNOWN = ["openai", "anthropic", "gemini", "openrouter"];
const LOCAL_SERVERS = ["ollama", "lmstudio"];
/** These can use their cloud's usual credentials. */
const CLOUDS = ["bedrock", "vertex"];

/** Backing out of a choice returns to the list. */
async function fromList(show: () => Promise<SetUp | null>): ReturnType<SetUp> {
  for (;;) {
    const setUp = await show();
    const saved = setUp && (await setUp());
    if (saved || !setUp) return saved;
  }
}

function hostedChoice(chat: ChooserChat, entry: Provider): Choice<SetUp> {
  const { id: provider, name: label } = entry;
  const setup = { provider, makesDefault: true };
  if (CLOUDS.includes(provider)) {
    const value: SetUp = () => setUpProvider(chat, { label, setup, fields: ["key"], isKeyOptional: true });
    return { label, detail: "with your cloud's credentials", value };
  }
  const detail = entry.hasBrowserSignIn ? "in the browser, or with an API key" : "with an API key";
  return { label, detail, value: () => askForLogin(chat, { ...setup, label }, entry) };
}

function useLocalModel(chat: ChooserChat, servers: Provider[]): ReturnType<SetUp> {
  const download: SetUp = async () =>
    (await chat.saveConfig({ model_provider: "oss", model: null })) ? { provider: "oss" } : null;
  const choices: Choice<SetUp>[] = [
    { label: "Download one", detail: "a few GB, with your first message", value: download },
    ...servers.map(({ id: provider, name: label }) => ({
      label,
      detail: "one of its models",
      value: () => setUpProvider(chat, { label, setup: { provider, makesDefault: true }, fields: ["model"] }),
    })),
  ];
  return fromList(() => chat.dialogs.show(new Select({ title: "Which local model?", choices })));
}

function choicesOf(chat: ChooserChat, providers: Provider[]): Choice<SetUp>[] {
  const among = (ids: string[]): Provider[] => providers.filter(({ id }) => ids.includes(id));
  const others = providers
    .filter(({ id }) => ![...BEST_KNOWN, ...LOCAL_SERVERS].includes(id))
    .map((each) => hostedChoice(chat, each));
  const useServer: SetUp = () =>
    setUpProvider(chat, {
      label: "the server",
      setup: { makesDefault: true },
      fields: ["address", "key", "model"],
      isKeyOptional: true,
    });
  return [
    {
      label: "A local model",
      detail: "Ollama, LM Studio, or a download of a few GB",
      value: () => useLocalModel(chat, among(LOCAL_SERVERS)),
    },
    ...among(BEST_KNOWN).map((each) => hostedChoice(chat, each)),
    { label: "Another server", detail: "any with an API like OpenAI's", value: useServer },
    {
      label: "Another provider",
      detail: `Azure, Bedrock, DeepSeek and ${others.length - 3} more`,
      value: () => fromList(() => chat.dialogs.show(searchList("Which provider?", others))),
    },
  ];
}

/** False if the user left the list. `dismissal` says what that does. */
export async function chooseProvider(
  chat: ChooserChat,
  show: (select: Select<SetUp>) => Promise<SetUp | null>,
  dismissal?: string,
): Promise<boolean> {
  const { providers } = await chat.client.request("account/list", {});
  const choices = choicesOf(chat, providers);
  for (;;) {
    const setUp = await show(
      new Select({
        title: "Which model should codex use?",
        body: ({ theme, width }) => wrap(theme.dim(CHATGPT_NOTE), width),
        choices,
        dismissal,
      }),
    );
    if (!setUp) return false;
    const saved = await setUp().catch((error: unknown) => chat.report(error));
    if (!saved) continue;
    const { launch } = chat.conversation;
    // A model on the command line would otherwise be asked of the provider that its name suggests.
    if (launch.model) Object.assign(launch, { modelProvider: saved.provider, model: saved.model ?? launch.model });
    const name = saved.model ?? providers.find(({ id }) => id === saved.provider)?.name ?? "a local model";
    chat.notice("info", `Saved: new threads use ${name}. /model in the chat changes that.`);
    return true;
  }
}
