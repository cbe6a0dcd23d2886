import { type Config, Features } from "./schema.ts";

type FeatureName = keyof NonNullable<Config["features"]>;

const ON_BY_DEFAULT: FeatureName[] = ["multi_agent", "shell_tool", "view_image", "hooks", "plugins", "other_agents"];
const OLDER_SPELLINGS: FeatureName[] = ["web_search_request", "web_search_cached", "codex_hooks"];

export interface FeatureState {
  name: string;
  description: string | null;
  stage: "stable" | "deprecated";
  enabled: boolean;
  defaultEnabled: boolean;
}

/** Each key of `[features]` that has an effect. */
export function listFeatures({ features = {} }: Config): FeatureState[] {
  return Features()
    .keyof()
    .options.map((name) => ({
      name,
      description: Features().shape[name].description ?? null,
      stage: OLDER_SPELLINGS.includes(name) ? "deprecated" : "stable",
      enabled: features[name] ?? ON_BY_DEFAULT.includes(name),
      defaultEnabled: ON_BY_DEFAULT.includes(name),
    }));
}
