// Brings a model's arguments into the shape that a JSON Schema asks for, where only one reading is possible. What
// already fits is never changed, and what cannot be fitted is left for the tool to refuse.
import { isRecord, parseJson } from "@codex/protocol";

type Schema = Record<string, unknown>;

const MAX_DEPTH = 12;
const MAX_ALTERNATIVES = 64;
const WRAPPERS = ["arguments", "args", "parameters", "params", "input"];

/** Names that agents give to one and the same parameter, as `plainName` spells them. */
const SYNONYMS = [
  "path filepath absolutepath targetfile filename file dirpath directory dir targetdirectory relativepath",
  "cmd command script commandline",
  "workdir cwd workingdirectory workingdir directory dir dirpath",
  "content contents filetext filecontent text",
  "oldtext oldstring oldstr old search",
  "newtext newstring newstr new replace replacement",
  "replaceall allowmultiple",
  "pattern regex query",
  "glob include includepattern filepattern",
  "limit headlimit maxresults maxlines",
  "offset startline linestart",
  "context contextlines",
  "input patch patchtext diff",
  "chars input text stdin",
  "plan todos steps",
  "step content description title",
].map((group) => group.split(" "));

/** A name without the differences of case and punctuation between `filePath` and `file_path`. */
export function plainName(name: string): string {
  return name.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, "");
}

/** Parses JSON text that was encoded more than once. Undefined if `text` is not JSON. */
export function parseNestedJson(text: string): unknown {
  const value = parseJson(text);
  return typeof value === "string" && /^\s*["[{]/.test(value) ? (parseNestedJson(value) ?? value) : value;
}

function referenced(ref: string, root: Schema): unknown {
  const keys = ref.split("/").slice(1);
  return keys.reduce<unknown>((node, key) => (isRecord(node) ? node[key] : undefined), root);
}

/** The plain schemas of which a value must match one. Empty if that cannot be told. */
function alternatives(schema: unknown, root: Schema): Schema[] {
  const found: Schema[] = [];
  const pending = [schema];
  for (let count = 0; pending.length > 0; count++) {
    const next = pending.shift();
    if (!isRecord(next) || count > MAX_ALTERNATIVES) return [];
    const branches = next.anyOf ?? next.oneOf ?? next.allOf;
    if (next.type !== undefined) found.push(next);
    else if (typeof next.$ref === "string") pending.push(referenced(next.$ref, root));
    else if (Array.isArray(branches)) pending.push(...(branches as unknown[]));
    else return [];
  }
  return found;
}

function hasType(value: unknown, { type }: Schema): boolean {
  if (value === null) return [type].flat().includes("null");
  const actual = Array.isArray(value) ? "array" : typeof value;
  return [type].flat().some((each) => each === actual || (each === "integer" && Number.isInteger(value)));
}

/** What else a value of the wrong type may have been meant as, the likeliest first. */
function readings(value: unknown): unknown[] {
  if (typeof value === "number") return Number.isSafeInteger(value) ? [String(value), [value]] : [];
  if (typeof value !== "string") return isRecord(value) ? [[value]] : [];
  const parsed = parseNestedJson(/^(True|False)$/.test(value) ? value.toLowerCase() : value);
  // A long id would lose digits as a number.
  const isExact = typeof parsed !== "number" || Math.abs(parsed) <= Number.MAX_SAFE_INTEGER;
  return [...(isExact && parsed !== undefined ? [parsed] : []), ...(/^[^\s,[{]+$/.test(value) ? [[value]] : [])];
}

function propertiesOf({ properties }: Schema): Schema {
  return isRecord(properties) ? properties : {};
}

function isRequired(name: string, { required }: Schema): boolean {
  return Array.isArray(required) && required.includes(name);
}

/** A schema that is open to other keys may give them a meaning, so there only a required property takes one over. */
function propertyFor(key: string, schema: Schema, taken: Set<string>): string {
  const properties = propertiesOf(schema);
  if (Object.hasOwn(properties, key)) return key;
  const plain = plainName(key);
  const free = Object.keys(properties).filter((name) => !taken.has(name));
  const isSynonym = (name: string): boolean =>
    (schema.additionalProperties === false || isRequired(name, schema)) &&
    SYNONYMS.some((group) => group.includes(plain) && group.includes(plainName(name)));
  const respelt = free.filter(
    (name) => plainName(name) === plain && (!schema.additionalProperties || isRequired(name, schema)),
  );
  const [only, other] = respelt.length > 0 ? respelt : free.filter(isSynonym);
  return only !== undefined && other === undefined ? only : key;
}

function fitObject(value: Schema, schema: Schema, root: Schema, depth: number): Schema {
  const properties = propertiesOf(schema);
  const taken = new Set(Object.keys(value));
  const entries = Object.entries(value).flatMap(([key, field]): [string, unknown][] => {
    const name = propertyFor(key, schema, taken);
    taken.add(name);
    if (!Object.hasOwn(properties, name)) return [[name, field]];
    const options = alternatives(properties[name], root);
    // Many models send null for a parameter that they mean to leave out.
    const isLeftOut =
      field === null && options.length > 0 && !options.some((each) => each.nullable || hasType(null, each));
    return isLeftOut ? [] : [[name, fit(field, options, root, depth + 1)]];
  });
  return Object.fromEntries(entries);
}

function fit(given: unknown, options: Schema[], root: Schema, depth: number): unknown {
  if (depth > MAX_DEPTH || options.length === 0) return given;
  const isAllowed = (value: unknown): boolean => options.some((option) => hasType(value, option));
  const value = isAllowed(given) ? given : (readings(given).find(isAllowed) ?? given);
  const [schema, other] = options.filter((option) => hasType(value, option));
  if (!schema || other) return value;
  if (isRecord(value)) return fitObject(value, schema, root, depth);
  if (!Array.isArray(value)) return value;
  const items = alternatives(schema.items, root);
  return value.map((item) => fit(item, items, root, depth + 1));
}

/** Takes arguments out of an object such as `{"arguments": …}`, which the schema has no place for. */
export function withoutWrapper(value: unknown, schema: Schema): unknown {
  const [entry, other] = isRecord(value) ? Object.entries(value) : [];
  const properties = propertiesOf(schema);
  if (!entry || other || !WRAPPERS.includes(entry[0]) || Object.hasOwn(properties, entry[0])) return value;
  const inner = typeof entry[1] === "string" ? parseNestedJson(entry[1]) : entry[1];
  return isRecord(inner) && Object.keys(properties).length > 0 ? inner : value;
}

export function fitSchema(value: unknown, schema: Schema): unknown {
  return fit(value, [{ ...schema, type: "object" }], schema, 0);
}
