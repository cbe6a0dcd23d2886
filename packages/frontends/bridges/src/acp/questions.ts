// Questions for the user, from the model or an MCP server, as ACP's elicitations.
import type * as acp from "@agentclientprotocol/sdk";
import type { AppServerClient } from "@codex/app-server-client";
import { type Question, serverRequests, type ServerResult } from "@codex/protocol";

type Ask = (
  request: acp.CreateElicitationRequest & { sessionId: string },
  withdrawn: AbortSignal,
) => Promise<acp.CreateElicitationResponse>;

/** A form's choice takes no other text, so the user's own words get a field beside it. */
const ownWordsField = (id: string): string => `${id}.other`;

function fieldsOf({ id, header, question, options, isOther }: Question): [string, acp.ElicitationPropertySchema][] {
  const field = { type: "string", title: header, description: question } as const;
  if (!options?.length) return [[id, field]];
  const oneOf = options.map(({ label, description }) => ({ const: label, title: label, description }));
  const choice: [string, acp.ElicitationPropertySchema] = [id, { ...field, oneOf }];
  return isOther ? [choice, [ownWordsField(id), { type: "string", title: `${header}, in your own words` }]] : [choice];
}

function answerIn(response: unknown): ServerResult<"mcpServer/elicitation/request"> {
  return serverRequests["mcpServer/elicitation/request"].result().safeParse(response).data ?? { action: "cancel" };
}

/** What the editor cannot show gets no answer. `modes` gives what it can. */
export function forwardQuestions(
  client: AppServerClient,
  modes: () => acp.ElicitationCapabilities | null | undefined,
  ask: Ask,
): void {
  client.respondTo("mcpServer/elicitation/request", async (params, withdrawn) => {
    if (!modes()?.[params.mode]) return { action: "cancel" };
    const asked = { sessionId: params.threadId, message: `${params.serverName}: ${params.message}` };
    const request =
      params.mode === "url"
        ? { ...asked, mode: params.mode, url: params.url, elicitationId: params.elicitationId }
        : { ...asked, mode: params.mode, requestedSchema: params.requestedSchema };
    return answerIn(await ask(request, withdrawn));
  });
  client.respondTo("item/tool/requestUserInput", async ({ threadId: sessionId, questions }, withdrawn) => {
    // The protocol forbids forms that ask for a secret.
    const shown = modes()?.form ? questions.filter(({ isSecret }) => !isSecret) : [];
    if (shown.length === 0) return { answers: {} };
    const message = shown.map(({ question }) => question).join("\n");
    const requestedSchema = { type: "object", properties: Object.fromEntries(shown.flatMap(fieldsOf)) } as const;
    const { action, content } = answerIn(await ask({ sessionId, mode: "form", message, requestedSchema }, withdrawn));
    const answers = (action === "accept" ? shown : []).map(({ id }): [string, { answers: string[] }] => {
      const given = [content?.[id], content?.[ownWordsField(id)]];
      return [id, { answers: given.filter((text) => typeof text === "string").filter(Boolean) }];
    });
    return { answers: Object.fromEntries(answers) };
  });
}
