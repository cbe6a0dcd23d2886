// A provider refuses a whole request over one schema that it dislikes, so each is mended. References are not expanded.
import { isRecord } from "@codex/protocol";

type Schema = Record<string, unknown>;

const MAX_DEPTH = 48;
const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];
const BY_NAME = ["properties", "patternProperties", "$defs", "definitions"];
const COMBINERS = ["anyOf", "oneOf", "allOf"];

function table(value: unknown): Schema {
  return isRecord(value) ? value : {};
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** Undefined for a reference that leads nowhere in this schema. */
function target(reference: unknown, root: Schema): unknown {
  if (typeof reference !== "string" || !/^#(\/|$)/.test(reference)) return undefined;
  const steps = reference.split("/").slice(1);
  return steps.reduce<unknown>((node, step) => {
    const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
    if (Array.isArray(node)) return node[Number(key)];
    return isRecord(node) && Object.hasOwn(node, key) ? node[key] : undefined;
  }, root);
}

function repair(written: unknown, root: Schema, depth: number): Schema {
  if (depth > MAX_DEPTH) return {};
  const { $schema: _dialect, ...schema } = table(written);
  const below = (each: unknown): Schema => repair(each, root, depth + 1);
  const types = [schema.type].flat();
  if (!types.every((type) => typeof type === "string" && TYPES.includes(type))) delete schema.type;
  if (target(schema.$ref, root) === undefined) delete schema.$ref;
  if (typeof schema.description !== "string") delete schema.description;
  if (!Array.isArray(schema.enum)) delete schema.enum;
  if (Array.isArray(schema.required))
    schema.required = [...new Set(schema.required)].filter((name) => typeof name === "string");
  else delete schema.required;

  if (types.includes("object")) schema.properties ??= {};
  if (types.includes("array")) schema.items ??= {};
  if (Array.isArray(schema.items)) schema.items = schema.items.length > 0 ? { anyOf: schema.items } : {};
  if ("items" in schema) schema.items = below(schema.items);
  if (isRecord(schema.additionalProperties)) schema.additionalProperties = below(schema.additionalProperties);
  for (const key of BY_NAME.filter((each) => each in schema)) {
    schema[key] = Object.fromEntries(Object.entries(table(schema[key])).map(([name, each]) => [name, below(each)]));
  }
  for (const key of [...COMBINERS, "prefixItems"]) {
    if (listOf(schema[key]).length > 0) schema[key] = listOf(schema[key]).map(below);
    else delete schema[key];
  }
  return schema;
}

/** Providers take only a plain object at the top, so there the properties of all branches are put side by side. */
function flattenTop(root: Schema): Schema {
  const resolved = (branch: unknown): Schema => ({ ...table(target(table(branch).$ref, root)), ...table(branch) });
  const { $ref: _reference, anyOf, oneOf, allOf, enum: _values, not: _excluded, ...top } = resolved(root);
  const always = [top, ...listOf(allOf).map(resolved)];
  const branches = [...always, ...[...listOf(anyOf), ...listOf(oneOf)].map(resolved)];
  const variants = new Map<string, unknown[]>();
  for (const [name, schema] of branches.flatMap(({ properties }) => Object.entries(table(properties)))) {
    variants.set(name, [...(variants.get(name) ?? []), schema]);
  }
  const properties = [...variants].map(([name, all]) => [name, all.length === 1 ? all[0] : { anyOf: all }]);
  const required = always.flatMap((branch) => listOf(branch.required)).filter((name) => typeof name === "string");
  return {
    ...top,
    type: "object",
    properties: Object.fromEntries(properties),
    required: required.length > 0 ? required : null,
  };
}

/** Takes any value. What lies too deep is left open, for the server to check. */
export function toolParameters(inputSchema: unknown): Schema {
  const top = flattenTop(table(inputSchema));
  return repair(top, top, 0);
}
