export * from "./catalog.ts";
export * from "./connect.ts";
export type { Surroundings } from "./endpoint.ts";
export * from "./model-error.ts";
export * from "./model.ts";
export type { Provider } from "./providers.ts";
export * from "./retry.ts";
export * from "./router.ts";
export * from "./served-models.ts";
