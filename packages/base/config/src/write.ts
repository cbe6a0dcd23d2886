// A client's write: which file it may touch, and whether a stronger layer hides what it wrote.
import { basename, dirname, isAbsolute, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { realPath } from "@codex/host";
import { type ConfigEdit, type ConfigWriteResponse, isRecord, UserError } from "@codex/protocol";
import { ConfigWriteError, editConfigFile, type KeyEdit, refusingAs } from "./edit.ts";
import { sourceName } from "./layer.ts";
import { loadConfig, type LoadedConfig, type LoadOptions } from "./load.ts";
import { type Table, valueAt } from "./tables.ts";
import { parseKey } from "./toml.ts";
import { configView, layerMetadata, shownValues } from "./view.ts";

const MAX_DEPTH = 32;

export interface ConfigWrite {
  edits: ConfigEdit[];
  filePath?: string | null;
  expectedVersion?: string | null;
  /** Gets the file's values, and throws a `UserError` to refuse the write. */
  check?: (before: Table, after: Table) => void;
}

function targetFile(filePath: string | null | undefined, codexHome: string): string {
  const userFile = join(codexHome, "config.toml");
  if (filePath == null || (isAbsolute(filePath) && realPath(filePath) === realPath(userFile))) return userFile;
  const isInHome = isAbsolute(filePath) && realPath(dirname(filePath)) === realPath(codexHome);
  if (isInHome && filePath.endsWith(".config.toml")) return join(codexHome, basename(filePath));
  throw new ConfigWriteError("configLayerReadonly", `Only ${userFile} and the profiles beside it can be written.`);
}

function checkValue(value: unknown, keyPath: string, depth: number): void {
  if (depth > MAX_DEPTH) throw new UserError(`The value is nested more than ${MAX_DEPTH} levels deep.`);
  if (!isRecord(value) && !Array.isArray(value)) return;
  for (const inner of Object.values(value)) {
    if (inner === null) throw new UserError(`The value for ${keyPath} holds a null, which TOML lacks. Leave it out.`);
    checkValue(inner, keyPath, depth + 1);
  }
}

function keyEdit({ keyPath, value, mergeStrategy }: ConfigEdit): KeyEdit {
  const path = parseKey(keyPath);
  checkValue(value, keyPath, path.length);
  return { path, value, merge: mergeStrategy === "upsert" };
}

function findOverride(loaded: LoadedConfig, file: string, edits: KeyEdit[]): ConfigWriteResponse["overriddenMetadata"] {
  const { layers } = loaded;
  const index = layers.findIndex(({ source }) => "file" in source && source.file === file);
  const own = layers[index];
  if (!own) return null;
  const effective = layers.map(shownValues);
  for (const { path } of edits) {
    const strongest = effective.findLastIndex((values) => valueAt(values, path) !== undefined);
    const layer = layers[strongest];
    if (!layer || strongest <= index) continue;
    if (isDeepStrictEqual(valueAt(effective[strongest], path), valueAt(effective[index], path))) continue;
    return {
      message: `Saved, but the value in ${sourceName(layer.source)} wins.`,
      overridingLayer: layerMetadata(layer),
      effectiveValue: valueAt(configView(loaded), path),
    };
  }
  return null;
}

function serversIn({ mcp_servers: servers }: Table, { reachable }: { reachable: boolean }): string[] {
  const isReachable = (entry: unknown): boolean => isRecord(entry) && Boolean(entry.command ?? entry.url);
  return isRecord(servers) ? Object.keys(servers).filter((name) => isReachable(servers[name]) === reachable) : [];
}

/** Codex CLI reads the same file, and does not start while a server in it has neither a command nor an address. */
async function checkServers(before: Table, after: Table, file: string, options: LoadOptions): Promise<void> {
  const partialBefore = serversIn(before, { reachable: false });
  const partial = serversIn(after, { reachable: false }).filter((name) => !partialBefore.includes(name));
  if (partial.length === 0) return;
  const { layers } = await loadConfig(options);
  const others = layers.filter(
    ({ source }) => (source.kind === "system" || source.kind === "user") && source.file !== file,
  );
  const defined = others.flatMap(({ written }) => serversIn(written, { reachable: true }));
  const name = partial.find((each) => !defined.includes(each));
  if (name === undefined) return;
  throw new UserError(
    `The MCP server ${name} would have no command or url in ${file}. If a project or a plugin brings it, change it there.`,
  );
}

/** Throws a `ConfigWriteError` if it is refused. */
export async function writeConfig(write: ConfigWrite, options: LoadOptions): Promise<ConfigWriteResponse> {
  const filePath = targetFile(write.filePath, options.codexHome);
  const edits = await refusingAs("configValidationError", () => write.edits.map(keyEdit));
  const version = await editConfigFile(filePath, edits, {
    expectedVersion: write.expectedVersion,
    check(before, after) {
      write.check?.(before, after);
      return checkServers(before, after, filePath, options);
    },
  });
  // The write has been made, even if another layer is broken.
  const loaded = await loadConfig(options).catch(() => null);
  const overriddenMetadata = loaded && findOverride(loaded, filePath, edits);
  return { status: overriddenMetadata ? "okOverridden" : "ok", version, filePath, overriddenMetadata };
}
