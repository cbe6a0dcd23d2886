import { ALL_SOURCES, type AppServerClient, findThreadId } from "@codex/app-server-client";
import { plainText } from "@codex/ui-model/terminal";
import { errorMessage, isUuid, newId, textInput, UserError } from "@codex/protocol";
import { confirm } from "./confirm.ts";
import { printJson, printTable, tell } from "./output.ts";

const MAX_FOUND = 1000;

/** A name must not be a guess where a thread is to be moved or deleted. */
async function onlyThread(client: AppServerClient, reference: string, archived: boolean[]): Promise<string> {
  if (isUuid(reference)) return reference;
  const listing = { sourceKinds: ALL_SOURCES, searchTerm: reference, limit: MAX_FOUND };
  const pages = await Promise.all(
    archived.map((each) => client.request("thread/list", { ...listing, archived: each })),
  );
  const [id, ...others] = pages
    .flatMap(({ data }) => data.filter(({ name }) => name === reference))
    .map((thread) => thread.id);
  if (id === undefined)
    throw new UserError(`No ${archived[0] ? "archived" : "stored"} thread has the id or name "${reference}".`);
  if (others.length > 0)
    throw new UserError(`Several threads are named "${reference}". Give an id: ${[id, ...others].join(", ")}.`);
  return id;
}

export async function setArchived(client: AppServerClient, reference: string, archived: boolean): Promise<void> {
  const threadId = await onlyThread(client, reference, [!archived]);
  await client.request(archived ? "thread/archive" : "thread/unarchive", { threadId });
  tell(`${archived ? "Archived" : "Unarchived"} ${threadId}.`);
}

export async function deleteThread(client: AppServerClient, reference: string, force = false): Promise<number> {
  const threadId = await onlyThread(client, reference, [false, true]);
  const { thread } = await client.request("thread/read", { threadId });
  if (!force && !process.stdin.isTTY)
    throw new UserError("Deleting a thread cannot be undone. Add --force to do it unasked.");
  const title = plainText(thread.name ?? thread.preview).slice(0, 60);
  if (!force && !(await confirm(`Delete "${title}" for good?`))) return 1;
  await client.request("thread/delete", { threadId });
  tell(`Deleted ${threadId}.`);
  return 0;
}

export async function queueMessage(
  client: AppServerClient,
  { thread, message, resume }: { thread: string; message: string; resume?: boolean },
): Promise<void> {
  const threadId = await onlyThread(client, thread, [false]);
  await client.request("thread/queue/add", { threadId, input: [textInput(message)], clientUserMessageId: newId() });
  tell(`Queued for ${threadId}. It is sent when that thread is open and idle.`);
  if (resume) await wake(client, threadId).catch((error: unknown) => tell(`warning: ${errorMessage(error)}`));
}

/** Opening is not enough: after a turn that failed or was interrupted, the queue stands still until it is started. */
async function wake(client: AppServerClient, threadId: string): Promise<void> {
  const { thread } = await client.request("thread/resume", { threadId, excludeTurns: true });
  const { data: waiting } = await client.request("thread/queue/list", { threadId });
  if (thread.status.type !== "active" && waiting.length > 0) await client.request("thread/queue/start", { threadId });
}

export async function searchThreads(
  client: AppServerClient,
  searchTerm: string,
  { archived, json }: { archived?: boolean; json?: boolean },
): Promise<void> {
  const params = { searchTerm, archived, sourceKinds: ALL_SOURCES, sortKey: "updated_at", limit: MAX_FOUND } as const;
  const { data, nextCursor } = await client.request("thread/search", params);
  const day = (seconds: number): string => new Date(seconds * 1000).toLocaleDateString("sv");
  const rows = data.map(({ thread, snippet }) => [thread.id, day(thread.updatedAt), snippet]);
  if (json) printJson(data);
  else printTable(rows, "No thread has a message with those words.");
  if (nextCursor) tell(`These are the newest ${MAX_FOUND}. Add a word to find fewer.`);
}

/** The newest thread of `cwd`, unless one is named. */
export function chosenThread(client: AppServerClient, reference: string | undefined, cwd: string): Promise<string> {
  return findThreadId(client, { action: "resume", reference: reference ?? null, anyFolder: false }, cwd);
}
