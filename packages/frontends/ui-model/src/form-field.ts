// One field of a form that an MCP server sent.
import { type Infer, lazy } from "@codex/protocol";
import * as z from "zod";

export type FieldValue = string | number | boolean | string[];

export const FormSchema = lazy(() => {
  const titled = z.array(z.object({ const: z.string(), title: z.string() }));
  const options = z
    .object({ enum: z.array(z.string()), enumNames: z.array(z.string()), oneOf: titled, anyOf: titled })
    .partial();
  const limit = z.number().optional();
  const field = options.extend({
    type: z.string(),
    title: z.string().optional(),
    description: z.string().optional(),
    default: z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]).optional(),
    format: z.string().optional(),
    items: options.optional(),
    minimum: limit,
    maximum: limit,
    minLength: limit,
    maxLength: limit,
    minItems: limit,
    maxItems: limit,
  });
  return z.object({ properties: z.record(z.string(), field), required: z.array(z.string()).default([]) });
});
export type Field = Infer<typeof FormSchema>["properties"][string];

/** Empty for a field that is typed. */
export function optionsOf(field: Field): { label: string; value: string | boolean }[] {
  if (field.type === "boolean")
    return [
      { label: "Yes", value: true },
      { label: "No", value: false },
    ];
  const { oneOf, anyOf, enum: values = [], enumNames } = field.items ?? field;
  const titled = (oneOf ?? anyOf)?.map(({ title, const: value }) => ({ label: title, value }));
  return titled ?? values.map((value, index) => ({ label: enumNames?.[index] ?? value, value }));
}

function rangeProblem(
  amount: number,
  least: number | undefined,
  most: number | undefined,
  unit: string,
): string | null {
  if (least !== undefined && amount < least) return `at least ${least}${unit}`;
  return most !== undefined && amount > most ? `at most ${most}${unit}` : null;
}

function formatProblem(text: string, format: string | undefined): string | null {
  if (format === "email" && !z.email().safeParse(text).success) return "an e-mail address";
  if (format === "uri" && !URL.canParse(text)) return "an address such as https://example.com";
  if (format === "date" && !z.iso.date().safeParse(text).success) return "a date such as 2030-01-31";
  if (format === "date-time" && !z.iso.datetime({ offset: true }).safeParse(text).success)
    return "a time such as 2030-01-31T12:00:00Z";
  return null;
}

export function typedValue({ type }: Field, text: string): FieldValue {
  return type === "number" || type === "integer" ? Number(text) : text;
}

/** What the field wants instead, as a phrase. Null if the value will do. */
export function problemWith(value: FieldValue, field: Field): string | null {
  if (typeof value === "boolean") return null;
  if (Array.isArray(value)) return rangeProblem(value.length, field.minItems, field.maxItems, " of the choices");
  if (typeof value === "string")
    return (
      formatProblem(value, field.format) ?? rangeProblem(value.length, field.minLength, field.maxLength, " characters")
    );
  if (field.type === "integer" && !Number.isInteger(value)) return "a whole number";
  return Number.isFinite(value) ? rangeProblem(value, field.minimum, field.maximum, "") : "a number";
}
