import type { Config } from "@codex/config";
import { bareModelName, listModels, type ProviderEnvironment } from "@codex/models";
import type { ThreadSettings } from "./settings.ts";

const FAMILY = /^(sonnet|opus|haiku|fable)(?:plan)?(?:\[1m\])?$/i;

/** `claude-3-7-sonnet` and `claude-sonnet-4-5-20250929` give `3.7` and `4.5`. */
function versionOf(model: string): string {
  return (bareModelName(model).match(/(?<!\d)\d{1,2}(?!\d)/g) ?? []).join(".");
}

/**
 * The name to ask the parent's provider for. A family such as `sonnet` is its newest model there. Undefined, for the
 * parent's own model, if the provider lacks the family, or a model that `isOptional`. No other provider is tried, since
 * a role must not send the work to one that the user did not choose.
 */
export async function roleModel(
  { model: name, isModelOptional: isOptional }: { model?: string | undefined; isModelOptional?: boolean | undefined },
  parent: ThreadSettings,
  config: Config,
  environment: ProviderEnvironment,
): Promise<string | undefined> {
  if (name === undefined || Object.hasOwn(config.model_aliases ?? {}, name)) return name;
  const family = FAMILY.exec(name)?.[1]?.toLowerCase();
  if (!family && !(isOptional && name.startsWith("claude-"))) return name;
  const undated = (model: string): string => bareModelName(model).replace(/-\d{8}$/, "");
  const fits = (model: string): boolean =>
    family
      ? model === name || new RegExp(`^claude-.*${family}`).test(undated(model))
      : undated(model) === undated(name);
  if (fits(parent.model)) return undefined;
  const offered = await listModels(parent.provider.id, config, environment).catch(() => []);
  const newestFirst = offered
    .flatMap(({ id, hidden }) => (!hidden && fits(id) ? [id] : []))
    .sort((a, b) => versionOf(b).localeCompare(versionOf(a), "en", { numeric: true }) || a.length - b.length);
  return newestFirst[0];
}
