// Instruction files that govern a folder other than the working one. Each is sent when a call first works below it.
import { dirname, join, relative, resolve, sep } from "node:path";
import { findProject, trustOf } from "@codex/config";
import { isWithin, realPath, statsOf } from "@codex/host";
import { textMessage, textOf } from "@codex/protocol";
import type { Access } from "@codex/tools";
import { capBytes } from "../context/budget.ts";
import type { ToolContext } from "../tools/call-scope.ts";
import { DEFAULT_PROJECT_BYTES, instructionFileIn, readFolderInstructions } from "./user-instructions.ts";

const TAG = "<user_instructions folder=";
/** Instructions in these were written by strangers, for work on their own project. */
const DEPENDENCIES = new Set(["node_modules", "site-packages", "vendor", ".git"]);
const MAX_PATH_WORDS = 30;
/** A word of a script that has a slash or follows `cd`. */
const PATH_WORD = /(?<=\bcd )[^\s;&|<>()"'=]+|(?<![^\s;&|<>()"'=])[^\s;&|<>()"'=/]*\/[^\s;&|<>()"'=]*/g;

function foldersOf(access: Access): string[] {
  const folderOf = (path: string): string => (statsOf(path)?.isDirectory() ? path : dirname(path));
  if (access.kind === "read" || access.kind === "write") return access.paths.map(folderOf);
  if (access.kind !== "command") return [];
  const words = (access.script.match(PATH_WORD) ?? []).slice(0, MAX_PATH_WORDS);
  const named = words.map((word) => folderOf(resolve(access.cwd, word))).filter((folder) => statsOf(folder));
  return [access.cwd, ...named.map(realPath)];
}

/** The root of the project that `folder` belongs to: the thread's own, one around that, or one that the user added. */
function rootOf(folder: string, { settings, setup }: ToolContext): string | null {
  const { project_root_markers: markers, projects } = setup.loaded.config;
  const own = realPath(findProject(settings.cwd, markers).root);
  const project = findProject(folder, markers);
  if (trustOf(project, projects) === "untrusted") return null;
  if (isWithin(own, folder)) return own;
  const root = realPath(project.root);
  if (project.isRepository && isWithin(root, own)) return root;
  const added = settings.sandbox.type === "workspaceWrite" ? settings.sandbox.writableRoots : [];
  const around = added.map((each) => realPath(resolve(settings.cwd, each))).find((each) => isWithin(each, folder));
  return around === undefined ? null : [around, root].reduce((a, b) => (isWithin(a, b) ? a : b));
}

/** From `root` down to `folder`, or to the first folder of dependencies. */
function foldersDownTo(root: string, folder: string): string[] {
  const folders = [root];
  for (const name of relative(root, folder).split(sep).filter(Boolean)) {
    if (DEPENDENCIES.has(name)) break;
    folders.push(join(folders.at(-1) ?? root, name));
  }
  return folders;
}

function send(folder: string, root: string, context: ToolContext): void {
  const { history, setup, guard, budget, turn } = context;
  const { config } = setup.loaded;
  const path = instructionFileIn(folder, setup.loaded);
  if (!path) return;
  // The history is the record of what was sent, so this holds across a resume, a rewind and a compaction.
  const told = [...history.items, ...history.waiting]
    .flatMap((item) => (item.type === "message" && item.role === "user" ? [textOf(item.content)] : []))
    .filter((text) => text.startsWith(TAG));
  const opening = `${TAG}${JSON.stringify(folder)}>`;
  if (told.some((text) => text.startsWith(opening))) return;

  const cap = Math.min(config.project_doc_max_bytes ?? DEFAULT_PROJECT_BYTES, capBytes(budget, "instructions"));
  const maxBytes = Math.max(cap - Buffer.byteLength(told.join("")), 0);
  const limits = { root, maxBytes, isHidden: guard.hidesInstructions };
  const { files, warnings, isCut } = readFolderInstructions(folder, guard.place.codexHome, setup.loaded, limits);
  for (const warning of warnings) turn.channel.warnOnce(warning);
  if (files.length === 0 && !isCut) return;
  const lines = [
    opening,
    `From ${files[0]?.path ?? path}, for the files in that folder and below:`,
    ...files.map(({ text }) => text),
    ...(isCut ? ["[There is no room for the rest. Read the file before you change anything there.]"] : []),
    "</user_instructions>",
  ];
  history.addBetweenSteps(textMessage("user", lines.join("\n")));
}

/** Call when a tool has run. What is new reaches the model before its next request. */
export function sendNestedInstructions(access: Access, context: ToolContext): void {
  const { config, trust } = context.setup.loaded;
  const { cwd } = context.settings;
  const touched = new Set(foldersOf(access).filter((folder) => folder !== cwd));
  if (touched.size === 0 || trust === "untrusted" || config.project_doc_max_bytes === 0) return;
  const handled = new Set(findProject(cwd, config.project_root_markers).folders.map(realPath));
  for (const target of touched) {
    const root = handled.has(target) ? null : rootOf(target, context);
    if (root === null) continue;
    for (const folder of foldersDownTo(root, target)) {
      if (!handled.has(folder)) send(folder, root, context);
      handled.add(folder);
    }
  }
}
