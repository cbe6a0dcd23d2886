// How Windows' shells name programs and files, in the terms of `shell-words.ts`. Elsewhere these change nothing.
import { basename } from "node:path";
import { IS_WINDOWS, programFiles } from "@codex/host";

/** `npm` for `C:\nodejs\NPM.cmd`. */
export function programName(path: string): string {
  const name = basename(path);
  return IS_WINDOWS ? name.toLowerCase().replace(/\.(exe|com|cmd|bat)$/, "") : name;
}

/** The files that a shell may run for a program's path. */
export function programPaths(path: string): string[] {
  return IS_WINDOWS ? [path, `${path}.ps1`, ...programFiles(path)] : [path];
}

/** On Windows the shell may be bash, PowerShell or cmd, so a script is also read with the paths and variables of the last two. */
export function readingsOf(script: string): string[] {
  if (!IS_WINDOWS) return [script];
  const posix = script
    .replaceAll(/\\(?![\s"'])/g, "/")
    .replaceAll(/%~dp0|\$PSScriptRoot/gi, "${_folder}/")
    .replaceAll(/%(\w+)%|\$env:(\w+)/gi, "${$1$2}")
    .replaceAll(/(?<=^|[\s;&|])(@|call )/gim, "");
  return [...new Set([script, posix])];
}

/** The script that cmd or PowerShell is given in `args`. */
export function windowsScript(name: string, args: string[]): string | undefined {
  if (!IS_WINDOWS || !/^(cmd|powershell|pwsh)$/.test(name)) return undefined;
  const flag = args.findIndex((arg) => /^(\/\/?[ck]|-c(ommand)?)$/i.test(arg));
  return flag < 0 ? undefined : args.slice(flag + 1).join(" ");
}
