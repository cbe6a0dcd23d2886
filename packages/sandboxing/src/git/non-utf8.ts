// A folder whose name is not UTF-8 has no path that a string can hold, so the sandbox cannot protect a repository in it.
// Git can use one all the same. The hooks and settings that changed there while commands ran are renamed instead.
import { lstatSync, readdirSync, renameSync } from "node:fs";
import { isUtf8 } from "node:buffer";
import { errorMessage, tryOr } from "@codex/protocol";
import type { Revert } from "../revert/restore.ts";
import { isDuring, type Period } from "./origin.ts";

const SETTINGS = ["config", "config.worktree", "commondir"];

/** Paths here are in Latin-1, with one character for each byte. */
const bytesOf = (path: string): Buffer => Buffer.from(path, "latin1");
const namesIn = (folder: string): string[] => tryOr(() => readdirSync(bytesOf(folder), "latin1"), []);
const isFolder = (path: string): boolean => tryOr(() => lstatSync(bytesOf(path)).isDirectory(), false);

function settingsBelow(folder: string): string[] {
  const names = namesIn(folder);
  const hooks = `${folder}/hooks`;
  const own = [
    ...SETTINGS.map((name) => `${folder}/${name}`),
    ...(isFolder(hooks) ? namesIn(hooks).flatMap((name) => (name.includes(".") ? [] : `${hooks}/${name}`)) : [hooks]),
  ];
  return [
    ...[`${folder}/.git`, ...(names.includes("HEAD") ? own : [])].filter((path) => !isFolder(path)),
    ...names
      .map((name) => `${folder}/${name}`)
      .filter(isFolder)
      .flatMap(settingsBelow),
  ];
}

/** Takes a folder that has subfolders with such names. */
export function takeBackInNonUtf8(parent: string, periods: Period[]): Revert[] {
  const start = Buffer.from(parent).toString("latin1");
  return namesIn(start)
    .filter((name) => !isUtf8(bytesOf(name)) && isFolder(`${start}/${name}`))
    .flatMap((name) => settingsBelow(`${start}/${name}`))
    .filter((file) => tryOr(() => isDuring(periods, lstatSync(bytesOf(file)).ctimeMs), false))
    .map((file) => {
      const [path, suffix] = [bytesOf(file).toString(), `.rejected-${Date.now()}`];
      try {
        renameSync(bytesOf(file), bytesOf(file + suffix));
        return { path, kept: path + suffix };
      } catch (error) {
        return { path, failure: errorMessage(error) };
      }
    });
}
