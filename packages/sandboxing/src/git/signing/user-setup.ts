import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { findCodexHome, mayBeWritten, trustedEnvironment, writableTest } from "@codex/config";
import { ancestors, findPrograms, realPath, runProgram, SYSTEM_PATH } from "@codex/host";
import { type Confinement, UserError } from "@codex/protocol";
import { canWrite } from "../../access.ts";
import { gitPaths } from "../locate.ts";

const IDENTITY_KEY = /^(user\.|committer\.|gpg\.format$)/;

export interface SignerPlace {
  cwd: string;
  /** The user's own variables, with those that lead to their agents. */
  env: NodeJS.ProcessEnv;
  /**
   * Every confinement that commands have run under. No setting, key or program is taken from a path that one of them
   * can write.
   */
  confinements: Confinement[];
}

export interface ProgramResult {
  status: number;
  stdout: Buffer;
  stderr: Buffer;
}

/** The user's Git settings and programs, less all that a command could have written. */
export class UserSetup {
  readonly env: NodeJS.ProcessEnv;
  /** A folder that commands cannot reach. */
  readonly stateFolder: string | undefined;
  readonly #confinements: Confinement[];
  readonly #signal: AbortSignal;
  /** Also knows what earlier runs could write. */
  readonly #mayHoldCode: (path: string) => boolean;
  #settings: [key: string, value: string][] = [];

  private constructor(place: SignerPlace, signal: AbortSignal) {
    this.stateFolder = place.confinements[0]?.stateFolder;
    this.#confinements = place.confinements;
    this.#signal = signal;
    this.#mayHoldCode = writableTest(place);
    const env = trustedEnvironment(place);
    const folders = (env.PATH ?? "").split(delimiter).filter((folder) => this.isTrusted(folder));
    // A passphrase prompt on the user's terminal would share its keys with the chat.
    this.env = { ...env, PATH: folders.join(delimiter) || SYSTEM_PATH, GPG_TTY: undefined };
  }

  /** Reads the settings for the repository around `folder`, if commands may work there, and else for the thread's. */
  static async read(place: SignerPlace, folder: string, signal: AbortSignal): Promise<UserSetup> {
    const setup = new UserSetup(place, signal);
    const start = setup.#isWritable(realPath(folder)) ? realPath(folder) : place.cwd;
    // Git names a repository's config relative to the top of the working tree.
    const top = dirname(gitPaths(start)[0] ?? start);
    const { status, stdout } = await setup.run(["git", "config", "--null", "--list", "--show-origin"], "", top);
    if (status !== 0) throw new UserError("the user's Git config cannot be read");
    setup.#settings = [...stdout.toString().matchAll(/([^\0]*)\0([^\0\n]*)(?:\n([^\0]*))?\0/g)]
      .filter(([, , key = ""]) => /^(user|committer|gpg)\./.test(key))
      .filter(
        ([, origin = "", key = ""]) => !origin.startsWith("file:") || setup.#mayUse(key, resolve(top, origin.slice(5))),
      )
      .map(([, , key = "", value = "true"]) => [key, value]);
    return setup;
  }

  /** The value that was set last under any of `keys`, which are in lower case. */
  get(...keys: string[]): string | undefined {
    return this.#settings.findLast(([key]) => keys.includes(key))?.[1] || undefined;
  }

  expand(path: string): string {
    return path.startsWith("~/") ? join(this.env.HOME ?? homedir(), path.slice(2)) : path;
  }

  /** False if a command can change the file, or a link on the way to it. */
  isTrusted(path: string): boolean {
    if (!isAbsolute(path)) return false;
    const links = [path, ...ancestors(path)].filter((step) => realPath(step) !== entryOf(step));
    return ![realPath(path), ...links.map(entryOf)].some((step) => this.#isWritable(step));
  }

  /** Runs a program of the user's outside the sandbox, with no terminal. */
  async run([name = "", ...args]: string[], input: Uint8Array | string = "", cwd = "/"): Promise<ProgramResult> {
    const candidates = name.includes("/") ? [this.expand(name)] : [...findPrograms(name, this.env.PATH ?? "")];
    const program = candidates.find((path) => this.isTrusted(path) && !this.#mayHoldCode(path));
    if (!program) throw new UserError(`${name} is not installed in a folder that commands cannot write`);
    const options = { cwd, env: this.env, input, detached: true, cancelSignal: this.#signal };
    const { exitCode, stdout, stderr } = await runProgram(program, args, options);
    this.#signal.throwIfAborted();
    return { status: exitCode ?? 1, stdout, stderr };
  }

  #isWritable(path: string): boolean {
    return this.#confinements.some((confinement) => canWrite(confinement, path));
  }

  /**
   * A command of an earlier run may have made the whole repository. Its config must then not choose a program or a key
   * file.
   */
  #mayUse(key: string, file: string): boolean {
    return this.isTrusted(file) && (IDENTITY_KEY.test(key) || !mayBeWritten(findCodexHome(this.env), file));
  }
}

/** The real path of the directory entry itself. For a link, that is not its target. */
function entryOf(path: string): string {
  return join(realPath(dirname(path)), path.slice(dirname(path).length));
}
