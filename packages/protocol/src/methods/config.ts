import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import { Empty, JsonObject, type MethodSpec } from "./spec.ts";

export const ConfigLayerMetadata = lazy(() =>
  z.object({
    name: z.discriminatedUnion("type", [
      z.object({ type: z.literal("system"), file: z.string() }),
      z.object({ type: z.literal("user"), file: z.string(), profile: z.string().nullable() }),
      z.object({ type: z.literal("project"), dotCodexFolder: z.string() }),
      z.object({ type: z.literal("sessionFlags") }),
    ]),
    version: z.string().describe("Changes with the layer's values. A write takes it as `expectedVersion`."),
  }),
);
export type ConfigLayerMetadata = Infer<typeof ConfigLayerMetadata>;

export const ConfigLayer = lazy(() =>
  ConfigLayerMetadata().extend({ config: JsonObject(), disabledReason: z.string().nullable() }),
);
export type ConfigLayer = Infer<typeof ConfigLayer>;

export const ConfigEdit = lazy(() =>
  z.object({
    keyPath: z.string().describe("A dotted key. Quotes keep a part with dots whole."),
    value: z.unknown().nonoptional().describe("Null removes the key."),
    mergeStrategy: z.enum(["replace", "upsert"]).describe("`upsert` merges a table into the one that is there."),
  }),
);
export type ConfigEdit = Infer<typeof ConfigEdit>;

const WriteTarget = lazy(() =>
  z.object({
    filePath: z.string().nullish().describe("The user's config.toml, which is the default, or a profile beside it."),
    expectedVersion: z.string().nullish(),
  }),
);

export const ConfigWriteResponse = lazy(() =>
  z.object({
    status: z.enum(["ok", "okOverridden"]),
    version: z.string(),
    filePath: z.string(),
    overriddenMetadata: z
      .object({ message: z.string(), overridingLayer: ConfigLayerMetadata(), effectiveValue: z.unknown() })
      .nullable(),
  }),
);
export type ConfigWriteResponse = Infer<typeof ConfigWriteResponse>;

export const EffectiveSetting = lazy(() =>
  z.object({
    value: z.unknown().describe("Null where nothing sets it and the default is not known."),
    source: z.enum(["default", "system", "user", "profile", "project", "flags", "requirements"]),
    file: z.string().nullable(),
    through: z.string().nullable().describe("Another key that decides it, such as a `model` that names its provider."),
    problem: z.string().optional().describe("Why a new thread would not start with it."),
  }),
);
export type EffectiveSetting = Infer<typeof EffectiveSetting>;

export const configMethods = {
  "config/read": {
    summary: "Gives the merged config and the layer that each value is from. A project's files count only with `cwd`.",
    queue: "settings",
    params: lazy(() =>
      z.object({
        cwd: z.string().nullish(),
        includeLayers: z.boolean().nullish(),
        includeOrigins: z
          .boolean()
          .nullish()
          .describe("Not in Codex CLI. False leaves `origins` empty, which is quicker."),
      }),
    ),
    result: lazy(() =>
      z.object({
        config: JsonObject(),
        origins: z.record(z.string(), ConfigLayerMetadata()),
        layers: z.array(ConfigLayer()).optional().describe("From the strongest to the weakest."),
      }),
    ),
  },
  "config/effective/read": {
    summary: "Gives for each dotted key the value that a new thread in `cwd` gets, and the file that decides it.",
    extension: true,
    params: lazy(() => z.object({ cwd: z.string(), keys: z.array(z.string()) })),
    result: lazy(() => z.object({ settings: z.record(z.string(), EffectiveSetting()) })),
  },
  "config/value/write": {
    summary: "Sets or removes one key in the user's config, and keeps its comments.",
    queue: "settings",
    params: lazy(() => ConfigEdit().extend(WriteTarget().shape)),
    result: ConfigWriteResponse,
  },
  "config/batchWrite": {
    summary: "Makes several such edits, all or none. Loaded threads keep the config that they were opened with.",
    queue: "settings",
    params: lazy(() => WriteTarget().extend({ edits: z.array(ConfigEdit()) })),
    result: ConfigWriteResponse,
  },
  "configRequirements/read": {
    summary: "Gives what an administrator requires, or null.",
    params: Empty,
    result: lazy(() => {
      const words = z.array(z.string()).nullable();
      const switches = z.record(z.string(), z.boolean()).nullable();
      const requirements = z.object({
        allowedApprovalPolicies: words,
        allowedSandboxModes: words,
        allowedPermissionProfiles: switches,
        allowedWebSearchModes: words,
        allowedModelProviders: words,
        featureRequirements: switches,
      });
      return z.object({ requirements: requirements.nullable() });
    }),
  },
} satisfies Record<string, MethodSpec>;
