// Scripts for PowerShell and cmd. They are not parsed, so what is found here may only restrict a command or save its files.

const SHELL = /(^|[\\/])(pwsh|powershell|cmd)(\.exe)?$/i;
const TOKEN = /"[^"]*"|'[^']*'|[;|&\n(){},]|[^\s;|&(){},"']+/g;
const STATEMENT_END = /^[;|&\n{}]$/;
const REMOVES = /^(Remove-Item|ri|rm|del|erase|rd|rmdir)$/i;
/** PowerShell takes any start of a parameter's name, and cmd takes switches with no space between them. */
const SWEEPING = /^(-r(e\w*|f)?|-fo\w*|(\/[a-z])*\/[sqf](\/[a-z])*)(:|$)/i;
const OPTION = /^(-|(\/[a-z])+(:\w+)?$)/i;
const WIPES =
  /\b(Format-Volume|Clear-Disk|Remove-Partition|Clear-RecycleBin|diskpart|format(\.com)? +[a-z]:)|\s\/(MIR|PURGE)\b|Directory\]::Delete\(/i;

export interface Removal {
  /** With forward slashes. Null for one that a variable, an expression or a pipe gives. */
  paths: (string | null)[];
  /** It is recursive or forced, or takes all that a pipe gives it. */
  isSweeping: boolean;
}

/** The arguments of a Windows shell, among which is its script. Null for any other program. */
export function windowsShellArguments([program, ...args]: (string | null)[]): string[] | null {
  return SHELL.test(program ?? "") ? args.map((arg) => arg ?? "$unknown") : null;
}

export function removalsIn(script: string): Removal[] {
  const removals: Removal[] = [];
  let current: Removal | undefined;
  let isPiped = false;
  for (const [token] of script.matchAll(TOKEN)) {
    if (STATEMENT_END.test(token)) {
      current = undefined;
      isPiped = token === "|" || (isPiped && token === "{");
    } else if (!current) {
      if (REMOVES.test(token)) removals.push((current = { paths: isPiped ? [null] : [], isSweeping: isPiped }));
    } else if (OPTION.test(token)) {
      current.isSweeping ||= SWEEPING.test(token);
    } else if (!/^[,)]$/.test(token)) {
      const path = token.replace(/^(["'])(.*)\1$/s, "$2").replaceAll("\\", "/");
      current.paths.push(/^[~(]|[$%]/.test(path) ? null : path);
    }
  }
  return removals;
}

/** Whether it removes folders by means that name no path in the usual way. */
export function wipes(script: string): boolean {
  return WIPES.test(script);
}
