import { listFeatures } from "@codex/config";
import { type SandboxMode, UserError } from "@codex/protocol";
import type { Handlers } from "../handler.ts";
import { pageOf } from "../paging.ts";
import { configAt } from "./config.ts";

const PERMISSION_PROFILES: { id: string; mode: SandboxMode; description: string }[] = [
  { id: ":read-only", mode: "read-only", description: "Reads files. No writing and no network." },
  { id: ":workspace", mode: "workspace-write", description: "Writes in the working folder and in temporary folders." },
  { id: ":danger-full-access", mode: "danger-full-access", description: "No sandbox." },
];

export function profileMode(profileId: string): SandboxMode {
  const profile = PERMISSION_PROFILES.find(({ id }) => id === profileId);
  if (profile) return profile.mode;
  const known = PERMISSION_PROFILES.map(({ id }) => id).join(", ");
  throw new UserError(`There is no permission profile "${profileId}". Choose one of ${known}.`);
}

export const featuresHandlers = {
  async "experimentalFeature/list"(params, { services, threads }) {
    const cwd = params.threadId == null ? null : threads.get(params.threadId).settings.cwd;
    const { config } = await configAt(cwd, services);
    const features = listFeatures(config).map((feature) => ({ ...feature, displayName: null, announcement: null }));
    return pageOf(features, params, ({ name }) => name);
  },

  "experimentalFeature/enablement/set"(params, { services, connection }) {
    const known = new Set(listFeatures({}).map(({ name }) => name));
    const wishes = Object.entries(params.enablement);
    for (const [name, isOn] of wishes) {
      if (isOn && !known.has(name)) connection.warnOnce(`The feature ${name} has no effect on this server.`);
    }
    const enablement = Object.fromEntries(wishes.filter(([name]) => known.has(name)));
    services.flags = { ...services.flags, featureDefaults: { ...services.flags.featureDefaults, ...enablement } };
    return { enablement };
  },

  "permissionProfile/list"(params) {
    const profiles = PERMISSION_PROFILES.map(({ id, description }) => ({ id, description, allowed: true }));
    return pageOf(profiles, params, ({ id }) => id);
  },
} satisfies Partial<Handlers>;
