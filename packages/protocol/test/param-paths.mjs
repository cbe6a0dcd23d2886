const MAX_DEPTH = 3;

/** A JSON Schema, and each schema that it refers to, offers as a choice or gives its entries. */
function forms(schema, definitions) {
  if (typeof schema !== "object" || schema === null) return [];
  const referred = schema.$ref && definitions[schema.$ref.split("/").at(-1)];
  const inner = [referred, schema.anyOf, schema.oneOf, schema.allOf, schema.items].flat();
  return [schema, ...inner.flatMap((each) => forms(each, definitions))];
}

/** The dotted paths of the fields that a JSON Schema names. */
export function paramPaths(schema, definitions = {}, depth = 1) {
  const fields = forms(schema, definitions).flatMap((form) => Object.entries(form.properties ?? {}));
  const paths = fields.flatMap(([name, field]) => {
    const below = depth < MAX_DEPTH ? paramPaths(field, definitions, depth + 1) : [];
    return [name, ...below.map((path) => `${name}.${path}`)];
  });
  return [...new Set(paths)];
}
