import * as z from "zod";
import { AccountName, PLAN_TYPES, StoredAccount } from "../accounts.ts";
import { lazy } from "../lazy.ts";
import { Empty, type MessageSpec, type MethodSpec } from "./spec.ts";

const OTHER_LOGINS = ["chatgptAuthTokens", "amazonBedrock", "amazonBedrockAccessKeys"] as const;

const ApiKeyAccount = lazy(() => z.object({ type: z.literal("apiKey") }));
const AuthMode = lazy(() => z.enum(["apikey", "chatgpt"]).nullable());
const PlanType = lazy(() => z.enum(PLAN_TYPES));

const SignedInAccount = lazy(() =>
  z.object({
    type: z.literal("chatgpt"),
    email: z.string().nullable(),
    planType: PlanType(),
    workspaceName: z.null(),
  }),
);

const Target = lazy(() =>
  z.object({
    provider: z
      .string()
      .nullish()
      .describe(
        "Our addition. By default `openai` or, but for storing a key, the configured provider if it has an issuer.",
      ),
    account: z.string().nullish().describe("Our addition: the account's name."),
  }),
);

export const accountMethods = {
  "account/read": {
    summary:
      "Tells whether a new thread's provider needs OpenAI's credentials, and gives them or the provider's sign-in. Any sign-in has the type `chatgpt`.",
    queue: "settings",
    params: lazy(() => z.object({ refreshToken: z.boolean().nullish() })),
    result: lazy(() =>
      z.object({
        account: z.discriminatedUnion("type", [ApiKeyAccount(), SignedInAccount()]).nullable(),
        requiresOpenaiAuth: z.boolean(),
      }),
    ),
  },
  "account/login/start": {
    summary:
      "Stores an API key, or starts a sign-in at the provider's `oauth.issuer`: `chatgpt` by browser, `chatgptDeviceCode` by code. Every other `type` gets the `notSupported` error.",
    queue: "settings",
    params: lazy(() =>
      z.discriminatedUnion("type", [
        Target().extend({ type: z.literal("apiKey"), apiKey: z.string() }),
        Target().extend({ type: z.literal("chatgpt") }),
        Target().extend({ type: z.literal("chatgptDeviceCode") }),
        z.object({ type: z.enum(OTHER_LOGINS) }),
      ]),
    ),
    result: lazy(() =>
      z.discriminatedUnion("type", [
        ApiKeyAccount(),
        z.object({ type: z.literal("chatgpt"), loginId: z.string(), authUrl: z.string() }),
        z.object({
          type: z.literal("chatgptDeviceCode"),
          loginId: z.string(),
          verificationUrl: z.string(),
          userCode: z.string(),
        }),
      ]),
    ),
  },
  "account/login/cancel": {
    summary: "Ends a sign-in that is waiting for the user. So does the end of the connection that started it.",
    params: lazy(() => z.object({ loginId: z.string() })),
    result: lazy(() => z.object({ status: z.enum(["canceled", "notFound"]) })),
  },
  "account/logout": {
    summary: "Removes the active account of `openai`, or of the configured provider if that has an issuer.",
    queue: "settings",
    params: Empty,
    result: Empty,
  },
  "account/status": {
    summary: "Tells whether a provider has the credentials that it needs. It does not try them.",
    extension: true,
    queue: "settings",
    params: lazy(() =>
      z.object({
        modelProvider: z.string().nullish().describe("By default the one that `model` names, or else a new thread's."),
        model: z.string().nullish(),
        cwd: z.string().nullish(),
      }),
    ),
    result: lazy(() =>
      z.object({
        provider: z.string(),
        credentials: z.enum(["present", "missing", "notNeeded"]),
        problem: z.string().nullable().describe("What is missing, and how to set it up."),
      }),
    ),
  },
  "account/list": {
    summary: "Lists the stored accounts, without their secrets, and the providers that can have one.",
    extension: true,
    queue: "settings",
    params: Empty,
    result: lazy(() =>
      z.object({
        accounts: z.array(StoredAccount()),
        providers: z.array(
          z.object({
            id: z.string(),
            name: z.string(),
            isBuiltIn: z.boolean(),
            hasIssuer: z.boolean(),
            hasBrowserSignIn: z.boolean(),
            keyOverride: z.string().nullable().describe("The variable or config key that is used before any account."),
          }),
        ),
      }),
    ),
  },
  "account/use": {
    summary: "Makes a stored account the active one of its provider.",
    extension: true,
    queue: "settings",
    params: lazy(() => z.object({ account: z.string(), provider: z.string().nullish() })),
    result: AccountName,
  },
  "account/remove": {
    summary: "Removes an account, by default the active one. `all` removes those of `provider`, or of every provider.",
    extension: true,
    queue: "settings",
    params: lazy(() => Target().extend({ all: z.boolean().nullish() })),
    result: lazy(() => z.object({ removed: z.array(AccountName()), warnings: z.array(z.string()) })),
  },
  getAuthStatus: {
    summary: "The older form of `account/read`. `includeToken` gives a stored key, never one from the environment.",
    queue: "settings",
    params: lazy(() => z.object({ includeToken: z.boolean().nullish(), refreshToken: z.boolean().nullish() })),
    result: lazy(() =>
      z.object({ authMethod: AuthMode(), authToken: z.string().nullable(), requiresOpenaiAuth: z.boolean() }),
    ),
  },
} satisfies Record<string, MethodSpec>;

export const accountNotifications = {
  "account/login/completed": {
    summary: "A login has ended.",
    params: lazy(() =>
      z.object({ loginId: z.string().nullable(), success: z.boolean(), error: z.string().nullable() }),
    ),
  },
  "account/updated": {
    summary: "A client logged in or out, or chose another account.",
    params: lazy(() => z.object({ authMode: AuthMode(), planType: PlanType().nullable() })),
  },
} satisfies Record<string, MessageSpec>;
