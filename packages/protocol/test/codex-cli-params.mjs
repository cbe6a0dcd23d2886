// Prints codex-cli-params.txt from the ClientRequest.json of Codex CLI's `app-server generate-json-schema --experimental`.
import { readFileSync } from "node:fs";
import { paramPaths } from "./param-paths.mjs";

const schema = JSON.parse(readFileSync(process.argv[2], "utf8"));
for (const { properties } of schema.oneOf) {
  console.log([properties.method.enum[0], ...paramPaths(properties.params, schema.definitions)].join(" "));
}
