import * as z from "zod";
import { lazy } from "../lazy.ts";
import { Empty, type MessageSpec, type MethodSpec } from "./spec.ts";

const OTHER_LOGINS = [
  "chatgpt",
  "chatgptDeviceCode",
  "chatgptAuthTokens",
  "amazonBedrock",
  "amazonBedrockAccessKeys",
] as const;

const ApiKeyAccount = lazy(() => z.object({ type: z.literal("apiKey") }));
const AuthMode = lazy(() => z.literal("apikey").nullable());

export const accountMethods = {
  "account/read": {
    summary: "Tells whether the provider needs an OpenAI key, and whether the environment or `auth.json` has one.",
    queue: "settings",
    params: Empty,
    result: lazy(() => z.object({ account: ApiKeyAccount().nullable(), requiresOpenaiAuth: z.boolean() })),
  },
  "account/login/start": {
    summary: "Stores an API key in `auth.json`. Every other `type` gets the `notSupported` error.",
    queue: "settings",
    params: lazy(() =>
      z.discriminatedUnion("type", [
        ApiKeyAccount().extend({ apiKey: z.string() }),
        z.object({ type: z.enum(OTHER_LOGINS) }),
      ]),
    ),
    result: ApiKeyAccount,
  },
  "account/login/cancel": {
    summary: "Gives `notFound`, since a login with a key is never pending.",
    params: lazy(() => z.object({ loginId: z.string() })),
    result: lazy(() => z.object({ status: z.enum(["canceled", "notFound"]) })),
  },
  "account/logout": { summary: "Removes `auth.json`.", queue: "settings", params: Empty, result: Empty },
  getAuthStatus: {
    summary: "The older form of `account/read`. `includeToken` gives a stored key, never one from the environment.",
    queue: "settings",
    params: lazy(() => z.object({ includeToken: z.boolean().nullish() })),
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
    summary: "A client logged in or out.",
    params: lazy(() => z.object({ authMode: AuthMode(), planType: z.null() })),
  },
} satisfies Record<string, MessageSpec>;
