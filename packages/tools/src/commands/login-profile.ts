// Asks the user's own shell which variables its profile and rc file set.
// The first command waits for this, so it does not use execa, which loads late.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { sendSignal } from "@codex/host";
import { Timeout } from "@codex/protocol";

const MAX_CAPTURE_BYTES = 4 * 1024 * 1024;
/** The marks set the listing apart from whatever the profile prints. They hold NULs, so no value can fake them. */
const LIST_VARIABLES = String.raw`printf "\000codex-env\000"; /usr/bin/env -0 && printf "\000codex-end\000"`;
const [START_MARK, END_MARK] = ["\0codex-env\0", "\0codex-end\0"];
/** These describe the shell that was asked, not the user's set-up. */
const TRANSIENT = ["_", "HISTFILE", "OLDPWD", "PWD", "SHLVL"];

export const POSIX_SHELLS = ["bash", "zsh", "sh", "dash", "ksh"];
/** Shells with a syntax of their own, and the flags with which each reads its start-up files. */
export const OTHER_SHELLS: Record<string, string[]> = { fish: ["-l"], tcsh: [], csh: [] };

/** Where users export variables too, though a login shell with no terminal does not read it. */
const RC_FILES: Record<string, string> = { bash: "$HOME/.bashrc", zsh: "${ZDOTDIR:-$HOME}/.zshrc" };

/**
 * Debian's `.bashrc`, like many, returns early unless the shell is interactive, so a file that tests for that is run by
 * such a shell too. With `HISTFILE` empty, that shell cannot shorten the user's history.
 */
const LIST_AS_INTERACTIVE = `case $(<"$HOME/.bashrc") in *'$-'*|*'\${-'*|*PS1*) HISTFILE= "$BASH" -i -c '{ ${LIST_VARIABLES}; } >&3' 3>&1 >/dev/null;; *) false;; esac`;

/** The user's files that `shell` runs for a capture. They need not exist. */
export function startUpFiles(shell: string, { HOME = "/", ZDOTDIR, XDG_CONFIG_HOME }: NodeJS.ProcessEnv): string[] {
  const inFolder = (folder: string, ...names: string[]): string[] => names.map((name) => join(folder, name));
  switch (basename(shell)) {
    case "bash":
      return inFolder(HOME, ".bash_profile", ".bash_login", ".profile", ".bashrc", ".bash_aliases");
    case "zsh":
      return inFolder(ZDOTDIR || HOME, ".zshenv", ".zprofile", ".zshrc", ".zlogin");
    case "fish":
      return inFolder(XDG_CONFIG_HOME || join(HOME, ".config"), "fish/config.fish");
    case "tcsh":
    case "csh":
      return inFolder(HOME, ".tcshrc", ".cshrc");
    default:
      return inFolder(HOME, ".profile");
  }
}

/**
 * With an rc file there are two listings. The first is kept in case the rc file exits, hangs or starts another shell. The
 * second is printed with or without such a file. Bash gets a third, in the same way.
 */
function captureCall(shell: string): { args: string[]; listings: number } {
  const flags = OTHER_SHELLS[basename(shell)];
  if (flags) return { args: [...flags, "-c", `/bin/sh -c '${LIST_VARIABLES}'`], listings: 1 };
  const rcFile = RC_FILES[basename(shell)];
  if (rcFile === undefined) return { args: ["-l", "-c", LIST_VARIABLES], listings: 1 };
  const script = `${LIST_VARIABLES}; [ -r "${rcFile}" ] && . "${rcFile}" >/dev/null; ${LIST_VARIABLES}`;
  if (basename(shell) !== "bash") return { args: ["-l", "-c", script], listings: 2 };
  const third = `[ -r "${rcFile}" ] && ${LIST_AS_INTERACTIVE} || { ${LIST_VARIABLES}; }`;
  return { args: ["-l", "-c", `${script}; ${third}`], listings: 3 };
}

/** The listings that are complete. */
function listingsIn(output: string): string[] {
  const ended = output.split(END_MARK).slice(0, -1);
  return ended.map((text) => text.slice(text.indexOf(START_MARK) + START_MARK.length));
}

function variablesIn(listing: string): NodeJS.ProcessEnv {
  const variables: NodeJS.ProcessEnv = {};
  for (const entry of listing.split("\0")) {
    const name = entry.slice(0, Math.max(entry.indexOf("="), 0));
    if (name !== "" && !TRANSIENT.includes(name)) variables[name] = entry.slice(name.length + 1);
  }
  return variables;
}

/** Runs `shell` with no sandbox. Null if it listed nothing before it ended, the time was up or `signal` aborted. */
export function captureProfile(
  shell: string,
  env: NodeJS.ProcessEnv,
  { timeoutMs, signal }: { timeoutMs: number; signal: AbortSignal },
): Promise<NodeJS.ProcessEnv | null> {
  return new Promise((settle) => {
    // Not in the project: some profiles act on files in the working folder.
    const cwd = env.HOME && existsSync(env.HOME) ? env.HOME : "/";
    const { args, listings } = captureCall(shell);
    const child = spawn(shell, args, { cwd, env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
    let output = "";
    const finish = (): void => {
      timer.clear();
      signal.removeEventListener("abort", abandon);
      child.stdout.destroy();
      child.unref();
      const listing = listingsIn(output).at(-1);
      settle(listing === undefined ? null : variablesIn(listing));
    };
    const abandon = (): void => {
      if (child.pid !== undefined && child.pid > 1) sendSignal(-child.pid, "SIGKILL");
      finish();
    };
    const timer = new Timeout(abandon, timeoutMs);
    signal.addEventListener("abort", abandon);
    child.on("error", finish).on("close", finish);
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      output += text;
      if (listingsIn(output).length === listings) finish();
      else if (output.length > MAX_CAPTURE_BYTES) abandon();
    });
  });
}
