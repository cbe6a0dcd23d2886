import { randomUUID } from "node:crypto";
import {
  type AccountRef,
  checkAccountName,
  DEFAULT_ACCOUNT,
  type Flow,
  keyCredential,
  loginFlags,
  startFlow,
  startOpenRouterFlow,
  storeAccount,
} from "@codex/auth";
import type { Config } from "@codex/config";
import { accountProviderIds, OPENROUTER_PROVIDER, providerEntry, sendToIssuer } from "@codex/models";
import { adviceOn, errorMessage, notSupported, UserError } from "@codex/protocol";
import type { Call, Handlers } from "../handler.ts";
import { stateOf } from "../state-of.ts";
import { announceAccount, signInProvider } from "./account-state.ts";
import { configAt } from "./config.ts";

const TIMEOUT_MINUTES = 15;

interface Login {
  ref: AccountRef;
  config: Config;
  call: Call;
}

/** By login id, the sign-ins that wait for the user. */
const pendingOf = stateOf(() => new Map<string, AbortController>());

function accountRef(provider: string, name: string | null | undefined, config: Config): AccountRef {
  const known = accountProviderIds(config);
  if (!known.includes(provider)) {
    throw new UserError(`There is no provider "${provider}" to log in to. Choose one of ${known.join(", ")}.`);
  }
  return { provider, name: checkAccountName(name ?? DEFAULT_ACCOUNT) };
}

async function store(credential: Parameters<typeof storeAccount>[1], { ref, config, call }: Login): Promise<void> {
  const { cli_auth_credentials_store: place = "file" } = config;
  if (place === "ephemeral") {
    throw new UserError(
      'With cli_auth_credentials_store = "ephemeral", no login is kept. Put the key in a variable, or choose another store.',
    );
  }
  return storeAccount(ref, credential, place, call.services);
}

function announceEnd(loginId: string | null, error: string | null, { ref, config, call }: Login): void {
  call.subscriptions.broadcast({
    method: "account/login/completed",
    params: { loginId, success: error === null, error },
  });
  if (error === null) announceAccount(ref.provider, config, call);
}

function checkMethod(method: "api" | "chatgpt", { forced_login_method: forced }: Config): void {
  if (forced && forced !== method) {
    throw new UserError(
      `The setting forced_login_method allows only ${forced === "api" ? "an API key" : "a sign-in"}.`,
    );
  }
}

export async function storeKey(
  key: string,
  { provider, account }: { provider?: string | null; account?: string | null },
  config: Config,
  call: Call,
): Promise<void> {
  checkMethod("api", config);
  const login = { ref: accountRef(provider ?? "openai", account, config), config, call };
  await store(keyCredential(key), login);
  call.afterResponse(() => announceEnd(null, null, login));
}

/** Registers a sign-in, which is given up with its connection or when the user takes too long. */
function addPending(loginId: string, { services, connection }: Call): AbortController {
  const pending = new AbortController();
  const cancel = (): void => pending.abort(new UserError("The sign-in was cancelled."));
  const expire = (): void =>
    pending.abort(new UserError(`The sign-in was not finished in ${TIMEOUT_MINUTES} minutes.`));
  const timer = setTimeout(expire, TIMEOUT_MINUTES * 60_000).unref();
  pendingOf(services).set(loginId, pending);
  connection.closed.addEventListener("abort", cancel);
  pending.signal.addEventListener("abort", () => {
    clearTimeout(timer);
    connection.closed.removeEventListener("abort", cancel);
    pendingOf(services).delete(loginId);
  });
  if (connection.closed.aborted) cancel();
  return pending;
}

async function complete(flow: Flow, pending: AbortController, login: Login): Promise<void> {
  const { signal } = pending;
  const givenUp = new Promise<never>((_, reject) => {
    signal.throwIfAborted();
    signal.addEventListener("abort", () => reject(new UserError(errorMessage(signal.reason))));
  });
  // From here on it can no longer be cancelled.
  const signIn = await Promise.race([givenUp, flow.finish()]).finally(() => pending.abort());
  await store(signIn, login);
}

function startProviderFlow(
  kind: "browser" | "device",
  { ref, config, call }: Login,
  signal: AbortSignal,
): Promise<Flow> {
  const { oauth = {}, base_url: baseUrl = "" } = providerEntry(ref.provider, config, call.services.env);
  const { issuer, client_id: clientId, scopes, redirect_port: redirectPort } = oauth;
  const options = { scopes, redirectPort, send: sendToIssuer, signal };
  if (issuer && clientId) return startFlow(kind, { ...options, issuer, clientId });
  const keyAdvice = `Store a key ${adviceOn("storeKey", loginFlags(ref))}`;
  if (ref.provider === OPENROUTER_PROVIDER) {
    if (kind === "browser") return startOpenRouterFlow(baseUrl, options);
    throw new UserError(`OpenRouter signs in only by a browser on this machine. ${keyAdvice}.`);
  }
  throw new UserError(
    `No sign-in is set up for ${ref.provider}. ${keyAdvice}, ` +
      `or set issuer and client_id under [model_providers.${ref.provider}.oauth] in config.toml.`,
  );
}

async function startSignIn(kind: "browser" | "device", login: Login): Promise<Flow & { loginId: string }> {
  const { call } = login;
  const loginId = randomUUID();
  const pending = addPending(loginId, call);
  let flow: Flow;
  try {
    flow = await startProviderFlow(kind, login, pending.signal);
  } catch (error) {
    pending.abort();
    throw error;
  }
  call.afterResponse(() => {
    void complete(flow, pending, login).then(
      () => announceEnd(loginId, null, login),
      (error: unknown) => announceEnd(loginId, errorMessage(error), login),
    );
  });
  return { ...flow, loginId };
}

export const loginHandlers = {
  async "account/login/start"(params, call) {
    if (params.type !== "apiKey" && params.type !== "chatgpt" && params.type !== "chatgptDeviceCode") {
      throw notSupported("account/login/start", "Log in with an API key, a browser or a device code.", params.type);
    }
    const { config } = await configAt(null, call.services);
    if (params.type === "apiKey") {
      await storeKey(params.apiKey, params, config, call);
      return { type: "apiKey" };
    }
    checkMethod("chatgpt", config);
    const login = { ref: accountRef(params.provider ?? signInProvider(config), params.account, config), config, call };
    const { loginId, url, userCode } = await startSignIn(params.type === "chatgpt" ? "browser" : "device", login);
    if (userCode === null) return { type: "chatgpt", loginId, authUrl: url };
    return { type: "chatgptDeviceCode", loginId, verificationUrl: url, userCode };
  },

  "account/login/cancel"({ loginId }, { services }) {
    const pending = pendingOf(services).get(loginId);
    pending?.abort(new UserError("The sign-in was cancelled."));
    return { status: pending ? "canceled" : "notFound" };
  },
} satisfies Partial<Handlers>;
