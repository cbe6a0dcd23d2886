// The settings that are whole files of text, for a client with no editor at hand.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { agreeToSettings, findProject, readOptionalText, withSettingsLock } from "@codex/config";
import { checkFolder } from "@codex/core";
import { isWithin, realPath, replaceFile, sha256Hex } from "@codex/host";
import { errorMessage, type ParsedParams, type SettingsFile, UserError } from "@codex/protocol";
import type { Handlers } from "../handler.ts";

type FileLocation = Pick<SettingsFile, "scope" | "path">;

const SHARED_FILE_MODE = 0o644;

function instructionFile(folder: string): string {
  const override = join(folder, "AGENTS.override.md");
  return existsSync(override) ? override : join(folder, "AGENTS.md");
}

function placesOf({ cwd, kind }: ParsedParams<"settingsFile/list">, codexHome: string): FileLocation[] {
  const { root, folders } = findProject(checkFolder(cwd));
  const isHooks = kind === "hooks";
  const own = isHooks ? [join(codexHome, "hooks.json")] : [instructionFile(codexHome)];
  const older = join(codexHome, "instructions.md");
  if (!isHooks && existsSync(older)) own.unshift(older);
  const inProject = folders
    .map((folder) => (isHooks ? join(folder, ".codex", "hooks.json") : instructionFile(folder)))
    .filter((path, index) => (index === 0 || existsSync(path)) && !own.includes(path))
    // A project's link must not lead a write to the user's other files.
    .filter((path) => isWithin(realPath(root), realPath(path)));
  return [
    ...own.map((path): FileLocation => ({ scope: "user", path })),
    ...inProject.map((path): FileLocation => ({ scope: "project", path })),
  ];
}

function read(place: FileLocation): SettingsFile {
  const text = readOptionalText(place.path) ?? "";
  return { ...place, text, version: sha256Hex(text) };
}

/** `change` gets the file as it is while the lock is held, and gives its new text. */
export async function rewriteSettingsFile(
  { path, ...params }: ParsedParams<"settingsFile/list"> & { path: string },
  codexHome: string,
  change: (file: SettingsFile) => string,
): Promise<SettingsFile> {
  const place = placesOf(params, codexHome).find((each) => each.path === path);
  if (!place)
    throw new UserError(`${path} is not one of the ${params.kind} files that can be edited in ${params.cwd}.`);
  return withSettingsLock(codexHome, path, () => {
    const text = change(read(place));
    const exists = existsSync(path);
    const hasCrlf = exists && readFileSync(path).includes("\r\n");
    const mode = !exists && place.scope === "project" ? SHARED_FILE_MODE : undefined;
    const bytes = Buffer.from(hasCrlf ? text.replaceAll(/\r?\n/g, "\r\n") : text);
    replaceFile(path, bytes, mode);
    if (params.kind === "hooks" && place.scope === "project") agreeToSettings(codexHome, path, bytes);
    return read(place);
  });
}

function checkJson(text: string): void {
  try {
    JSON.parse(text);
  } catch (error) {
    throw new UserError(`Not saved, since this is not valid JSON: ${errorMessage(error)}`);
  }
}

export const settingsFileHandlers = {
  "settingsFile/list": (params, { services }) => ({ data: placesOf(params, services.codexHome).map(read) }),

  "settingsFile/write": ({ text, expectedVersion, ...params }, { services }) =>
    rewriteSettingsFile(params, services.codexHome, ({ path, version }) => {
      if (version !== expectedVersion) throw new UserError(`Not saved: ${path} has changed since it was read.`);
      if (params.kind === "hooks") checkJson(text);
      return text;
    }),
} satisfies Partial<Handlers>;
