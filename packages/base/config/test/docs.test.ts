import { expect, test } from "vitest";
import * as z from "zod";
import { Config } from "../src/index.ts";

function typeName(schema) {
  if (Object.keys(schema).join() === "description") return "any";
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeName))].join(" or ");
  if (schema.type === "array") return "list";
  return { object: "table", integer: "number" }[schema.type] ?? schema.type ?? "string";
}

function rows(schema, path = []) {
  if (schema.anyOf && !schema.description) return schema.anyOf.flatMap((each) => rows(each, path));
  const members = Object.entries(schema.properties ?? {});
  const entry = schema.additionalProperties?.anyOf?.[0] ?? schema.additionalProperties;
  if (entry?.properties) members.push(["<name>", entry]);
  if (members.length > 0) return members.flatMap(([key, member]) => rows(member, [...path, key]));
  return [`| \`${path.join(".")}\` | ${typeName(schema)} | ${schema.description} |`];
}

test("the list of config keys is current (scripts/test -u rewrites it)", async () => {
  const table = rows(z.toJSONSchema(Config())).join("\n");
  expect(table).not.toContain("undefined");
  const intro =
    "Every key that has an effect. [Configuration](config.md) says where they go. This page is generated from the schema.";
  await expect(`# Config keys\n\n${intro}\n\n| Key | Type | Meaning |\n|---|---|---|\n${table}\n`).toMatchFileSnapshot(
    "../../../../docs/reference/config-keys.md",
  );
});
