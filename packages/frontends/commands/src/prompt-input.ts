import { type AppServerClient, launchImages, type LaunchOptions, threadOptions } from "@codex/app-server-client";
import { withSavedPrompt } from "@codex/ui-model";
import { textInput } from "@codex/protocol";
import { printJson } from "./output.ts";

/** Prints the items with which a new thread would begin. Nothing is sent to the model or stored. */
export async function printPromptInput(
  client: AppServerClient,
  options: LaunchOptions,
  prompt: string | undefined,
): Promise<void> {
  const { thread } = await client.request("thread/start", { ...threadOptions(options, options.cwd), ephemeral: true });
  const typed = prompt ? [await withSavedPrompt(client, textInput(prompt), options.cwd)] : [];
  const input = [...launchImages(options), ...typed];
  printJson((await client.request("thread/prompt/read", { threadId: thread.id, input })).input);
}
