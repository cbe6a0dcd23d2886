// Words for where a setting's value comes from.
import type { AppServerClient } from "@codex/app-server-client/browser";
import type { EffectiveSetting } from "@codex/protocol";

/** Whether something stronger than the user's config.toml decides it. */
export function isOverridden({ source }: EffectiveSetting): boolean {
  return !["default", "system", "user"].includes(source);
}

/** Such as "model in /app/.codex/config.toml". */
export function settingSource({ source, file, through }: EffectiveSetting): string {
  const place = source === "user" ? "your config.toml" : (file ?? "the flags that codex was started with");
  return through ? `${through} in ${place}` : place;
}

/** For `saved` values by dotted key, which of them a new thread in `cwd` does not get. Null if it gets all. */
export async function overrideWarning(
  client: AppServerClient,
  cwd: string,
  saved: Record<string, unknown>,
): Promise<string | null> {
  // The save has been made, even if a project's file is broken.
  const read = await client.request("config/effective/read", { cwd, keys: Object.keys(saved) }).catch(() => null);
  const lost = Object.entries(read?.settings ?? {}).filter(
    ([key, setting]) =>
      (isOverridden(setting) || (setting.through !== null && saved[key] !== null)) &&
      JSON.stringify(setting.value) !== JSON.stringify(saved[key]),
  );
  if (lost.length === 0) return null;
  const reasons = lost.map(([key, setting]) => `${key} is decided by ${settingSource(setting)}`);
  return `Saved, but not in effect here: ${reasons.join("; ")}.`;
}
