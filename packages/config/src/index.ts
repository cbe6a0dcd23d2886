export { type ConfigEdit, editUserConfig } from "./edit.ts";
export { readOptionalText, replaceFile } from "./files.ts";
export type { Layer } from "./layer.ts";
export { loadConfig, type LoadedConfig } from "./load.ts";
export { canonical, findCodexHome, resolvePath } from "./paths.ts";
export { findProject, type Project, type Trust } from "./project.ts";
export { Config, type ProviderConfig } from "./schema.ts";
