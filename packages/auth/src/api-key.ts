import { readOptionalText } from "@codex/config";
import { lazy, parseJson, UserError } from "@codex/protocol";
import * as z from "zod";
import { authFilePath } from "./auth-file.ts";

/** The variables that may hold a key for OpenAI, the strongest first. */
export const OPENAI_KEY_VARIABLES = ["CODEX_API_KEY", "OPENAI_API_KEY"];

/** Where a provider's key comes from. With none of these set, requests carry no key. */
export interface KeySource {
  name: string;
  envKey?: string;
  envKeyInstructions?: string;
  bearerToken?: string;
  requiresOpenaiAuth: boolean;
}

export interface ApiKey {
  value: string;
  /** Where it was found, for messages. */
  origin: string;
}

const AuthFile = lazy(() => z.looseObject({ OPENAI_API_KEY: z.string().nullish(), tokens: z.unknown().optional() }));

const NO_PROVIDER = `No model is set up yet. You can:
  - run a local model, with no account:  codex exec --oss "your task"
  - use OpenAI:  set OPENAI_API_KEY
  - use another provider:  add it under [model_providers] in config.toml (see docs/config.md)`;

function apiKey(text: string | null | undefined, origin: string): ApiKey | null {
  const value = text?.trim();
  if (!value) return null;
  if (/[^\x20-\x7e]/.test(value)) {
    throw new UserError(`The key in ${origin} holds a line break or another character that no key has. Copy it again.`);
  }
  return { value, origin };
}

function storedKey(codexHome: string): ApiKey | null {
  const file = authFilePath(codexHome);
  const text = readOptionalText(file);
  if (text === null) return null;
  const stored = AuthFile().safeParse(parseJson(text)).data;
  if (!stored) throw new UserError(`${file} is damaged. It should hold {"OPENAI_API_KEY": "…"}. Correct or remove it.`);
  if (!stored.OPENAI_API_KEY && stored.tokens) {
    throw new UserError(`${file} holds a ChatGPT sign-in, which this program cannot use. Set OPENAI_API_KEY.`);
  }
  return apiKey(stored.OPENAI_API_KEY, file);
}

/** Throws a `UserError` if what it finds cannot be used. */
export function openaiKey(codexHome: string, env: NodeJS.ProcessEnv): ApiKey | null {
  for (const variable of OPENAI_KEY_VARIABLES) {
    const key = apiKey(env[variable], variable);
    if (key) return key;
  }
  return storedKey(codexHome);
}

/**
 * The key to send, or null for a provider that takes none. Throws a `UserError` if a key is needed and missing.
 * OpenAI's key goes only to a provider that asks for it by `requires_openai_auth` and has none of its own.
 */
export function findApiKey(source: KeySource, codexHome: string, env: NodeJS.ProcessEnv): ApiKey | null {
  const key =
    (source.envKey ? apiKey(env[source.envKey], source.envKey) : null) ??
    apiKey(source.bearerToken, "experimental_bearer_token") ??
    (source.requiresOpenaiAuth ? openaiKey(codexHome, env) : null);
  if (key || !(source.envKey || source.requiresOpenaiAuth)) return key;
  if (!source.envKey) throw new UserError(NO_PROVIDER);
  const advice = source.envKeyInstructions ?? "Set it to your API key.";
  throw new UserError(`${source.name} takes its key from the variable ${source.envKey}, which is not set. ${advice}`);
}
