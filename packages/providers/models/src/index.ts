export * from "./catalog.ts";
export * from "./connect.ts";
export type { ProviderEnvironment } from "./endpoint.ts";
export * from "./model-error.ts";
export { listModels } from "./model-list.ts";
export { readModelName } from "./model-names.ts";
export * from "./model.ts";
export * from "./profile.ts";
export { providerEdits, providerSummary, takesHostedSearch } from "./provider-settings.ts";
export {
  accountProviderIds,
  keySource,
  keyVariables,
  type Provider,
  providerEntry,
  providerIds,
  resolveProvider,
} from "./providers.ts";
export * from "./retry.ts";
export * from "./router.ts";
export * from "./served-models.ts";
export { renewKey, sendToIssuer } from "./token-renewal.ts";
