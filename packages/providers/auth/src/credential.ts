import { type Infer, lazy, UserError } from "@codex/protocol";
import * as z from "zod";

export const OPENAI = "openai";
export const DEFAULT_ACCOUNT = "default";

/** The home folder that holds the credentials, and the variables for the keyring's program and token commands. */
export interface Home {
  codexHome: string;
  env: NodeJS.ProcessEnv;
}

export interface AccountRef {
  provider: string;
  name: string;
}

export const SignIn = lazy(() =>
  z.object({
    type: z.literal("signIn"),
    accessToken: z.string(),
    refreshToken: z.string().nullable(),
    /** In milliseconds. Null where the issuer did not say. */
    expiresAt: z.number().nullable(),
    email: z.string().nullable(),
    /** A refresh token goes back only to the issuer that gave it, whatever the config says by then. */
    issuer: z.string(),
    clientId: z.string(),
  }),
);
export type SignIn = Infer<typeof SignIn>;

/** What we store ourselves. */
export const OwnCredential = lazy(() =>
  z.discriminatedUnion("type", [z.object({ type: z.literal("apiKey"), key: z.string() }), SignIn()]),
);
export type OwnCredential = Infer<typeof OwnCredential>;

/** The sign-in that Codex CLI leaves in auth.json. Most of it comes from the tokens' claims. */
export interface ChatgptSignIn extends Omit<SignIn, "type" | "issuer" | "clientId"> {
  type: "chatgpt";
  issuer: string | null;
  clientId: string | null;
  accountId: string | null;
  planType: string | null;
}

export type Credential = OwnCredential | ChatgptSignIn;

const MAX_KEY_LENGTH = 16_384;

export function keyCredential(text: string): OwnCredential {
  const key = text.trim();
  if (!/^[\x21-\x7e]+$/.test(key) || key.length > MAX_KEY_LENGTH) {
    throw new UserError(
      "The API key is empty, far too long, or holds a space or another character that no key has. Copy it again.",
    );
  }
  return { type: "apiKey", key };
}

/** The error does not repeat the name, since a key may have been put in its place. */
export function checkAccountName(name: string): string {
  if (/^[\p{L}\p{N}][\p{L}\p{N}_.@+-]{0,63}$/u.test(name)) return name;
  throw new UserError('An account\'s name has up to 64 letters, digits and the marks _.@+-, such as "work".');
}

/** What `codex login` needs to reach this account, each flag after a space. */
export function loginFlags({ provider, name }: AccountRef): string {
  const providerFlag = provider === OPENAI ? "" : ` --provider ${provider}`;
  return `${providerFlag}${name === DEFAULT_ACCOUNT ? "" : ` --account ${name}`}`;
}
