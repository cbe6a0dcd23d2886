import { ConfigWriteError, editUserConfig } from "@codex/config";
import {
  configuredModel,
  providerEdits,
  providerIds,
  providerSummary,
  resolveProvider,
  takesHostedSearch,
} from "@codex/models";
import { notSupported } from "@codex/protocol";
import type { Handlers } from "../handler.ts";
import { configAt, saveConfig } from "./config.ts";

export const providerHandlers = {
  async "modelProvider/list"(_, { services }) {
    const loaded = await configAt(null, services);
    const { model_provider: defaultProviderId = "openai", model_providers: configured = {} } = loaded.config;
    const ids = new Set(["openai", ...Object.keys(configured), defaultProviderId]);
    const chooser = loaded.layers.findLast(({ config }) => config.model_provider !== undefined);
    return {
      data: [...ids].map((id) => providerSummary(id, loaded, services.env)),
      defaultProviderId,
      canChangeDefault: !chooser || chooser.source.kind === "system" || chooser.source.kind === "user",
    };
  },

  async "modelProvider/config/write"({ settings }, { services }) {
    if (settings.type !== "customGateway") {
      throw notSupported("modelProvider/config/write", "Providers are reached with API keys only.", settings.type);
    }
    const { id, edits } = providerEdits(settings, (await configAt(null, services)).config);
    await editUserConfig(services.codexHome, edits);
    return { provider: providerSummary(id, await configAt(null, services), services.env) };
  },

  async "modelProvider/setup/check"(setup, { services }) {
    const { checkSetup } = await import("../setup/check.ts");
    return checkSetup(setup, await configAt(null, services), services);
  },

  async "modelProvider/setup/save"(setup, call) {
    const { saveSetup } = await import("../setup/save.ts");
    return saveSetup(setup, call);
  },

  async "modelProvider/remove"({ provider }, call) {
    const { removeProvider } = await import("../setup/remove.ts");
    return removeProvider(provider, call);
  },

  async "modelProvider/default/set"({ providerId }, { services }) {
    const { config } = await configAt(null, services);
    const known = providerIds(config);
    if (!known.includes(providerId)) {
      const message = `There is no provider "${providerId}". Choose one of ${known.join(", ")}.`;
      throw new ConfigWriteError("configValidationError", message);
    }
    // A model that names another provider would keep the turns there.
    const leadsAway =
      configuredModel({ ...config, model_provider: providerId }, "", services.env).providerId !== providerId;
    const values = Object.entries({ model_provider: providerId, ...(leadsAway && { model: null }) });
    const edits = values.map(([keyPath, value]) => ({ keyPath, value, mergeStrategy: "replace" as const }));
    return saveConfig({ edits }, services);
  },

  async "modelProvider/capabilities/read"(_, { services }) {
    const { config } = await configAt(null, services);
    return { imageGeneration: false, webSearch: takesHostedSearch(config.model_provider ?? "openai", config) };
  },

  async "account/gatewayOAuth/read"({ modelProvider }, { services }) {
    const { config } = await configAt(null, services);
    const { id, name } = resolveProvider(modelProvider ?? config.model_provider ?? "openai", config, services.env);
    return { providerId: id, providerName: name, required: false, status: null, error: null };
  },
} satisfies Partial<Handlers>;
