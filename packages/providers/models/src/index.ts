export type { ModelFacts, Price } from "./catalog/format.ts";
export { refreshCatalog } from "./catalog/refresh.ts";
export * from "./connect.ts";
export { costOf } from "./cost.ts";
export { fittedEffort } from "./efforts.ts";
export type { ProviderEnvironment } from "./endpoint.ts";
export * from "./model-error.ts";
export { isChatModel, listModels } from "./model-list.ts";
export { readModelName } from "./model-names.ts";
export * from "./model.ts";
export { windowByFigures } from "./overflow.ts";
export * from "./profile.ts";
export { newProviderId, providerEdits, providerSummary, takesHostedSearch } from "./provider-settings.ts";
export {
  accountProviderIds,
  keySource,
  keyVariables,
  OPENAI_PROVIDER,
  OPENROUTER_PROVIDER,
  type Provider,
  providerEntry,
  providerIds,
  resolveProvider,
} from "./providers.ts";
export * from "./retry.ts";
export * from "./router.ts";
export * from "./served-models.ts";
export { renewKey, sendToIssuer } from "./token-renewal.ts";
export * from "./traits.ts";
