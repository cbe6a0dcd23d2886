// Sign-ins to servers: one file each, in the folder that the sandbox hides.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { credentialsFolder, withCredentialsLock } from "@codex/auth";
import { readOptionalText } from "@codex/config";
import { replaceFile, sha256Hex } from "@codex/host";
import { adviceOn, type Infer, isRecord, lazy, type McpAuthStatus, parseJson, UserError } from "@codex/protocol";
import type { OAuthTokens } from "@modelcontextprotocol/client";
import * as z from "zod";
import type { ServerSettings } from "../settings.ts";

const FORMAT_VERSION = 1;

const SignIn = lazy(() =>
  z.object({
    issuer: z.string(),
    /** Tokens are renewed where they were issued, whatever the server says later. */
    tokenEndpoint: z.string(),
    authMethods: z.array(z.string()).optional(),
    resource: z.string().optional(),
    client: z.object({
      client_id: z.string(),
      client_secret: z.string().optional(),
      token_endpoint_auth_method: z.string().optional(),
    }),
    accessToken: z.string(),
    refreshToken: z.string().optional(),
    expiresAtMs: z.number().optional(),
  }),
);
export type SignIn = Infer<typeof SignIn>;

/** By address too, so that a project which reuses a name gets no token. */
function pathOf(codexHome: string, { name, config }: ServerSettings): string {
  const hash = sha256Hex(JSON.stringify([name, config.url]));
  return join(credentialsFolder(codexHome), "mcp", `${hash.slice(0, 32)}.json`);
}

/** Null also for a damaged file, which the next sign-in replaces. */
export function readSignIn(codexHome: string, settings: ServerSettings): SignIn | null {
  const path = pathOf(codexHome, settings);
  const stored = parseJson(readOptionalText(path) ?? "");
  if (isRecord(stored) && Number(stored.version) > FORMAT_VERSION)
    throw new UserError(`A newer version of codex wrote ${path}. ${adviceOn("mcpSignOut", settings.name)}`);
  return SignIn().safeParse(stored).data ?? null;
}

/** Call with the credentials locked. */
export function saveSignIn(codexHome: string, settings: ServerSettings, signIn: SignIn): void {
  const stored = { version: FORMAT_VERSION, server: settings.name, ...SignIn().parse(signIn) };
  replaceFile(pathOf(codexHome, settings), `${JSON.stringify(stored, null, 2)}\n`, 0o600);
}

export function tokenFields(tokens: OAuthTokens): Pick<SignIn, "accessToken" | "refreshToken" | "expiresAtMs"> {
  const expiresAtMs = tokens.expires_in === undefined ? undefined : Date.now() + tokens.expires_in * 1000;
  return { accessToken: tokens.access_token, refreshToken: tokens.refresh_token, expiresAtMs };
}

/** False if there was none. */
export async function forgetSignIn(codexHome: string, settings: ServerSettings): Promise<boolean> {
  const path = pathOf(codexHome, settings);
  if (!existsSync(path)) return false;
  await withCredentialsLock(codexHome, () => rmSync(path, { force: true }));
  return true;
}

export function usesOwnToken({ config }: ServerSettings): boolean {
  const headers = Object.keys({ ...config.http_headers, ...config.env_http_headers });
  return Boolean(config.bearer_token_env_var) || headers.some((name) => name.toLowerCase() === "authorization");
}

/** As far as that shows without asking the server. */
export function authStatus(codexHome: string, settings: ServerSettings): McpAuthStatus {
  if (!settings.config.url) return "unsupported";
  if (usesOwnToken(settings)) return "bearerToken";
  return existsSync(pathOf(codexHome, settings)) ? "oAuth" : "unknown";
}
