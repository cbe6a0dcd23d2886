// Tools from MCP servers and clients have any JSON Schema, and one that a provider refuses fails every request.
import { isRecord, type ToolSpec } from "@codex/protocol";

type Schema = Record<string, unknown>;

const COMBINATORS = ["anyOf", "oneOf", "allOf"];
/** OpenAI refuses all of these at the top of a schema, and Anthropic the combinators. */
const REFUSED_AT_TOP = [...COMBINATORS, "enum", "not"];
/** Anthropic's rule for the names of parameters. */
const PARAMETER_NAME = /^[\w.-]{1,64}$/;
/** Keywords whose values are data, or maps of names to schemas. */
const DATA_KEYWORDS = ["default", "const", "enum", "examples"];
const MAP_KEYWORDS = ["properties", "patternProperties", "$defs", "definitions"];

function mapValues(record: Schema, change: (value: unknown, key: string) => unknown): Schema {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

/** OpenAI and Gemini refuse an array that does not say what it holds. */
function withItems(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(withItems);
  if (!isRecord(schema)) return schema;
  const fitted = mapValues(schema, (value, key) => {
    if (DATA_KEYWORDS.includes(key)) return value;
    return MAP_KEYWORDS.includes(key) && isRecord(value) ? mapValues(value, withItems) : withItems(value);
  });
  return [schema.type].flat().includes("array") && schema.items === undefined ? { ...fitted, items: {} } : fitted;
}

function propertiesOf(schema: unknown): [string, unknown][] {
  return isRecord(schema) && isRecord(schema.properties) ? Object.entries(schema.properties) : [];
}

/** What has to leave the schema is added to the description, so the model still knows it. The tool checks its own input. */
export function withLegalSchema(tool: ToolSpec): ToolSpec {
  const schema = withItems(tool.parameters) as Schema;
  const variants = COMBINATORS.flatMap((keyword): unknown[] => (Array.isArray(schema[keyword]) ? schema[keyword] : []));
  const properties = [...variants, schema].flatMap(propertiesOf);
  const isLegal = ([name]: [string, unknown]): boolean => PARAMETER_NAME.test(name);
  const kept = Object.entries(schema).filter(([keyword]) => !REFUSED_AT_TOP.includes(keyword));
  const required =
    Array.isArray(schema.required) && schema.required.filter((name) => PARAMETER_NAME.test(String(name)));
  const isWhole = kept.length === Object.keys(schema).length && properties.every(isLegal);
  const parameters = {
    ...Object.fromEntries(kept),
    type: "object",
    properties: Object.fromEntries(properties.filter(isLegal)),
    ...(required && { required }),
    ...(!isWhole && { additionalProperties: true }),
  };
  const note = isWhole ? "" : `\n\nThe full schema of the input: ${JSON.stringify(tool.parameters)}`;
  return { ...tool, description: tool.description + note, parameters };
}
