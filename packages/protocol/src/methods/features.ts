import * as z from "zod";
import { lazy } from "../lazy.ts";
import { PermissionPreset } from "../policy.ts";
import { Empty, type MethodSpec, page, PageParams, ThreadRef } from "./spec.ts";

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
    result: lazy(() =>
      z.object({
        data: z.array(PermissionPreset()),
        defaultId: z.string().nullable().describe("What a new thread in this folder gets if it names no preset."),
      }),
    ),
  },
  "thread/permissions/offer/read": {
    summary: "Says how the config has become stricter than a loaded thread. Empty if it has not, or that was answered.",
    extension: true,
    params: ThreadRef,
    result: lazy(() => z.object({ changes: z.array(z.string()) })),
  },
  "thread/permissions/offer/answer": {
    summary: "Applies those stricter permissions to the thread, or declines them. It never widens anything.",
    extension: true,
    params: lazy(() => ThreadRef().extend({ accept: z.boolean() })),
    result: Empty,
  },
} satisfies Record<string, MethodSpec>;
