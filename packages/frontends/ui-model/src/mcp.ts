import type { McpServerStatus, Params } from "@codex/protocol";
import type { AppServerClient } from "@codex/app-server-client/browser";

export interface PendingMcpSignIn {
  url: string;
  /** Why it failed, or null once it has succeeded. */
  failure: Promise<string | null>;
  /** Hands over the address at which the browser arrived. Null cancels. */
  finish(callbackUrl: string | null): Promise<unknown>;
}

export async function startMcpSignIn(
  client: AppServerClient,
  params: Params<"mcpServer/oauth/login">,
): Promise<PendingMcpSignIn> {
  const end = new Promise<string | null>((resolve) => {
    const stopListening = client.onNotification(({ method, params: ended }) => {
      if (method !== "mcpServer/oauthLogin/completed" || ended.name !== params.name) return;
      stopListening();
      resolve(ended.error ?? null);
    });
  });
  const { authorizationUrl: url, loginId } = await client.request("mcpServer/oauth/login", params);
  return {
    url,
    failure: Promise.race([end, client.lost]),
    finish: (callbackUrl) => client.request("mcpServer/oauth/finish", { loginId, callbackUrl }),
  };
}

const STATE_WORDS = {
  notStarted: "starting",
  starting: "starting",
  connected: "ready",
  authenticationRequired: "signed out",
  failed: "failed",
  disabled: "off",
};

/** Such as "ready" and "3 tools, 1 prompt". */
export function mcpHealth(status: McpServerStatus): [state: string, detail: string] {
  const counts = {
    tool: Object.keys(status.tools).length,
    resource: status.resources.length,
    prompt: status.prompts.length,
  };
  const offered = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => `${count} ${noun}${count === 1 ? "" : "s"}`);
  return [STATE_WORDS[status.runtimeStatus], status.toolsError ?? offered.join(", ")];
}
