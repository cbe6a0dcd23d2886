import { type ChildProcess, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, delimiter, isAbsolute } from "node:path";
import { findPrograms, isExecutable } from "@codex/sandboxing";

/** Models write POSIX syntax, so fish and the like cannot run their commands. */
const POSIX_SHELLS = ["bash", "zsh", "sh", "dash", "ksh"];
const SHELL_FOLDERS = "/bin:/usr/bin:/usr/local/bin:/opt/homebrew/bin:/run/current-system/sw/bin";
const SYSTEM_FOLDER = /^(\/usr(\/local)?)?\/s?bin\/?$/;
/** These describe the shell that was asked, not the user's set-up. */
const TRANSIENT = ["_", "OLDPWD", "PWD", "SHLVL"];

const CAPTURE_TIMEOUT_MS = 5000;
const MAX_CAPTURE_BYTES = 4 * 1024 * 1024;
/** The marks set the listing apart from whatever the profile prints. They hold NULs, so no value can fake them. */
const LIST_VARIABLES = String.raw`printf '\000codex-env\000'; /usr/bin/env -0 && printf '\000codex-end\000'`;
const [START_MARK, END_MARK] = ["\0codex-env\0", "\0codex-end\0"];

/** Where users export variables too, though a login shell with no terminal does not read it. */
const RC_FILES: Record<string, string> = { bash: "$HOME/.bashrc", zsh: "${ZDOTDIR:-$HOME}/.zshrc" };

/**
 * Each step ends with a listing. The first is kept in case the rc file exits, hangs or starts another shell. The second
 * is printed with or without such a file.
 */
function captureSteps(shell: string): string[] {
  const rcFile = RC_FILES[basename(shell)];
  if (rcFile === undefined) return [LIST_VARIABLES];
  return [LIST_VARIABLES, `[ -r "${rcFile}" ] && . "${rcFile}" >/dev/null; ${LIST_VARIABLES}`];
}

/** The listings that are complete. */
function listingsIn(output: string): string[] {
  const ended = output.split(END_MARK).slice(0, -1);
  return ended.map((text) => text.slice(text.indexOf(START_MARK) + START_MARK.length));
}

/** The system's own copy of a POSIX shell that is named by `name` or lies at that path. */
export function systemShell(name: string): string | undefined {
  if (!POSIX_SHELLS.includes(basename(name))) return undefined;
  return [...findPrograms(basename(name), SHELL_FOLDERS)].find((path) => name === path || name === basename(path));
}

/** The user's shell and the variables that its profile and rc file set. Those are slow, so they run once for all threads. */
export class ShellEnvironment {
  readonly shell: string;
  /** The variables that we were started with. */
  readonly inherited: NodeJS.ProcessEnv;
  /** What `login` gives, once it has. */
  captured: NodeJS.ProcessEnv | undefined;
  readonly #timeoutMs: number;
  #login: Promise<NodeJS.ProcessEnv> | undefined;
  #abandonCapture: (() => void) | undefined;

  constructor({ env, timeoutMs = CAPTURE_TIMEOUT_MS }: { env: NodeJS.ProcessEnv; timeoutMs?: number }) {
    const { SHELL = "" } = env;
    const usable = isAbsolute(SHELL) && POSIX_SHELLS.includes(basename(SHELL)) && isExecutable(SHELL);
    this.shell = usable ? SHELL : (systemShell("bash") ?? "/bin/sh");
    this.inherited = { ...env };
    this.#timeoutMs = timeoutMs;
  }

  /** Starts the capture, so that the first command need not wait for all of it. */
  warm(): void {
    void this.login();
  }

  /** The login shell's variables, or the inherited ones if the profile fails or takes too long. Never rejects. */
  login(): Promise<NodeJS.ProcessEnv> {
    this.#login ??= this.#capture().then(
      (listing) => (listing === null ? this.inherited : (this.captured = this.#merge(listing))),
      () => this.inherited,
    );
    return this.#login;
  }

  /** Ends a capture that is still running. It does not wait. */
  close(): void {
    this.#login ??= Promise.resolve(this.inherited);
    this.#abandonCapture?.();
  }

  #capture(): Promise<string | null> {
    return new Promise((settle) => {
      const { HOME } = this.inherited;
      // Not in the project: a profile runs with no sandbox, and some act on files in the working folder.
      const cwd = HOME && existsSync(HOME) ? HOME : "/";
      const steps = captureSteps(this.shell);
      const child = spawn(this.shell, ["-l", "-c", steps.join("; ")], {
        cwd,
        env: this.inherited,
        detached: true,
        stdio: ["ignore", "pipe", "ignore"],
      });
      let output = "";
      const finish = (): void => {
        clearTimeout(timer);
        this.#abandonCapture = undefined;
        child.stdout.destroy();
        child.unref();
        settle(listingsIn(output).at(-1) ?? null);
      };
      const abandon = (): void => {
        killGroup(child);
        finish();
      };
      const timer = setTimeout(abandon, this.#timeoutMs);
      this.#abandonCapture = abandon;
      child.on("error", finish).on("close", finish);
      child.stdout.setEncoding("utf8").on("data", (text: string) => {
        output += text;
        if (listingsIn(output).length === steps.length) finish();
        else if (output.length > MAX_CAPTURE_BYTES) abandon();
      });
    });
  }

  #merge(listing: string): NodeJS.ProcessEnv {
    const variables: NodeJS.ProcessEnv = {};
    for (const entry of listing.split("\0")) {
      const name = entry.slice(0, Math.max(entry.indexOf("="), 0));
      if (name !== "" && !TRANSIENT.includes(name)) variables[name] = entry.slice(name.length + 1);
    }
    return { ...variables, PATH: mergePaths(this.inherited.PATH ?? "", variables.PATH ?? "") };
  }
}

/**
 * A profile often resets PATH. What the caller had put ahead of the system's folders, such as an active virtualenv,
 * stays ahead, and nothing of the caller's is lost.
 */
function mergePaths(inherited: string, login: string): string {
  const folders = inherited.split(delimiter);
  const firstSystem = folders.findIndex((folder) => SYSTEM_FOLDER.test(folder));
  const preferred = firstSystem < 0 ? folders : folders.slice(0, firstSystem);
  return [...new Set([...preferred, ...login.split(delimiter), ...folders])].filter(Boolean).join(delimiter);
}

function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid !== undefined && pid > 1) process.kill(-pid, "SIGKILL");
  } catch {
    // It has ended.
  }
}
