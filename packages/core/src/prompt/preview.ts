import type { HistoryItem, UserInput } from "@codex/protocol";
import type { RequestContext } from "../turn/context.ts";
import { newContext } from "./context.ts";
import { userMessage } from "./user-message.ts";

/** The next request's items, except those that hooks, skills and memories add once a message is sent. */
export async function promptItems(
  { history, sections, settings, secrets }: Pick<RequestContext, "history" | "sections" | "settings" | "secrets">,
  input: UserInput[],
): Promise<HistoryItem[]> {
  const said = input.length > 0 ? [secrets.maskItem((await userMessage(input, settings.cwd, null)).message)] : [];
  return [...history.masked, ...newContext(sections, history.items), ...said];
}
