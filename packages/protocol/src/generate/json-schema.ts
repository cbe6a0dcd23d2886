import {
  type Definitions,
  type GenerateOptions,
  type JsonSchema,
  protocolDefinitions,
  referencesOf,
} from "./definitions.ts";
import { typePath } from "./names.ts";

const DIALECT = "http://json-schema.org/draft-07/schema#";

function documentText(document: object, pathOf: (name: string) => string): string {
  const withPointers = (key: string, value: unknown): unknown =>
    key === "$ref" && typeof value === "string" ? `#/definitions/${pathOf(value)}` : value;
  return `${JSON.stringify({ $schema: DIALECT, ...document }, withPointers, 2)}\n`;
}

/** All that `schema` refers to, directly or not. */
function neededBy(schema: JsonSchema, definitions: Definitions): Record<string, JsonSchema> {
  const names = new Set(referencesOf(schema));
  for (const name of names) {
    for (const next of referencesOf(definitions.get(name) ?? {})) names.add(next);
  }
  return Object.fromEntries([...definitions].filter(([name]) => names.has(name)));
}

function bundleText(definitions: Definitions): string {
  const top = [...definitions].filter(([name]) => typePath(name) === name);
  const v2 = Object.fromEntries([...definitions].filter(([name]) => typePath(name) !== name));
  const bundle = { title: "CodexAppServerProtocol", type: "object", definitions: { ...Object.fromEntries(top), v2 } };
  return documentText(bundle, typePath);
}

/** By relative path: one bundle of all types, and a file for each that stands alone. */
export function jsonSchemaFiles(options: GenerateOptions): Map<string, string> {
  const definitions = protocolDefinitions(options);
  const files = new Map([["codex_app_server_protocol.schemas.json", bundleText(definitions)]]);
  for (const [title, schema] of definitions) {
    const document = { title, ...schema, definitions: neededBy(schema, definitions) };
    files.set(
      `${typePath(title)}.json`,
      documentText(document, (name) => name),
    );
  }
  return files;
}
