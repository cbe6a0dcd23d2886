import { lazy, mcpContentText, textInput, UserError, type UserInput } from "@codex/protocol";
import * as z from "zod";
import type { McpServer } from "./server.ts";
import { imageIn } from "./tools/call.ts";

const FilledPrompt = lazy(() =>
  z.object({ messages: z.array(z.object({ role: z.string(), content: z.unknown() })).min(1) }),
);

/** A turn takes only the user's words, so those that the prompt gives to the assistant are quoted. */
export function promptInput(
  server: McpServer,
  params: { name: string; arguments: Record<string, string> },
  signal: AbortSignal,
): Promise<UserInput[]> {
  return server.use(signal, async (connection) => {
    const prompt = FilledPrompt().safeParse(await connection.request("prompts/get", params, { signal })).data;
    if (!prompt) throw new UserError(`Its prompt ${params.name} has no messages.`);
    return prompt.messages.map(({ role, content }): UserInput => {
      const url = imageIn(content);
      const text = mcpContentText(content);
      return url ? { type: "image", url } : textInput(role === "user" ? text : `(As the ${role}:) ${text}`);
    });
  });
}
