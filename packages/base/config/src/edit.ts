import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { replaceFile } from "@codex/host";
import { errorMessage, isRecord, OneAtATime, UserError } from "@codex/protocol";
import { readOptionalFile } from "./files.ts";
import { type Layer, readLayer } from "./layer.ts";
import { withSettingsLock } from "./settings-lock.ts";
import { formatKey, type KeyPath, mergeTables, type Table, valueAt } from "./tables.ts";
import { versionOf } from "./view.ts";

const BOM = "\ufeff";

export interface KeyEdit {
  path: KeyPath;
  /** Null removes the key. */
  value: unknown;
  /** Merges a table into the one that is there, instead of replacing it. */
  merge?: boolean;
}

/** As a function, it gets the file's values at the moment of the edit. */
export type Edits = KeyEdit[] | ((written: Table) => KeyEdit[]);

type Reason = "configLayerReadonly" | "configPathNotFound" | "configValidationError" | "configVersionConflict";

/** An edit was refused, and the file is as it was. */
export class ConfigWriteError extends UserError {
  readonly reason: Reason;

  constructor(reason: Reason, message: string) {
    super(message);
    this.reason = reason;
  }
}

/** Gives `reason` to a `UserError` of `action` that has none. */
export async function refusingAs<T>(reason: Reason, action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    const lacksReason = error instanceof UserError && !(error instanceof ConfigWriteError);
    throw lacksReason ? new ConfigWriteError(reason, errorMessage(error)) : error;
  }
}

function newValue(written: Table, { path, value, merge }: KeyEdit): unknown {
  for (let depth = 1; depth < path.length; depth++) {
    const parent = path.slice(0, depth);
    if (isRecord(valueAt(written, parent) ?? {})) continue;
    throw new UserError(`Cannot set ${formatKey(path)}: ${formatKey(parent)} is not a table.`);
  }
  const old = valueAt(written, path);
  return merge && isRecord(old) && isRecord(value) ? mergeTables(old, value) : value;
}

/** No config at all would load with a profile that is missing. */
function checkProfile({ config: { profile }, written }: Layer, before: Table, folder: string): void {
  if (profile === undefined || profile === before.profile || valueAt(written, ["profiles", profile])) return;
  const file = join(folder, `${profile}.config.toml`);
  if (!existsSync(file)) throw new UserError(`There is no profile "${profile}". Create ${file} first.`);
}

interface Conditions {
  expectedVersion?: string | null | undefined;
  /** Gets the file's values, and throws to refuse the edit. */
  check?: (before: Table, after: Table) => Promise<void>;
}

async function applyEdits(file: string, edits: Edits, conditions: Conditions): Promise<string> {
  const { expectedVersion = null, check } = conditions;
  const { setTomlValue } = await import("./edit-toml.ts");
  const { parseAnyToml } = await import("./newer-toml.ts");
  const read = (): Buffer => readOptionalFile(file) ?? Buffer.alloc(0);
  const bytes = read();
  const stored = bytes.toString("utf8");
  if (!Buffer.from(stored).equals(bytes)) throw new UserError(`Cannot edit ${file}: save it as UTF-8 first.`);

  const mark = stored.startsWith(BOM) ? BOM : "";
  const before = stored.slice(mark.length);
  const written = parseAnyToml(before, file);
  if (expectedVersion !== null && expectedVersion !== versionOf(written)) {
    throw new ConfigWriteError("configVersionConflict", `${file} has changed since it was read. Read it again.`);
  }
  const after = (Array.isArray(edits) ? edits : edits(written)).reduce(
    (text, edit) => setTomlValue(text, edit.path, newValue(parseAnyToml(text, file), edit)),
    before,
  );
  const layer = await readLayer({ kind: "user", file }, after);
  checkProfile(layer, written, dirname(file));
  await check?.(written, layer.written);
  // An editor or Codex CLI, which take no lock, may have saved meanwhile.
  if (!read().equals(bytes)) return applyEdits(file, edits, conditions);
  if (after !== before) await refusingAs("configLayerReadonly", () => replaceFile(file, mark + after));
  return versionOf(layer.written);
}

/** Keeps this process's edits in their order, which the lock does not. */
const editQueue = new OneAtATime();

/** Applies edits to a file of the home folder, all or none, and returns its new version. Comments, order and unknown keys stay. */
export function editConfigFile(file: string, edits: Edits, conditions: Conditions = {}): Promise<string> {
  const apply = (): Promise<string> => refusingAs("configValidationError", () => applyEdits(file, edits, conditions));
  return editQueue.run(() => refusingAs("configLayerReadonly", () => withSettingsLock(dirname(file), file, apply)));
}

export function editUserConfig(codexHome: string, edits: Edits): Promise<string> {
  return editConfigFile(join(codexHome, "config.toml"), edits);
}
