import { listFeatures } from "@codex/config";
import {
  answerStricterPermissions,
  stricterPermissions,
  BUILT_IN_PROFILES,
  isProfileAllowed,
  defaultPreset,
  permissionPresets,
  profileIds,
} from "@codex/core";
import type { Handlers } from "../handler.ts";
import { pageOf } from "../paging.ts";
import { configAt } from "./config.ts";

export const featuresHandlers = {
  async "experimentalFeature/list"(params, { services, threads }) {
    const cwd = params.threadId == null ? null : threads.get(params.threadId).settings.cwd;
    const { config } = await configAt(cwd, services);
    const features = listFeatures(config).map((feature) => ({ ...feature, displayName: null, announcement: null }));
    return pageOf(features, params, ({ name }) => name);
  },

  "experimentalFeature/enablement/set"(params, { services, connection }) {
    const known = new Set(listFeatures({}).map(({ name }) => name));
    const requested = Object.entries(params.enablement);
    for (const [name, isOn] of requested) {
      if (isOn && !known.has(name)) connection.warnOnce(`The feature ${name} has no effect on this server.`);
    }
    const enablement = Object.fromEntries(requested.filter(([name]) => known.has(name)));
    services.flags = { ...services.flags, featureDefaults: { ...services.flags.featureDefaults, ...enablement } };
    return { enablement };
  },

  async "permissionProfile/list"(params, { services }) {
    const loaded = await configAt(params.cwd, services);
    const profiles = profileIds(loaded.config).map((id) => {
      const profile = BUILT_IN_PROFILES.find((each) => each.id === id) ?? loaded.config.permissions?.[id];
      return { id, description: profile?.description ?? null, allowed: isProfileAllowed(id, loaded) };
    });
    return pageOf(profiles, params, ({ id }) => id);
  },

  async "permissionPreset/list"({ cwd }, { services }) {
    const loaded = await configAt(cwd, services);
    return { data: permissionPresets(loaded), defaultId: defaultPreset(loaded) };
  },

  "thread/permissions/offer/read": async ({ threadId }, { threads, services }) => ({
    changes: await stricterPermissions(threads.get(threadId), services),
  }),

  "thread/permissions/offer/answer": ({ threadId, accept }, { threads, services }) =>
    answerStricterPermissions(threads.get(threadId), accept, services),
} satisfies Partial<Handlers>;
