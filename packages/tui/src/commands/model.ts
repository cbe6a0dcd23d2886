import { UserError } from "@codex/protocol";
import { refreshCatalog } from "@codex/ui-model";
import type { ChatWith } from "../chat-context.ts";
import { matching, Select } from "../dialogs/select.ts";
import type { SlashCommand } from "./command.ts";

interface ModelPick {
  model: string;
  effort?: string;
  /** Set for a name from the provider's own list, which is to be taken as it is. */
  modelProvider?: string;
}

async function pickModel(chat: ChatWith<"client" | "conversation" | "dialogs">): Promise<ModelPick | null> {
  const { settings } = await chat.conversation.current();
  const { data } = await chat.client.request("model/list", { modelProvider: settings.modelProvider });
  const listed = data.map((each) => ({
    label: each.model,
    detail: each.description,
    value: each.model,
    isCurrent: each.model === settings.model,
  }));
  const typed = (name: string): typeof listed =>
    name === "" || data.some((each) => each.model === name)
      ? []
      : [{ label: name, detail: "use this name", value: name, isCurrent: false }];
  const model = await chat.dialogs.show(
    new Select({ title: "Model", choices: (query) => [...matching(listed, query), ...typed(query.trim())] }),
  );
  if (model === null) return null;

  const entry = data.find((each) => each.model === model);
  if (!entry) return { model };
  const { modelProvider } = settings;
  if (entry.supportedReasoningEfforts.length < 2) return { model, modelProvider };
  const usual = settings.effort ?? entry.defaultReasoningEffort;
  const choices = entry.supportedReasoningEfforts.map(({ reasoningEffort: value, description }) => ({
    label: value,
    detail: description,
    value,
    isCurrent: value === usual,
  }));
  const effort = await chat.dialogs.show(new Select({ title: `Reasoning effort for ${model}`, choices }));
  return effort === null ? null : { model, modelProvider, effort };
}

export const modelCommand: SlashCommand<"client" | "conversation" | "dialogs" | "saveConfig" | "notice"> = {
  name: "model",
  summary: "choose the model and its reasoning effort",
  argument: "[name [effort] | refresh]",
  async run(chat, argument) {
    if (argument === "refresh") return chat.notice("info", await refreshCatalog(chat.client));
    const [name, level, extra] = argument.split(/\s+/);
    if (extra) throw new UserError("/model takes a name and an effort, and nothing more.");
    const pick = name ? { model: name, effort: level } : await pickModel(chat);
    if (!pick) return;
    const { conversation } = chat;
    const { effort } = pick;
    await conversation.update(pick);
    const { model, modelProvider } = (await conversation.current()).settings;
    Object.assign(conversation.launch, { model, modelProvider });
    const saved = await chat.saveConfig({
      model,
      model_provider: modelProvider,
      ...(effort && { model_reasoning_effort: effort }),
    });
    chat.notice(
      "info",
      `The model is ${model}${effort ? ` with ${effort} effort` : ""} from the next turn on${saved === "inEffect" ? ", and in new threads" : ""}.`,
    );
  },
};
