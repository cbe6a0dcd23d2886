import { plainText } from "@codex/ui-model/terminal";
import { searchList, Select } from "../dialogs/select.ts";
import { wrap } from "../text/layout.ts";
import type { SlashCommand } from "./command.ts";

export const skillsCommand: SlashCommand<"client" | "composer" | "dialogs" | "renderContext" | "notice"> = {
  name: "skills",
  summary: "use a skill, or switch it on or off",
  async run(chat) {
    const [found] = (await chat.client.request("skills/list", { cwds: [chat.renderContext.cwd] })).data;
    for (const { path, message } of found?.errors ?? []) chat.notice("warning", `${path}: ${message}`);
    if (!found?.skills.length) return chat.notice("info", "There are no skills. Add one with codex skills add.");
    const choices = found.skills.map((value) => ({
      label: value.enabled ? value.name : `${value.name} (off)`,
      value,
      detail: value.description,
    }));
    const skill = await chat.dialogs.show(searchList("Skills", choices));
    if (!skill) return;
    const { name, path, description, enabled } = skill;
    const action = await chat.dialogs.show(
      new Select({
        title: plainText(name),
        body: ({ width }) => wrap(plainText(`${description}\n${path}`), width),
        choices: [
          ...(enabled ? [{ label: "Use it", value: "use" }] : []),
          { label: enabled ? "Switch it off" : "Switch it on", value: "switch" },
        ],
      }),
    );
    if (action === "use") chat.composer.restore([{ text: `$${plainText(name)} `, images: [] }]);
    if (action !== "switch") return;
    const { effectiveEnabled } = await chat.client.request("skills/config/write", { path, enabled: !enabled });
    chat.notice("info", `${name} is ${effectiveEnabled ? "on" : "off"}.`);
  },
};
