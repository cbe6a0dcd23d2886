import { hookFacts, hookStatus } from "@codex/ui-model";
import { type HookChange, type HookMetadata, hookTitle, isRemovableHook } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { confirm } from "../dialogs/confirm.ts";
import { reviewBody } from "../dialogs/review-body.ts";
import { type Choice, Select } from "../dialogs/select.ts";
import type { SlashCommand } from "./command.ts";

function changesFor(hook: HookMetadata): Choice<Omit<HookChange, "key"> | "remove">[] {
  const { trustStatus, currentHash, enabled } = hook;
  return [
    trustStatus === "trusted"
      ? { label: "Take trust back", value: { trustedHash: null } }
      : { label: "Trust it", value: { trustedHash: currentHash }, detail: "it runs outside the sandbox" },
    { label: enabled ? "Switch it off" : "Switch it on", value: { enabled: !enabled } },
    ...(isRemovableHook(hook) ? [{ label: "Remove it", value: "remove" as const }] : []),
  ];
}

async function manage(
  chat: ChatWith<"client" | "terminal" | "dialogs" | "renderContext" | "show" | "notice">,
  hook: HookMetadata,
): Promise<void> {
  if (hook.isManaged) return chat.notice("info", `${hookFacts(hook)}\nIt is the administrator's, and always runs.`);
  const change = await chat.dialogs.show(
    new Select({
      title: `${hookTitle(hook)} hook`,
      body: reviewBody(chat, hookFacts(hook)),
      choices: changesFor(hook),
    }),
  );
  if (!change) return;
  const { cwd } = chat.renderContext;
  const seen = { key: hook.key, currentHash: hook.currentHash };
  if (change !== "remove") await chat.client.request("hooks/state/write", { changes: [{ ...seen, ...change }], cwd });
  else if (await confirm(chat, "Take this hook out of its file?"))
    await chat.client.request("hooks/remove", { ...seen, cwd });
}

export const hooksCommand: SlashCommand<
  "client" | "terminal" | "conversation" | "dialogs" | "renderContext" | "show" | "notice"
> = {
  name: "hooks",
  summary: "see hooks, and trust them",
  async run(chat) {
    const { id: threadId } = await chat.conversation.current();
    for (let isFirst = true; ; isFirst = false) {
      const [found] = (await chat.client.request("hooks/list", { threadId })).data;
      const faults = [...(found?.warnings ?? []), ...(found?.errors ?? []).map(({ message }) => message)];
      if (isFirst) for (const fault of faults) chat.notice("warning", fault);
      if (!found?.hooks.length)
        return chat.notice(
          "info",
          "There are no hooks in effect. Write hooks.json in ~/.codex, or in the .codex folder of a project that you trust.",
        );
      const choices = found.hooks.map((value) => ({
        label: `${hookTitle(value)} (${hookStatus(value)})`,
        value,
        detail: value.command,
      }));
      const hook = await chat.dialogs.show(new Select({ title: "Hooks", choices }));
      if (!hook) return;
      await manage(chat, hook);
    }
  },
};
