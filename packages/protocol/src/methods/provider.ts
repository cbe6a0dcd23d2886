import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import { ConfigWriteResponse } from "./config.ts";
import { Empty, type MethodSpec } from "./spec.ts";

export const ModelProviderSummary = lazy(() => {
  const auth = z.discriminatedUnion("mode", [
    z.object({ mode: z.literal("none") }),
    z.object({ mode: z.literal("environmentVariable"), envKey: z.string() }),
    z.object({ mode: z.literal("externallyConfigured"), envKey: z.string().nullable() }),
  ]);
  return z.object({
    id: z.string(),
    name: z.string(),
    canEdit: z.boolean(),
    baseUrl: z.string().nullable().describe("Null where it has a login or a query, which may be secret."),
    settings: z.discriminatedUnion("type", [
      z.object({ type: z.literal("openai") }),
      z.object({ type: z.literal("customGateway"), auth }),
    ]),
  });
});
export type ModelProviderSummary = Infer<typeof ModelProviderSummary>;

export const CustomGatewaySettings = lazy(() =>
  z.object({
    type: z.literal("customGateway"),
    providerId: z.string().nullish().describe("Without it, a provider is added."),
    name: z.string().trim().min(1).optional(),
    baseUrl: z.string().trim().nullish(),
    envKey: z.string().trim().nullish().describe("Null removes it."),
  }),
);
export type CustomGatewaySettings = Infer<typeof CustomGatewaySettings>;

export const providerMethods = {
  "modelProvider/list": {
    summary: "Lists OpenAI, the providers in the config, and the default one.",
    queue: "settings",
    params: Empty,
    result: lazy(() =>
      z.object({ data: z.array(ModelProviderSummary()), defaultProviderId: z.string(), canChangeDefault: z.boolean() }),
    ),
  },
  "modelProvider/config/write": {
    summary:
      "Adds or edits a provider in the user's config. The types `bedrock` and `gcp` get the `notSupported` error.",
    queue: "settings",
    params: lazy(() =>
      z.object({
        settings: z.discriminatedUnion("type", [
          CustomGatewaySettings(),
          z.object({ type: z.enum(["bedrock", "gcp"]) }),
        ]),
      }),
    ),
    result: lazy(() => z.object({ provider: ModelProviderSummary() })),
  },
  "modelProvider/default/set": {
    summary: "Saves the provider for new threads.",
    queue: "settings",
    params: lazy(() => z.object({ providerId: z.string() })),
    result: ConfigWriteResponse,
  },
  "modelProvider/capabilities/read": {
    summary: "Tells which hosted tools can be offered through the default provider.",
    queue: "settings",
    params: Empty,
    result: lazy(() => z.object({ imageGeneration: z.boolean(), webSearch: z.boolean() })),
  },
  "account/gatewayOAuth/read": {
    summary: "Tells that a provider needs no OAuth login, since none is reached that way.",
    params: lazy(() => z.object({ modelProvider: z.string().nullish() })),
    result: lazy(() =>
      z.object({
        providerId: z.string(),
        providerName: z.string(),
        required: z.boolean(),
        status: z.null(),
        error: z.null(),
      }),
    ),
  },
} satisfies Record<string, MethodSpec>;
