import { createInterface } from "node:readline";
import { type AppServerClient, openInBrowser } from "@codex/app-server-client";
import { startMcpSignIn } from "@codex/ui-model";
import { errorMessage, type Params, UserError } from "@codex/protocol";
import { tell } from "../output.ts";

export interface McpLoginOptions {
  browser?: boolean;
  scopes?: string;
  oauthClientRegistration?: Params<"mcpServer/oauth/login">["clientRegistration"];
}

export async function loginToMcpServer(client: AppServerClient, name: string, options: McpLoginOptions): Promise<void> {
  const scopes = options.scopes?.split(/[\s,]+/).filter(Boolean);
  const pending = await startMcpSignIn(client, { name, scopes, clientRegistration: options.oauthClientRegistration });
  const pasted = options.browser === false ? createInterface({ input: process.stdin }) : null;
  const hint = pasted
    ? "If the browser is on another machine, its last page will not load. Paste that page's address here."
    : "If this machine has no browser, press Ctrl-C and add --no-browser.";
  tell(`Sign in on this page:\n\n  ${pending.url}\n\n${hint}`);
  if (!pasted) openInBrowser(pending.url);
  pasted?.on("line", (line) => void pending.finish(line.trim()).catch((error: unknown) => tell(errorMessage(error))));
  const reason = await pending.failure;
  pasted?.close();
  if (reason !== null) throw new UserError(reason);
  tell(`Signed in to ${name}.`);
}

export async function logoutOfMcpServer(client: AppServerClient, name: string): Promise<void> {
  const { removed } = await client.request("mcpServer/oauth/logout", { name });
  tell(removed ? `Signed out of ${name}.` : `No sign-in to ${name} was stored.`);
}
