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
/** Otherwise PowerShell ends with 1 for any failure of its last command, and a hook's 2 would not block. */
const KEEP_EXIT_CODE = "\nif (-not $?) { if ($LASTEXITCODE) { exit $LASTEXITCODE }; exit 1 }";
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
  const name = win32.parse(shell).name.toLowerCase();
  if (name === "pwsh" || name === "powershell") return "powershell";
  return name === "cmd" ? "cmd" : "posix";
}

/** The command line on which `shell` runs `script`. */
export function shellArgv(shell: string, script: string): string[] {
  const syntax = shellSyntax(shell);
  if (syntax === "powershell") return [shell, "-NoLogo", "-NoProfile", "-Command", USE_UTF8, script, KEEP_EXIT_CODE];
  return [shell, ...(syntax === "cmd" ? CMD_FLAGS : ["-c"]), script];
}

/** For a line from the user's config, which `/bin/sh` runs wherever there is one. */
export function systemShellArgv(script: string): string[] {
  return shellArgv(windowsShell() ?? "/bin/sh", script);
}
