import { isAbsolute, join, win32 } from "node:path";
import { isFile } from "../files/stats.ts";
import { IS_WINDOWS } from "./platform.ts";

/** The best comes first. They are not looked up in PATH, where `bash.exe` starts WSL. */
const SHELLS = [
  ["ProgramFiles", "Git/bin/bash.exe"],
  ["LOCALAPPDATA", "Programs/Git/bin/bash.exe"],
  ["ProgramFiles", "PowerShell/7/pwsh.exe"],
  ["SystemRoot", "System32/WindowsPowerShell/v1.0/powershell.exe"],
  ["SystemRoot", "System32/cmd.exe"],
] as const;

/** Otherwise PowerShell writes to a pipe in the console's old code page. */
const USE_UTF8 = "try { [Console]::OutputEncoding = [Text.UTF8Encoding]::new() } catch {};";
export const CMD_FLAGS = ["/d", "/s", "/c"];

/** On Windows a program gets the user's variables from the system, and not from a shell's profile. */
export const HAS_LOGIN_PROFILE = !IS_WINDOWS;

/** Git Bash where it is installed, or else PowerShell, or else cmd. Null on any other system. */
export function windowsShell(): string | null {
  if (!IS_WINDOWS) return null;
  const paths = SHELLS.map(([variable, path]) => join(process.env[variable] ?? "", path));
  return paths.find((path) => isAbsolute(path) && isFile(path)) ?? "cmd.exe";
}

export function shellSyntax(shell: string): "posix" | "powershell" | "cmd" {
  const name = IS_WINDOWS ? win32.parse(shell).name.toLowerCase() : "";
  if (name === "pwsh" || name === "powershell") return "powershell";
  return name === "cmd" ? "cmd" : "posix";
}

/** The command line on which `shell` runs `script`. The script is its last word. */
export function shellArgv(shell: string, script: string): string[] {
  const flags = { posix: ["-c"], powershell: ["-NoLogo", "-NoProfile", "-Command", USE_UTF8], cmd: CMD_FLAGS };
  return [shell, ...flags[shellSyntax(shell)], script];
}

/** For a line from the user's config, which `/bin/sh` runs wherever there is one. */
export function systemShellArgv(script: string): string[] {
  return shellArgv(windowsShell() ?? "/bin/sh", script);
}
