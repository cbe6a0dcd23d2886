import type { SlashCommand } from "./command.ts";

const FAST_TIER = "priority";

export const fastCommand: SlashCommand<"conversation" | "notice"> = {
  name: "fast",
  summary: "switch the provider's quicker, dearer tier on or off",
  async run(chat) {
    const { settings } = await chat.conversation.current();
    const serviceTier = settings.serviceTier === FAST_TIER ? null : FAST_TIER;
    await chat.conversation.update({ serviceTier });
    const tier = serviceTier ? "the priority tier, which costs more where the provider has one" : "the usual tier";
    chat.notice("info", `This thread now asks for ${tier}.`);
  },
};
