// A second entry, loaded only to write the protocol out.
export type { GenerateOptions } from "./generate/definitions.ts";
export { jsonSchemaFiles } from "./generate/json-schema.ts";
export { typeScriptFiles } from "./generate/typescript.ts";
