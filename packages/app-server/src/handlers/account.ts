import { type ApiKey, OPENAI_KEY_VARIABLES, openaiKey, removeCredentials, storeApiKey } from "@codex/auth";
import { providerEntry } from "@codex/models";
import { notSupported, UserError } from "@codex/protocol";
import type { Call, Handlers } from "../handler.ts";
import { configAt } from "./config.ts";

/** Credentials that cannot be used count as none, so that a client offers to log in. */
function currentKey({ services, connection }: Call): ApiKey | null {
  try {
    return openaiKey(services.codexHome, services.env);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    connection.warnOnce(error.message);
    return null;
  }
}

function isFromEnvironment(key: ApiKey): boolean {
  return OPENAI_KEY_VARIABLES.includes(key.origin);
}

async function readAccount(call: Call): Promise<{ key: ApiKey | null; requiresOpenaiAuth: boolean }> {
  const { config } = await configAt(null, call.services);
  const provider = providerEntry(config.model_provider ?? "openai", config, call.services.env);
  const requiresOpenaiAuth = provider.requires_openai_auth ?? false;
  return { key: requiresOpenaiAuth ? currentKey(call) : null, requiresOpenaiAuth };
}

function announceAccount(call: Call): void {
  const key = currentKey(call);
  call.audience.broadcast({ method: "account/updated", params: { authMode: key && "apikey", planType: null } });
  if (!key || !isFromEnvironment(key)) return;
  const message = `${key.origin} is set, and its key is used whatever auth.json holds. Unset it to change that.`;
  call.connection.notify({ method: "warning", params: { threadId: null, message } });
}

export const accountHandlers = {
  async "account/read"(_, call) {
    const { key, requiresOpenaiAuth } = await readAccount(call);
    return { account: key && { type: "apiKey" }, requiresOpenaiAuth };
  },

  "account/login/start"(login, call) {
    if (login.type !== "apiKey") throw notSupported("account/login/start", "Log in with an API key.", login.type);
    storeApiKey(call.services.codexHome, login.apiKey);
    call.afterResponse(() => {
      const params = { loginId: null, success: true, error: null };
      call.audience.broadcast({ method: "account/login/completed", params });
      announceAccount(call);
    });
    return { type: "apiKey" };
  },

  "account/login/cancel": () => ({ status: "notFound" }),

  "account/logout"(_, call) {
    removeCredentials(call.services.codexHome);
    call.afterResponse(() => announceAccount(call));
    return {};
  },

  async getAuthStatus({ includeToken }, call) {
    const { key, requiresOpenaiAuth } = await readAccount(call);
    const authToken = includeToken && key && !isFromEnvironment(key) ? key.value : null;
    return { authMethod: key && "apikey", authToken, requiresOpenaiAuth };
  },
} satisfies Partial<Handlers>;
