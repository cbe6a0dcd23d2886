import type { Chat } from "../chat.ts";
import { matching, Select } from "../dialogs/select.ts";
import type { SlashCommand } from "./command.ts";

interface Pick {
  model: string;
  effort?: string;
}

async function pickModel(chat: Chat): Promise<Pick | null> {
  const { settings } = await chat.conversation.current();
  const { data } = await chat.client.request("model/list", { limit: 1000 });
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
  if (!entry || entry.supportedReasoningEfforts.length < 2) return { model };
  const usual = settings.effort ?? entry.defaultReasoningEffort;
  const choices = entry.supportedReasoningEfforts.map(({ reasoningEffort: value, description }) => ({
    label: value,
    detail: description,
    value,
    isCurrent: value === usual,
  }));
  const effort = await chat.dialogs.show(new Select({ title: `Reasoning effort for ${model}`, choices }));
  return effort === null ? null : { model, effort };
}

export const modelCommand: SlashCommand = {
  name: "model",
  summary: "choose the model and its reasoning effort",
  argument: "[name [effort]]",
  async run(chat, argument) {
    const [name, level] = argument.split(/\s+/);
    const pick = name ? { model: name, effort: level } : await pickModel(chat);
    if (!pick) return;
    const { conversation } = chat;
    const { model, effort } = pick;
    await conversation.update(pick);
    conversation.launch.model = model;
    // Under --oss the config names another provider, to which this model means nothing.
    const saved =
      !conversation.launch.modelProvider &&
      (await chat.saveConfig({ model, ...(effort && { model_reasoning_effort: effort }) }));
    chat.notice(
      "info",
      `The model is ${model}${effort ? ` with ${effort} effort` : ""} from the next turn on${saved ? ", and in new threads" : ""}.`,
    );
  },
};
