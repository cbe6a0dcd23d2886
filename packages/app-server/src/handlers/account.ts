import { chooseAccount, findApiKey, listAccounts, removeAccount, removeAllAccounts, signInOf } from "@codex/auth";
import {
  accountProviderIds,
  defaultProviderId,
  keySource,
  readModelName,
  renewKey,
  OPENROUTER_PROVIDER,
} from "@codex/models";
import { type ParsedParams, type Result, UserError } from "@codex/protocol";
import type { Call, Handlers } from "../handler.ts";
import { loginHandlers } from "./account-login.ts";
import {
  type AccountState,
  accountState,
  announceAccount,
  authModeOf,
  keyOverride,
  planOf,
  signInProvider,
} from "./account-state.ts";
import { configAt } from "./config.ts";

async function readState(refreshToken: boolean | null | undefined, call: Call): Promise<AccountState> {
  const { services } = call;
  const { config } = await configAt(null, services);
  const state = await accountState(config, call);
  if (!refreshToken || !state.key || !signInOf(state.key)) return state;
  await renewKey(state.key, keySource(state.providerId, config, services.env), services);
  return accountState(config, call);
}

async function remove(params: ParsedParams<"account/remove">, call: Call): Promise<Result<"account/remove">> {
  const { provider = null, account = null, all } = params;
  if (all && account !== null) throw new UserError("Name one account or ask for all, not both.");
  const { services } = call;
  const { config } = await configAt(null, services);
  const target = provider ?? signInProvider(config);
  const removal = await (all ? removeAllAccounts(provider, services) : removeAccount(target, account, services));
  call.afterResponse(() => announceAccount(target, config, call));
  return removal;
}

export const accountHandlers = {
  ...loginHandlers,

  async "account/read"({ refreshToken }, call) {
    const { key, requiresOpenaiAuth } = await readState(refreshToken, call);
    const signIn = signInOf(key);
    if (!signIn) return { account: key && { type: "apiKey" }, requiresOpenaiAuth };
    const account = { type: "chatgpt", email: signIn.email, planType: planOf(key), workspaceName: null } as const;
    return { account, requiresOpenaiAuth };
  },

  async "account/status"({ modelProvider, model, cwd }, { services }) {
    const { config } = await configAt(cwd ?? null, services);
    const name = model ?? config.model;
    const named = name ? readModelName(name, config.model_provider, config, services.env).providerId : null;
    const provider = modelProvider ?? named ?? (await defaultProviderId(config, services));
    if (provider === "oss") return { provider, credentials: "notNeeded", problem: null };
    const source = keySource(provider, config, services.env);
    try {
      const isPresent = source.tokenCommand || findApiKey(source, services.codexHome, services.env);
      return { provider, credentials: isPresent ? "present" : "notNeeded", problem: null };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { provider, credentials: "missing", problem: error.message };
    }
  },

  async "account/list"(_, { services }) {
    const { config } = await configAt(null, services);
    const builtIn = accountProviderIds({});
    const providers = accountProviderIds(config).map((id) => {
      const { name, oauth } = keySource(id, config, services.env);
      const hasIssuer = Boolean(oauth?.issuer);
      return {
        id,
        name,
        isBuiltIn: builtIn.includes(id),
        hasIssuer,
        hasBrowserSignIn: hasIssuer || id === OPENROUTER_PROVIDER,
        keyOverride: keyOverride(id, config, services),
      };
    });
    return { accounts: listAccounts(services.codexHome), providers };
  },

  async "account/use"({ account, provider }, call) {
    const { config } = await configAt(null, call.services);
    const chosen = await chooseAccount(account, provider ?? null, call.services);
    call.afterResponse(() => announceAccount(chosen.provider, config, call));
    return chosen;
  },

  "account/remove": remove,

  async "account/logout"(_, call) {
    const { warnings } = await remove({}, call);
    for (const message of warnings) call.connection.notify({ method: "warning", params: { threadId: null, message } });
  },

  async getAuthStatus({ includeToken, refreshToken }, call) {
    const { key, requiresOpenaiAuth } = await readState(refreshToken, call);
    const authToken = includeToken && key?.account ? key.value : null;
    return { authMethod: authModeOf(key), authToken, requiresOpenaiAuth };
  },
} satisfies Partial<Handlers>;
