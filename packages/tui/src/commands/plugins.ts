import { pluginFacts } from "@codex/ui-model";
import { type Params, PLUGIN_PARTS, type PluginReview, type PluginSummary } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { reviewBody } from "../dialogs/review-body.ts";
import { type Choice, searchList, Select } from "../dialogs/select.ts";
import type { SlashCommand } from "./command.ts";

type Change = Omit<Params<"plugin/configure">, "pluginId"> | "remove";

function changesFor({ enabled, contents, disabledParts }: PluginReview): Choice<Change>[] {
  const parts = PLUGIN_PARTS.filter((part) => contents.some((content) => content.part === part)).map((part) =>
    disabledParts.includes(part)
      ? { label: `Switch its ${part} on`, value: { parts: { [part]: true } } }
      : { label: `Switch its ${part} off`, value: { parts: { [part]: false } } },
  );
  const whole = enabled
    ? { label: "Switch it off", value: { enabled: false } }
    : { label: "Switch it on", value: { enabled: true, trustHooks: true }, detail: "it may run what is shown above" };
  return [whole, ...parts, { label: "Remove it", value: "remove" }];
}

async function manage(
  chat: ChatWith<"client" | "terminal" | "dialogs" | "renderContext" | "show" | "notice">,
  review: PluginReview,
): Promise<void> {
  const { pluginId } = review;
  const change = await chat.dialogs.show(
    new Select({ title: "Plugin", body: reviewBody(chat, pluginFacts(review)), choices: changesFor(review) }),
  );
  if (change === null) return chat.notice("info", `${pluginId} is ${review.enabled ? "on" : "off"}.`);
  if (change !== "remove") return manage(chat, await chat.client.request("plugin/configure", { pluginId, ...change }));
  await chat.client.request("plugin/uninstall", { pluginId });
  chat.notice("info", `Removed ${pluginId}.`);
}

function choiceOf(value: PluginSummary): Choice<PluginSummary> {
  const state = value.enabled ? "on" : "off";
  return {
    label: `${value.id} (${value.installed ? state : "install"})`,
    value,
    detail: value.interface?.shortDescription ?? undefined,
  };
}

export const pluginsCommand: SlashCommand<"client" | "terminal" | "dialogs" | "renderContext" | "show" | "notice"> = {
  name: "plugins",
  summary: "add plugins, or switch them on or off",
  argument: "[source]",
  async run(chat, source) {
    const { client } = chat;
    const { cwd } = chat.renderContext;
    if (source !== "") return manage(chat, await client.request("plugin/add", { source, cwd }));
    const { marketplaces, marketplaceLoadErrors } = await client.request("plugin/list", { cwds: [cwd] });
    for (const { marketplacePath, message } of marketplaceLoadErrors)
      chat.notice("warning", `${marketplacePath}: ${message}`);
    const choices = marketplaces.flatMap(({ plugins }) => plugins).map(choiceOf);
    if (choices.length === 0)
      return chat.notice("info", "There are no plugins. Add one with /plugins FOLDER or /plugins URL.");
    const plugin = await chat.dialogs.show(searchList("Plugins", choices));
    if (!plugin) return;
    const review = plugin.installed
      ? client.request("plugin/review", { pluginId: plugin.id })
      : client.request("plugin/add", { source: plugin.id, cwd });
    await manage(chat, await review);
  },
};
