import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import type { MethodSpec } from "./spec.ts";

export const ProviderSetup = lazy(() =>
  z.object({
    provider: z.string().nullish().describe("Its id. Without one, a server is added and named after its address."),
    address: z.string().nullish().describe("As the user typed it."),
    wire: z.enum(["chat", "responses", "anthropic", "gemini", "ollama"]).nullish(),
    key: z
      .string()
      .nullish()
      .describe("A key, or `$NAME` for a variable. Without it, the provider's present credentials are used."),
    account: z.string().nullish().describe("The name to store a key under."),
    model: z.string().nullish().describe("By default, the provider's usual one."),
    makesDefault: z.boolean().nullish().describe("New threads are to use this provider and model."),
  }),
);
export type ProviderSetup = Infer<typeof ProviderSetup>;

export const SetupFault = lazy(() =>
  z.object({
    field: z.enum(["address", "key", "model"]).describe("What the user should look at."),
    message: z.string(),
    canBeSaved: z.boolean().describe("False where the entry itself is malformed or missing."),
  }),
);
export type SetupFault = Infer<typeof SetupFault>;

export const providerSetupMethods = {
  "modelProvider/setup/check": {
    summary: "Tries an address, a key and a model with one short request, and saves nothing.",
    extension: true,
    params: lazy(() =>
      ProviderSetup().extend({
        onlyLists: z.boolean().nullish().describe("Ask for the list of models, and send no model a request."),
      }),
    ),
    result: lazy(() =>
      z.object({
        fault: SetupFault().nullable(),
        models: z.array(z.string()).describe("The chat models that the server lists."),
        address: z.string().nullable().describe("The address that was tried last. Save this one."),
        wire: ProviderSetup().shape.wire.describe("Set where another than the usual one worked."),
        storesKey: z.boolean().describe("Whether `key` is a key, and not a variable."),
      }),
    ),
  },
  "modelProvider/setup/save": {
    summary: "Saves what `modelProvider/setup/check` takes, without trying it. A key goes with the logins.",
    extension: true,
    queue: "settings",
    params: ProviderSetup,
    result: lazy(() => z.object({ provider: z.string(), warning: z.string().nullable() })),
  },
  "modelProvider/remove": {
    summary:
      "Removes a provider's table from the user's config, and its choice as the default. If the table had an address, its logins go too.",
    extension: true,
    queue: "settings",
    params: lazy(() => z.object({ provider: z.string() })),
    result: lazy(() => z.object({ warnings: z.array(z.string()) })),
  },
} satisfies Record<string, MethodSpec>;
