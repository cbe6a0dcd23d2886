import { Select } from "../dialogs/select.ts";
import type { SlashCommand } from "./command.ts";

export const featuresCommand: SlashCommand<"client" | "dialogs" | "saveConfig" | "notice"> = {
  name: "features",
  aliases: ["experimental"],
  summary: "switch a feature on or off",
  async run(chat) {
    const { data } = await chat.client.request("experimentalFeature/list", { limit: 1000 });
    const choices = data
      .filter(({ stage }) => stage !== "deprecated")
      .map((value) => ({ label: value.name, detail: value.enabled ? "on" : "off", value }));
    const feature = await chat.dialogs.show(
      new Select({ title: "Features", choices, preview: ({ description }) => [description ?? ""] }),
    );
    if (feature && (await chat.saveConfig({ [`features.${feature.name}`]: !feature.enabled })) === "inEffect") {
      chat.notice("info", `${feature.name} is ${feature.enabled ? "off" : "on"} in new threads.`);
    }
  },
};
