// Tools as TypeScript, which is how a model that writes code reads them best.
import { isRecord } from "@codex/protocol";
import { type Tool, toolSpec } from "@codex/tools";

/** Also ends a schema that refers to itself. */
const MAX_DEPTH = 8;
/** References can make a small schema stand for a huge type. */
const MAX_NODES = 2000;
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const PRIMITIVES = new Map([
  ["string", "string"],
  ["number", "number"],
  ["integer", "number"],
  ["boolean", "boolean"],
  ["null", "null"],
]);

type Schema = Record<string, unknown>;

/** The name by which a script knows a tool. */
export function identifierOf(name: string): string {
  return name.replaceAll(/[^\w$]/g, "_").replace(/^\d/, "_$&");
}

function resolveReference(root: Schema, reference: string): unknown {
  const [start, ...keys] = reference.split("/");
  if (start !== "#") return undefined;
  return keys.reduce<unknown>((node, key) => (isRecord(node) ? node[key] : undefined), root);
}

/** What it cannot express becomes `unknown`. */
export function typeOf(root: Schema): string {
  let nodes = 0;

  const objectType = ({ properties, required, additionalProperties }: Schema, depth: number): string => {
    const fields = Object.entries(isRecord(properties) ? properties : {}).map(([key, field]) => {
      const name = IDENTIFIER.test(key) ? key : JSON.stringify(key);
      const mark = Array.isArray(required) && required.includes(key) ? "" : "?";
      const about = isRecord(field) && typeof field.description === "string" ? field.description : "";
      const comment = about && ` // ${about.replaceAll(/\s+/g, " ")}`;
      return `${name}${mark}: ${render(field, depth + 1)};${comment}\n`;
    });
    if (fields.length > 0) return `{\n${fields.join("")}}`;
    return additionalProperties === false ? "{}" : `Record<string, ${render(additionalProperties, depth + 1)}>`;
  };

  const render = (schema: unknown, depth: number): string => {
    if (!isRecord(schema) || depth > MAX_DEPTH || ++nodes > MAX_NODES) return "unknown";
    const union = (members: string[]): string => [...new Set(members)].join(" | ") || "never";
    if (typeof schema.$ref === "string") return render(resolveReference(root, schema.$ref), depth + 1);
    if (schema.const !== undefined) return JSON.stringify(schema.const);
    if (Array.isArray(schema.enum)) return union(schema.enum.map((value) => JSON.stringify(value)));
    if (isRecord(schema.properties) && !Array.isArray(schema.type)) return objectType(schema, depth);
    const choices = schema.anyOf ?? schema.oneOf;
    if (Array.isArray(choices)) return union(choices.map((choice) => render(choice, depth + 1)));
    if (Array.isArray(schema.type))
      return union(schema.type.map((type: unknown) => render({ ...schema, type }, depth + 1)));
    if (schema.type === "array") return `Array<${render(schema.items, depth + 1)}>`;
    if (schema.type === "object") return objectType(schema, depth);
    return (typeof schema.type === "string" && PRIMITIVES.get(schema.type)) || "unknown";
  };

  return render(root, 0);
}

/** The tool's description, and how to call it. */
export function declarationOf(tool: Tool): string {
  const input = tool.grammar === undefined ? `args: ${typeOf(toolSpec(tool).parameters)}` : "input: string";
  return `${tool.description}\ntools.${identifierOf(tool.name)}(${input}): Promise<${tool.valueType ?? "string"}>`;
}
