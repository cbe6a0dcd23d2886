import { ageText, statusLabelOf, threadTitle } from "@codex/ui-model";
import { ALL_SOURCES } from "@codex/app-server-client";
import { inputText, type Thread, type ThreadItem } from "@codex/protocol";
import type { ChatWith } from "../chat-context.ts";
import { homePath, oneLine } from "../text/layout.ts";
import type { RenderContext } from "../text/theme.ts";
import { type Choice, Select } from "./select.ts";

const LISTED = 200;
const MIN_FULL_TEXT_LENGTH = 3;

export interface PickerScope {
  anyFolder: boolean;
  /** Also list the threads of `codex exec`. */
  anySource: boolean;
}

interface Found {
  thread: Thread;
  snippet?: string;
}

function choiceOf({ thread, snippet }: Found, showsFolder: boolean): Choice<Thread> {
  const age = ageText(thread.updatedAt);
  const statusLabel = statusLabelOf(thread.status);
  const details = [
    statusLabel !== "idle" && statusLabel,
    age ? `${age} ago` : "just now",
    thread.forkedFromId && "copy",
    thread.gitInfo?.branch,
    showsFolder && homePath(thread.cwd),
    snippet !== thread.name && snippet !== thread.preview && snippet,
  ];
  return { label: threadTitle(thread), detail: details.filter(Boolean).join(" · "), value: thread };
}

function previewLine(item: ThreadItem, { theme, width }: RenderContext): string[] {
  if (item.type === "userMessage") return [theme.accent("› ") + oneLine(inputText(item.content), width - 2)];
  return item.type === "agentMessage" ? [theme.dim(`  ${oneLine(item.text, width - 2)}`)] : [];
}

/** A search over stored threads, with the last exchanges of the selected one. */
export function pickThread(
  chat: ChatWith<"client" | "conversation" | "dialogs" | "renderContext" | "refresh">,
  title: string,
  { anyFolder, anySource }: PickerScope,
): Promise<Thread | null> {
  const { client } = chat;
  const scope = { cwd: anyFolder ? null : chat.renderContext.cwd, sourceKinds: anySource ? ALL_SOURCES : null };
  const lastExchanges = new Map<string, ThreadItem[]>();

  async function find(searchTerm: string): Promise<Found[]> {
    const params = { ...scope, includeWorktrees: true, searchTerm, sortKey: "updated_at", limit: LISTED } as const;
    if (searchTerm.trim().length < MIN_FULL_TEXT_LENGTH)
      return (await client.request("thread/list", params)).data.map((thread) => ({ thread }));
    return (await client.request("thread/search", params)).data;
  }

  async function loadPreview(threadId: string): Promise<void> {
    lastExchanges.set(threadId, []);
    const { data } = await client.request("thread/turns/list", { threadId, limit: 2 });
    lastExchanges.set(
      threadId,
      data.toReversed().flatMap((turn) => turn.items),
    );
    chat.refresh();
  }

  return chat.dialogs.show(
    new Select<Thread>({
      title,
      async choices(searchTerm) {
        return (await find(searchTerm))
          .filter(({ thread }) => thread.id !== chat.conversation.state?.id)
          .map((found) => choiceOf(found, anyFolder));
      },
      preview({ id }, renderContext) {
        // A thread that cannot be read says why when it is picked.
        if (!lastExchanges.has(id)) loadPreview(id).catch(() => {});
        return (lastExchanges.get(id) ?? []).flatMap((item) => previewLine(item, renderContext));
      },
    }),
  );
}
