import { validateHeaderName, validateHeaderValue } from "node:http";
import { type ApiKey, findApiKey, signInOf } from "@codex/auth";
import { errorMessage, UserError, VERSION } from "@codex/protocol";
import { ModelError } from "./model-error.ts";
import { OPENAI_BASE_URL, type Provider } from "./providers.ts";
import { queryFields, queryWith } from "./query.ts";

/** OpenAI's API takes keys only. A ChatGPT sign-in is served here. */
const CHATGPT_BASE_URL = "https://chatgpt.com/backend-api/codex";

export interface ProviderEnvironment {
  codexHome: string;
  env: NodeJS.ProcessEnv;
  /** Lets a provider route one thread's requests to one cache. */
  threadId?: string;
}

/** Where one request goes, and with what credentials. */
export interface Endpoint {
  provider: Provider;
  /** `url` without the request's own path and query. */
  baseUrl: string;
  url: URL;
  headers: Record<string, string>;
  key: ApiKey | null;
}

function configuredHeaders(provider: Provider, env: NodeJS.ProcessEnv): [string, string][] {
  const fromEnv = Object.entries(provider.envHeaders).map(([name, variable]) => [name, env[variable]?.trim()]);
  return [...Object.entries(provider.headers), ...fromEnv].flatMap(([name, value]): [string, string][] => {
    if (!name || !value) return [];
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    } catch {
      throw new UserError(
        `The header "${name}" of model_providers.${provider.id} holds a character that HTTP forbids.`,
      );
    }
    return [[name.toLowerCase(), value]];
  });
}

function keyHeaders({ wire, cloud }: Provider, key: ApiKey | null): Record<string, string> {
  if (cloud) return {}; // Its SDK adds them.
  const signIn = signInOf(key);
  const headers: Record<string, string> = {};
  if (key && wire === "anthropic" && !signIn) headers["x-api-key"] = key.value;
  else if (key && wire === "gemini" && !signIn) headers["x-goog-api-key"] = key.value;
  else if (key) headers.authorization = `Bearer ${key.value}`;
  if (signIn?.type === "chatgpt" && signIn.accountId) headers["chatgpt-account-id"] = signIn.accountId;
  return headers;
}

function addresses({ baseUrl, query }: Provider, path: string, key: ApiKey | null): Pick<Endpoint, "baseUrl" | "url"> {
  const base = new URL(signInOf(key)?.type === "chatgpt" && baseUrl === OPENAI_BASE_URL ? CHATGPT_BASE_URL : baseUrl);
  const search = queryWith(base, query);
  Object.assign(base, { search: "", hash: "", pathname: base.pathname.replace(/\/*$/, "/") });
  return { baseUrl: base.href, url: Object.assign(new URL(path, base), { search }) };
}

/** Reads the key afresh, so that a new one takes effect at once. Throws a `ModelError` if it is missing. */
export function resolveEndpoint(provider: Provider, path: string, environment: ProviderEnvironment): Endpoint {
  const { codexHome, env, threadId } = environment;
  try {
    const key = findApiKey(provider, codexHome, env);
    const headers = {
      "user-agent": `codex-agent/${VERSION}`,
      ...(provider.wire === "anthropic" && !provider.cloud && { "anthropic-version": "2023-06-01" }),
      ...(provider.sessionHeader && threadId && { [provider.sessionHeader]: threadId }),
      ...Object.fromEntries(configuredHeaders(provider, env)),
      ...keyHeaders(provider, key),
    };
    return { provider, ...addresses(provider, path, key), headers, key };
  } catch (error) {
    throw new ModelError(errorMessage(error), { info: "unauthorized" });
  }
}

/** The address without its query or password, either of which may be a secret. */
export function displayUrl({ url }: Endpoint): string {
  return url.origin + url.pathname;
}

/** Takes the key, and the headers and query values that may be one, out of text that a provider sent. */
export function redact(text: string, { key, headers, url }: Endpoint): string {
  const asSent = queryFields(url).map((field): [string, string] => [
    field.replace(/=.*/, ""),
    field.replace(/^.*?=/, ""),
  ]);
  const fields = [...Object.entries(headers), ...asSent, ...url.searchParams];
  const secretFields = fields.filter(([name]) => /key|token|secret|auth|sig/i.test(name));
  const secrets = [key?.value ?? "", ...secretFields.map(([, value]) => value.replace(/^Bearer /, ""))];
  // A placeholder such as "x" is no secret, and replacing it would garble the message.
  return secrets
    .filter((secret) => secret.length >= 6)
    .reduce((clean, secret) => clean.replaceAll(secret, "[hidden]"), text);
}
