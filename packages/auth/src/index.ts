export * from "./api-key.ts";
export { removeCredentials, storeApiKey } from "./auth-file.ts";
