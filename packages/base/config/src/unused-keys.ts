import { isRecord } from "@codex/protocol";
import { type KeyPath, valueAt } from "./tables.ts";

/** Keys for things that this program never does. Switching one off asks for what the user already has. */
const SWITCHES = new Set(["analytics", "apps", "check_for_update_on_startup", "features", "feedback", "otel"]);

/** `profiles` is read as layers of its own. `notice` records which of Codex CLI's notices were dismissed. */
const NOT_SETTINGS = new Set(["profiles", "notice"]);

function isOff(value: unknown): boolean {
  return isRecord(value) ? Object.values(value).every(isOff) : value === false || value === "none";
}

function dropped(written: unknown, kept: unknown, parent: KeyPath): KeyPath[] {
  if (!isRecord(written) || !isRecord(kept)) return [];
  return Object.keys(written).flatMap((key) => {
    const path = [...parent, key];
    return Object.hasOwn(kept, key) ? dropped(written[key], kept[key], path) : [path];
  });
}

/** The keys that validation dropped, and that the user would expect to do something. */
export function unusedKeys(written: unknown, kept: unknown): KeyPath[] {
  return dropped(written, kept, []).filter((path) => {
    const top = path[0] ?? "";
    return !NOT_SETTINGS.has(top) && !(SWITCHES.has(top) && isOff(valueAt(written, path)));
  });
}
