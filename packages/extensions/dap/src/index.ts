export { debugAdapterCatalog } from "./catalog.ts";
export { dap } from "./dap.ts";
