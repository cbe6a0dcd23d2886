import { ALL_SOURCES, findThreadId, launchImages, prepareFolder } from "@codex/app-server-client";
import { inputText, textInput } from "@codex/protocol";
import { titleFrom, withSavedPrompt } from "@codex/ui-model";
import type { ChatContext, ChatWith } from "./chat-context.ts";
import { askForProvider, askForTrust } from "./dialogs/first-run.ts";
import { askAboutHeldFiles } from "./dialogs/held-files.ts";
import { makeWorktree } from "./dialogs/new-worktree.ts";
import { pickThread } from "./dialogs/thread-picker.ts";
import type { TuiOptions } from "./options.ts";

/** In a main checkout, the newest thread may be in one of its worktrees. In a worktree, only its own threads count. */
async function newestWithWorktrees(
  { client, options: { cwd } }: ChatContext,
  sourceKinds: string[],
): Promise<string | undefined> {
  const listing = { cwd, sourceKinds, includeWorktrees: true, sortKey: "updated_at", limit: 1 } as const;
  const [newest] = (await client.request("thread/list", listing)).data;
  if (!newest || newest.cwd === cwd) return newest?.id;
  const { isRepository } = await client.request("workspace/read", { cwd });
  const isMain = isRepository && (await client.request("workspace/worktree/list", { cwd })).current === null;
  return isMain ? newest.id : undefined;
}

function isLastOfFolder({ picks, reference, anyFolder }: NonNullable<TuiOptions["thread"]>): boolean {
  return !picks && reference === null && !anyFolder;
}

async function storedThreadId(
  chat: ChatContext,
  choice: NonNullable<TuiOptions["thread"]>,
): Promise<string | undefined> {
  if (choice.picks)
    return (await pickThread(chat, choice.action === "resume" ? "Resume a thread" : "Fork a thread", choice))?.id;
  const sources = choice.anySource || choice.reference !== null ? ALL_SOURCES : ["cli", "vscode"];
  const newest = isLastOfFolder(choice) ? await newestWithWorktrees(chat, sources) : undefined;
  return newest ?? findThreadId(chat.client, choice, chat.options.cwd, sources);
}

/** Asks what has to be asked, and opens the first thread. False if the user chose to leave. */
export async function openFirstThread(chat: ChatContext): Promise<boolean> {
  const { client, options, conversation } = chat;
  const { thread: choice, sandbox, trust, isRemote } = options;
  // A sandbox that was named on the command line answers the question for this run.
  if (!trust && !sandbox && !isRemote && !(await askForTrust(chat))) return false;
  if (!isRemote && !choice && !(await askForProvider(chat))) return false;
  const threadId = choice && (await storedThreadId(chat, choice));
  if (choice && !threadId) return false;

  const title = titleFrom(options.prompt ?? "");
  const cwd = await prepareFolder(client, options, (from) => makeWorktree(chat, { cwd: from, title }));
  if (cwd === null) return false;
  conversation.launch.cwd = cwd;
  if (!isRemote)
    await askAboutHeldFiles(chat, cwd, (select) => chat.showUnprompted(select)).catch((error: unknown) =>
      chat.report(error),
    );
  // With `--last`, `--cd` only says where to look, and must not take a thread out of its worktree.
  const staysPut = cwd === process.cwd() || (choice && isLastOfFolder(choice) && !options.worktree);
  if (choice && threadId) await conversation.reopen(choice.action, threadId, staysPut ? undefined : cwd);
  else await conversation.start();
  return true;
}

export function sendFirstMessage(
  chat: ChatWith<"client" | "options" | "composer" | "conversation" | "renderContext" | "attempt">,
): void {
  const { prompt = "" } = chat.options;
  const images = launchImages(chat.options);
  if (prompt.trim() === "") return images.forEach((image) => chat.composer.draft.attach(image));
  chat.composer.history.add(prompt);
  chat.attempt(async () => {
    const input = await withSavedPrompt(chat.client, textInput(prompt), chat.renderContext.cwd);
    await chat.conversation.send({ text: inputText([input]), images });
  });
}
