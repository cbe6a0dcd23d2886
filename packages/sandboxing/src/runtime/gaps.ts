// What the sandbox on Windows cannot enforce. No command runs in it until the user has accepted each gap by name.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readTextOrEmpty, replaceFile } from "@codex/host";
import { tryOr } from "@codex/protocol";
import * as z from "zod";

/** An acceptance is stored by name. So a gap that widens needs a new name. */
export const WINDOWS_GAPS = {
  network:
    "A command can get round the network filter, and so send out what it can read: by DNS, network shares, WSL, an incoming connection or code written for the purpose.",
  "shared-account":
    "All commands share one Windows account. A command can read other projects' files and caches, use the rights and hosts of other threads' commands, and leave files and settings in that account, even under read-only.",
  "other-users":
    "Other users of this computer share that account. Through it they can read and change each project that commands were allowed to write.",
  "open-folders":
    "A command can write any folder, drive or named pipe that is open to Everyone, such as a FAT drive, even under read-only. Windows' own open folders are closed to it.",
  "replaced-files":
    "If you create or replace a hidden or protected file while a command runs, the command can reach the file until codex notices.",
  loopback: "A command can reach every server on this computer.",
} as const;

export type WindowsGap = keyof typeof WINDOWS_GAPS;

const NAMES = Object.keys(WINDOWS_GAPS) as WindowsGap[];

/** No policy lets a command or a file tool read or write the state folder. */
const fileIn = (stateFolder: string): string => join(stateFolder, "accepted-gaps.json");

/** The gaps of a sandbox that is set up in this way. */
export function gapsOf({ isLoopbackOpen }: { isLoopbackOpen: boolean }): WindowsGap[] {
  return NAMES.filter((name) => name !== "loopback" || isLoopbackOpen);
}

/** A file that cannot be read accepts nothing. */
export function acceptedGaps(stateFolder: string | undefined): WindowsGap[] {
  if (!stateFolder) return [];
  const stored = z.object({ version: z.literal(1), accepted: z.array(z.string()) });
  const names: string[] = tryOr(() => stored.parse(JSON.parse(readTextOrEmpty(fileIn(stateFolder)))).accepted, []);
  return NAMES.filter((name) => names.includes(name));
}

export function unacceptedGaps(setup: { isLoopbackOpen: boolean }, stateFolder: string | undefined): WindowsGap[] {
  const accepted = acceptedGaps(stateFolder);
  return gapsOf(setup).filter((name) => !accepted.includes(name));
}

/** Replaces what was accepted before. */
export function saveAcceptedGaps(stateFolder: string, accepted: WindowsGap[]): void {
  if (accepted.length === 0) rmSync(fileIn(stateFolder), { force: true });
  else replaceFile(fileIn(stateFolder), `${JSON.stringify({ version: 1, accepted })}\n`);
}
