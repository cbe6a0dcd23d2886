// JSON Schema to GBNF, llama.cpp's grammar notation. node-llama-cpp's own converter makes every property required,
// which forces a model to invent values for optional parameters.
import { type Infer, lazy, UserError, describeIssues } from "@codex/protocol";
import * as z from "zod";

const Keywords = lazy(() => {
  const count = z.int().nonnegative();
  const types = z.enum(["string", "number", "integer", "boolean", "null", "array", "object"]);
  const schemas = z.array(z.unknown());
  return z
    .looseObject({
      $ref: z.string(),
      type: z.union([types, z.array(types).min(1)]),
      const: z.unknown(),
      enum: schemas.min(1),
      anyOf: schemas.min(1),
      oneOf: schemas.min(1),
      allOf: schemas,
      properties: z.record(z.string(), z.unknown()),
      required: z.array(z.string()),
      additionalProperties: z.unknown(),
      items: z.unknown(),
      minItems: count,
      maxItems: count,
      minLength: count,
      maxLength: count,
      minimum: z.number(),
      exclusiveMinimum: z.union([z.number(), z.boolean()]),
    })
    .partial();
});
type Keywords = Infer<typeof Keywords>;

const UNENFORCED_KEYWORDS = new Set(
  (
    "pattern format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf uniqueItems contains prefixItems " +
    "not if patternProperties propertyNames minProperties maxProperties dependentRequired dependentSchemas"
  ).split(" "),
);

/** llama.cpp expands a counted repetition into that many rules, and refuses a grammar with too many. */
const MAX_COUNTED_REPEATS = 500;

const SHARED_RULES = String.raw`
space ::= | " " | "\n" [ \t]{0,16}
char ::= [^"\\\x00-\x1f] | "\\" ( ["\\/bfnrt] | "u" [0-9a-fA-F]{4} )
string ::= "\"" char* "\""
positive ::= [1-9] [0-9]{0,14}
natural ::= "0" | positive
integer ::= "-"? natural
number ::= integer ( "." [0-9]{1,15} )? ( [eE] [-+]? [0-9]{1,2} )?
boolean ::= "true" | "false"
null ::= "null"
array ::= "[" space ( value ( "," space value )* space )? "]"
object ::= "{" space ( string ": " value ( "," space string ": " value )* space )? "}"
value ::= object | array | string | number | boolean | null
`;

/** An expression that matches exactly `text`. */
export function literal(text: string): string {
  const escape = (character: string): string => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return `"${text.replaceAll(/["\\\p{Cc}]/gu, escape)}"`;
}

function oneOf(expressions: readonly string[]): string {
  return `( ${expressions.join(" | ")} )`;
}

function resolvePointer(root: unknown, pointer: string): unknown {
  let target = /^#(\/|$)/.test(pointer) ? root : undefined;
  for (const segment of pointer.split("/").slice(1)) {
    const key = decodeURIComponent(segment).replaceAll("~1", "/").replaceAll("~0", "~");
    const isPresent = typeof target === "object" && target !== null && Object.hasOwn(target, key);
    target = isPresent ? (target as Record<string, unknown>)[key] : undefined;
  }
  if (target !== undefined) return target;
  throw new UserError(`The JSON Schema refers to ${pointer}, which is not in it. Put the definition under $defs.`);
}

function typesOf({ type, properties, items }: Keywords): string[] {
  if (type) return [type].flat();
  if (properties) return ["object"];
  return items ? ["array"] : ["value"];
}

class GrammarWriter {
  readonly unenforced = new Set<string>();
  readonly #root: unknown;
  readonly #rules: string[] = [];
  readonly #references = new Map<string, string>();

  constructor(root: unknown) {
    this.#root = root;
  }

  get rules(): string {
    return this.#rules.map((body, index) => `r${index} ::= ${body}`).join("\n") + SHARED_RULES;
  }

  /** The name of a rule for the values of `schema`. */
  value(schema: unknown): string {
    if (typeof schema === "boolean" || schema === undefined || Array.isArray(schema)) return "value";
    const parsed = Keywords().safeParse(schema);
    if (!parsed.success) throw new UserError(`The JSON Schema is not valid: ${describeIssues(parsed.error)}.`);
    for (const key of Object.keys(parsed.data)) if (UNENFORCED_KEYWORDS.has(key)) this.unenforced.add(key);
    return this.#rule(this.#expression(parsed.data));
  }

  #rule(body: string): string {
    return `r${this.#rules.push(body) - 1}`;
  }

  #expression(schema: Keywords): string {
    if (schema.$ref !== undefined) return this.#reference(schema.$ref);
    if ("const" in schema) return literal(JSON.stringify(schema.const));
    if (schema.enum) return oneOf(schema.enum.map((choice) => literal(JSON.stringify(choice))));

    const choices = schema.anyOf ?? schema.oneOf;
    if (!schema.properties) {
      if (choices) return oneOf(choices.map((choice) => this.value(choice)));
      if (schema.allOf?.length === 1) return this.value(schema.allOf[0]);
    }
    for (const key of ["anyOf", "oneOf", "allOf"]) if (key in schema) this.unenforced.add(key);
    return oneOf(typesOf(schema).map((type) => this.#typed(type, schema)));
  }

  /** The rule is named before it is written, so that a definition can refer to itself. */
  #reference(pointer: string): string {
    const known = this.#references.get(pointer);
    if (known) return known;
    const index = this.#rules.push("") - 1;
    this.#references.set(pointer, `r${index}`);
    this.#rules[index] = this.value(resolvePointer(this.#root, pointer));
    return `r${index}`;
  }

  #typed(type: string, schema: Keywords): string {
    switch (type) {
      case "object":
        return schema.properties || schema.required ? this.#record(schema) : this.#dictionary(schema);
      case "array":
        return this.#list(schema);
      case "string":
        return `"\\"" char${this.#repeats(schema.minLength ?? 0, schema.maxLength, "Length")} "\\""`;
      case "integer":
        return integerRule(schema);
      default:
        return type;
    }
  }

  #repeats(min: number, max: number | undefined, keyword: "Length" | "Items"): string {
    if (max !== undefined && max < min) throw new UserError(`The JSON Schema has a max${keyword} below its minimum.`);
    if (min > MAX_COUNTED_REPEATS) this.unenforced.add(`min${keyword}`);
    const hasMax = max !== undefined && max <= MAX_COUNTED_REPEATS;
    if (max !== undefined && !hasMax) this.unenforced.add(`max${keyword}`);
    return `{${Math.min(min, MAX_COUNTED_REPEATS)},${hasMax ? max : ""}}`;
  }

  #list({ items, minItems = 0, maxItems }: Keywords): string {
    if (maxItems === 0) return literal("[]");
    const item = this.value(items);
    const repeats = this.#repeats(Math.max(0, minItems - 1), maxItems && maxItems - 1, "Items");
    return `"[" space ( ${item} ( "," space ${item} )${repeats} space )${minItems > 0 ? "" : "?"} "]"`;
  }

  #dictionary({ additionalProperties }: Keywords): string {
    if (additionalProperties === false) return literal("{}");
    const entry = `string ": " ${this.value(additionalProperties)}`;
    return `"{" space ( ${entry} ( "," space ${entry} )* space )? "}"`;
  }

  /** Properties come in the schema's order, and each optional one may be left out. */
  #record({ properties = {}, required = [], additionalProperties }: Keywords): string {
    const names = [...new Set([...Object.keys(properties), ...required])];
    // Built from the end: what may follow when no property has been written yet, and when one has.
    let opening = `"}"`;
    let following = `space "}"`;
    for (const name of names.toReversed()) {
      const schema = Object.hasOwn(properties, name) ? properties[name] : additionalProperties;
      if (schema === false) continue;
      const entry = `${literal(`${JSON.stringify(name)}: `)} ${this.value(schema)} ${following}`;
      const isOptional = !required.includes(name);
      opening = this.#rule(isOptional ? `${entry} | ${opening}` : entry);
      following = this.#rule(isOptional ? `"," space ${entry} | ${following}` : `"," space ${entry}`);
    }
    return `"{" space ${opening}`;
  }
}

/** Of an integer's bounds, only its sign is enforced. */
function integerRule({ minimum = -1, exclusiveMinimum }: Keywords): string {
  const lowest = typeof exclusiveMinimum === "number" ? exclusiveMinimum + 1 : minimum;
  if (lowest > 0) return "positive";
  return lowest === 0 ? "natural" : "integer";
}

export interface JsonGrammar {
  grammar: string;
  /** The schema's keywords that the grammar does not hold a model to. */
  unenforced: string[];
}

/** A grammar for the JSON texts that follow `schema`. `frame` builds its root from the expression for such a text. */
export function jsonGrammar(schema: unknown, frame = (json: string): string => json): JsonGrammar {
  const writer = new GrammarWriter(schema);
  const root = frame(writer.value(schema));
  return { grammar: `root ::= ${root}\n${writer.rules}`, unenforced: [...writer.unenforced] };
}
