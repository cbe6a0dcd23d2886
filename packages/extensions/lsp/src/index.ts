export { languageServerCatalog } from "./catalog.ts";
export { lsp } from "./lsp.ts";
