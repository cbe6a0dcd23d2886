// The secrets in our own config and in variables.
import { claudeSettings, type Config, type LoadedConfig, otherServers } from "@codex/config";
import { keyVariables } from "@codex/models";
import { isRecord } from "@codex/protocol";
import { type Secret, secretsInTable, secretsOf } from "./recognize.ts";

/** Tables of variables or headers, where a token may have any name. */
const OPEN_TABLES = new Set(["env", "set", "http_headers", "query_params"]);

/** Also those of profiles that are not in use, and of keys that we do not know, and those in other agents' files. */
export function secretsInConfig({ layers, otherAgents }: LoadedConfig): Secret[] {
  const tables = [
    ...layers.map(({ whole, written }) => whole ?? written),
    ...claudeSettings(otherAgents).map(({ table }) => ({ env: table.env })),
    otherServers(otherAgents).servers,
  ];
  return tables.flatMap((table) =>
    secretsInTable(table, (keys) => {
      if (keys.includes("env_http_headers") || keys.at(-1) === "env_key") return "nameAndLook";
      return OPEN_TABLES.has(keys.at(-2) ?? "") ? "nameOrLook" : "name";
    }),
  );
}

/** The variables that the config takes keys from, whatever they are called. */
function keyNames(config: Config): unknown[] {
  const entries = [...Object.values(config.model_providers ?? {}), ...Object.values(config.mcp_servers ?? {})];
  const tokens = entries.map((entry: unknown) => (isRecord(entry) ? entry.bearer_token_env_var : undefined));
  return [...keyVariables(config), ...tokens];
}

export function secretsInVariables(env: NodeJS.ProcessEnv, config: Config): Secret[] {
  const keys = keyNames(config);
  return Object.entries(env).flatMap(([name, value = ""]) =>
    keys.includes(name)
      ? secretsOf("token", value, "name").map((secret) => ({ ...secret, name, onlyAfter: secret.onlyAfter && name }))
      : secretsOf(name, value, "name"),
  );
}
