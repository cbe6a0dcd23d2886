import { basename, delimiter } from "node:path";
import { findCodexHome, ProfileCode, trustedEnvironment, writableTest } from "@codex/config";
import { findPrograms, HAS_LOGIN_PROFILE, IS_WINDOWS, isExecutable, shellArgv, windowsShell } from "@codex/host";
import { captureProfile, OTHER_SHELLS, POSIX_SHELLS, startUpFiles } from "./login-profile.ts";

/** On macOS, Homebrew's bash is many years newer than the system's. */
const SHELL_FOLDERS = "/opt/homebrew/bin:/bin:/usr/bin:/usr/local/bin:/run/current-system/sw/bin";
const SYSTEM_FOLDER = /^(\/usr(\/local)?)?\/s?bin\/?$/;
const CORE_FOLDER = /^(\/usr)?\/bin\/?$/;
const FOLDER_LIST = /(PATH|_DIRS)$/;
const CAPTURE_TIMEOUT_MS = 5000;

/** The system's own copy of a POSIX shell that is named by `name` or lies at that path. */
export function systemShell(name: string): string | undefined {
  if (!POSIX_SHELLS.includes(basename(name))) return undefined;
  return [...findPrograms(basename(name), SHELL_FOLDERS)].find((path) => name === path || name === basename(path));
}

/** Runs a script of the model's. Left to itself, zsh ends one at a pattern with no match or at a word such as `===`. */
export function scriptArgv(shell: string, script: string): string[] {
  if (basename(shell) === "zsh") return [shell, "-o", "nonomatch", "-o", "noequals", "-c", script];
  return shellArgv(shell, script);
}

interface ShellOptions {
  env: NodeJS.ProcessEnv;
  codexHome?: string;
  timeoutMs?: number;
}

/** The shells, and the variables that the user's profile and rc file set. Those are slow, so they run once for all threads. */
export class ShellEnvironment {
  /** For the model's commands. Models write bash, so that is taken wherever it is installed. */
  readonly shell: string;
  /** For what the user wrote, such as a hook: their own shell, if it has POSIX syntax. */
  readonly userShell: string;
  /** The variables that we were started with. */
  readonly inherited: NodeJS.ProcessEnv;
  /** The result of `login`, once it has resolved. */
  captured: NodeJS.ProcessEnv | undefined;
  readonly codexHome: string;
  readonly #loginShell: string;
  readonly #timeoutMs: number;
  readonly #closing = new AbortController();
  #code: ProfileCode | undefined;
  #login: Promise<NodeJS.ProcessEnv> | undefined;

  constructor({ env, codexHome = findCodexHome(env), timeoutMs = CAPTURE_TIMEOUT_MS }: ShellOptions) {
    const { SHELL = "" } = env;
    const isUsable =
      !IS_WINDOWS && isExecutable(SHELL) && (systemShell(SHELL) === SHELL || !writableTest({ env, codexHome })(SHELL));
    const name = isUsable ? basename(SHELL) : "";
    const bash = windowsShell() ?? (name === "bash" ? SHELL : systemShell("bash"));
    this.userShell = POSIX_SHELLS.includes(name) ? SHELL : (bash ?? "/bin/sh");
    this.shell = bash ?? this.userShell;
    this.#loginShell = Object.hasOwn(OTHER_SHELLS, name) ? SHELL : this.userShell;
    this.inherited = { ...env };
    this.codexHome = codexHome;
    this.#timeoutMs = timeoutMs;
  }

  /**
   * The files that the profile would run and that a sandboxed command may have written. While there is one, the profile
   * is not run.
   */
  heldFiles(): string[] {
    if (!HAS_LOGIN_PROFILE) return [];
    this.#code ??= new ProfileCode(startUpFiles(this.#loginShell, this.inherited), this.inherited);
    return this.#code.held(this.codexHome);
  }

  /** Starts the capture, so that the first command need not wait for all of it. */
  warm(): void {
    void this.login();
  }

  /** The inherited variables over the login shell's, or alone if the profile fails or takes too long. Never rejects. */
  login(): Promise<NodeJS.ProcessEnv> {
    this.#login ??= this.#capture().catch(() => this.inherited);
    return this.#login;
  }

  /** Has the next command run the profile again. */
  forgetLogin(): void {
    this.#login = undefined;
  }

  /** Ends a capture that is still running. It does not wait. */
  close(): void {
    this.#closing.abort();
  }

  async #capture(): Promise<NodeJS.ProcessEnv> {
    const { signal } = this.#closing;
    if (signal.aborted || !HAS_LOGIN_PROFILE || this.heldFiles().length > 0) return this.inherited;
    const env = trustedEnvironment({ env: this.inherited, codexHome: this.codexHome });
    const profile = await captureProfile(this.#loginShell, env, { timeoutMs: this.#timeoutMs, signal });
    return profile ? (this.captured = overProfile(this.inherited, profile)) : this.inherited;
  }
}

/**
 * Inherited variables win over the profile's. In a list of folders such as PATH, the profile's entries are still added.
 */
function overProfile(given: NodeJS.ProcessEnv, profile: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const variables = { ...profile, ...given };
  for (const [name, value = ""] of Object.entries(profile)) {
    const [own, listed] = [given[name]?.split(delimiter) ?? [], value.split(delimiter)];
    const isExtended = FOLDER_LIST.test(name) && own.length > 0 && own.every((folder) => listed.includes(folder));
    if (isExtended) variables[name] = [...new Set([...own, ...listed])].join(delimiter);
  }
  return { ...variables, PATH: mergePaths(given.PATH ?? "", profile.PATH ?? "") };
}

/**
 * The given folders keep their order, so an active virtualenv or Node version stays in front. The profile's other
 * folders go ahead of the system's or at the end, as the profile has them.
 */
function mergePaths(givenPath: string, profilePath: string): string {
  const [given, profile] = [givenPath.split(delimiter), profilePath.split(delimiter)];
  const systemStart = (folders: string[]): number => {
    const core = folders.findIndex((folder) => CORE_FOLDER.test(folder));
    if (core < 0) return folders.length;
    return folders.slice(0, core).findLastIndex((folder) => !SYSTEM_FOLDER.test(folder)) + 1;
  };
  const ahead = profile.slice(0, systemStart(profile)).filter((folder) => !given.includes(folder));
  const merged = [...given.slice(0, systemStart(given)), ...ahead, ...given, ...profile];
  return [...new Set(merged)].filter(Boolean).join(delimiter);
}
