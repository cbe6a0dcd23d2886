import * as z from "zod";
import { lazy } from "../lazy.ts";
import { PermissionPreset } from "../policy.ts";
import { type MethodSpec, page, PageParams } from "./spec.ts";

const Enablement = lazy(() => z.object({ enablement: z.record(z.string(), z.boolean()) }));

const Feature = lazy(() =>
  z.object({
    name: z.string(),
    stage: z.enum(["stable", "deprecated"]),
    displayName: z.null(),
    description: z.string().nullable(),
    announcement: z.null(),
    enabled: z.boolean(),
    defaultEnabled: z.boolean(),
  }),
);

export const featuresMethods = {
  "experimentalFeature/list": {
    summary: "Lists the keys of `[features]` that have an effect.",
    queue: "settings",
    params: lazy(() => PageParams().extend({ threadId: z.string().nullish() })),
    result: lazy(() => page(Feature())),
  },
  "experimentalFeature/enablement/set": {
    summary:
      "Sets features for this server's new threads, where no config does. It gives back the names that it knows.",
    queue: "settings",
    params: Enablement,
    result: Enablement,
  },
  "permissionProfile/list": {
    summary: "Lists the built-in permission profiles and those of the config.",
    params: lazy(() => PageParams().extend({ cwd: z.string().nullish() })),
    result: lazy(() => page(z.object({ id: z.string(), description: z.string().nullable(), allowed: z.boolean() }))),
  },
  "permissionPreset/list": {
    summary: "Lists what a permission picker offers. Pass an id as `permissionPreset` to a thread or a turn.",
    extension: true,
    params: lazy(() => z.object({ cwd: z.string().nullish() })),
    result: lazy(() => z.object({ data: z.array(PermissionPreset()) })),
  },
} satisfies Record<string, MethodSpec>;
