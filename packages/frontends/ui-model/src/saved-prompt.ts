import { textInput, type UserInput } from "@codex/protocol";
import type { AppServerClient } from "@codex/app-server-client/browser";

/** `/NAME …` becomes the saved prompt of that name, if there is one. */
export async function withSavedPrompt(client: AppServerClient, part: UserInput, cwd: string): Promise<UserInput> {
  if (part.type !== "text" || !part.text.startsWith("/")) return part;
  const { text } = await client.request("prompts/expand", { cwd, text: part.text });
  return text === null ? part : textInput(text);
}
