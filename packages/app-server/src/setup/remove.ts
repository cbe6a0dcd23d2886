import { removeAllAccounts } from "@codex/auth";
import { type Config, editUserConfig, type KeyEdit } from "@codex/config";
import { configuredModel } from "@codex/models";
import { type Result, UserError } from "@codex/protocol";
import type { Call } from "../handler.ts";
import { announceAccount } from "../handlers/account-state.ts";
import { configAt } from "../handlers/config.ts";

/** Its model goes with it, or the next provider would be asked for that. */
function removalEdits(id: string, own: Config, env: NodeJS.ProcessEnv): KeyEdit[] {
  const paths = [
    ["model_providers", id],
    ...(own.model_provider === id ? [["model_provider"]] : []),
    ...(configuredModel(own, "", env).providerId === id ? [["model"]] : []),
  ];
  return paths.map((path) => ({ path, value: null }));
}

export async function removeProvider(id: string, call: Call): Promise<Result<"modelProvider/remove">> {
  const { services } = call;
  const { layers, config } = await configAt(null, services);
  const own = layers.find(({ source }) => source.kind === "user")?.config ?? {};
  const table = Object.entries(own.model_providers ?? {}).find(([name]) => name === id)?.[1];
  if (!table) throw new UserError(`Your config.toml has no provider ${id}.`);
  await editUserConfig(services.codexHome, removalEdits(id, own, services.env));
  if (table.base_url === undefined) return { warnings: [] };
  // A key that was meant for this address must not go to a built-in or a later provider with the same name.
  const { warnings } = await removeAllAccounts(id, services);
  const rest = { ...config, model_providers: { ...config.model_providers, [id]: {} } };
  call.afterResponse(() => announceAccount(id, rest, call));
  return { warnings };
}
