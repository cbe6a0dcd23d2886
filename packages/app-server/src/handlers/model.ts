import type { Services } from "@codex/core";
import { listModels, providerIds, refreshCatalog } from "@codex/models";
import { type Model, RPC_ERROR, RpcError } from "@codex/protocol";
import type { Handlers } from "../handler.ts";
import { pageOf } from "../paging.ts";
import { stateOf } from "../state-of.ts";
import { configAt } from "./config.ts";

/** A client that sets no limit seldom asks for a second page. */
const DEFAULT_LIMIT = 1000;

/** By provider, the list that a client is paging through. */
const listingsOf = stateOf(() => new Map<string | null, Model[]>());

async function fetchModels(modelProvider: string | null, services: Services): Promise<Model[]> {
  const { config } = await configAt(null, services);
  if (modelProvider !== null && modelProvider !== "oss" && !providerIds(config).includes(modelProvider)) {
    const message = `There is no provider "${modelProvider}". Choose one of ${providerIds(config).join(", ")}.`;
    throw new RpcError(RPC_ERROR.invalidRequest, message, { type: "modelProviderNotConfigured", modelProvider });
  }
  return listModels(modelProvider, config, services);
}

export const modelHandlers = {
  async "model/list"({ modelProvider = null, includeHidden, cursor, limit }, { services, connection }) {
    const listings = listingsOf(connection);
    const models = (cursor ? listings.get(modelProvider) : null) ?? (await fetchModels(modelProvider, services));
    listings.set(modelProvider, models);
    const shown = includeHidden ? models : models.filter(({ hidden }) => !hidden);
    return pageOf(shown, { cursor, limit: limit ?? DEFAULT_LIMIT }, ({ id }) => id);
  },

  async "model/catalog/refresh"(_, { services }) {
    const { models, source } = await refreshCatalog(services.codexHome, services.env);
    return { modelCount: Object.values(models).flatMap((each) => Object.keys(each)).length, source };
  },
} satisfies Partial<Handlers>;
