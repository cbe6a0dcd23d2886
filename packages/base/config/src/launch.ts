// How a command line is run outside the sandbox: one that the user configured, or one of the model's that may leave it.
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { findPrograms, isExecutable, isWithin, namesIn, realPath } from "@codex/host";
import { UserError } from "@codex/protocol";
import { heldMessage, isScriptHeld, noteScript } from "./agreements.ts";
import { isFolderHeld, packageFolders } from "./code-folders.ts";
import { NamedCode, runsOtherCode } from "./named-code.ts";
import { findCodexHome } from "./codex-home.ts";
import { findProject } from "./project.ts";
import { type ProgramPlace, trustedEnvironment } from "./trusted-programs.ts";
import { mayBeWritten } from "./written-files.ts";

/** A virtual environment is there to replace these. */
export function isVenvProgram(name: string): boolean {
  return /^(python|pip|pydoc|wheel|activate)[\d.]*$/.test(name);
}

export interface LaunchPlace extends ProgramPlace {
  /** Variables that the user wrote into the entry itself. They are passed on as they are. */
  own?: NodeJS.ProcessEnv | undefined;
}

export interface CommandPlace extends ProgramPlace {
  cwd: string;
  codexHome: string;
}

export interface Launch {
  env: NodeJS.ProcessEnv;
  /** The files that it would take code from. */
  files: string[];
  /** Those of them that wait for the user's agreement. */
  held: string[];
  /** Set if it has a program that finds more code in the project, as `npm test` does, with the files that only that leads to. */
  search: { program: string; files: Set<string> } | null;
  /** The projects whose source it builds. */
  builtProjects: string[];
}

function find(name: string, searchPath = ""): string | undefined {
  return findPrograms(name, searchPath).next().value;
}

/**
 * For a command of the user's, as shell text or as a program and its arguments. A program that only the project has,
 * as in an active `.venv`, is still found, and counts as one of the command's files.
 */
export function planLaunch(command: string | string[], place: LaunchPlace): Launch {
  const { cwd = process.cwd(), codexHome = findCodexHome(place.env), own } = place;
  const env = { ...trustedEnvironment(place), ...own };
  const code = new NamedCode(command, cwd, env);
  const parts = [code];
  const lastFolders = new Set<string>();
  for (const name of code.programs) {
    const trusted = find(name, env.PATH);
    const program = trusted ?? (own?.PATH === undefined ? find(name, place.env.PATH) : undefined);
    if (program === undefined) continue;
    if (!program.startsWith("/usr/bin/")) parts.push(new NamedCode([program], cwd, env));
    if (!trusted) lastFolders.add(dirname(program));
  }
  env.PATH = [env.PATH, ...lastFolders].join(delimiter);
  if (code.hasNeedlessPythonPath) env.PYTHONSAFEPATH = "1";
  const { root } = findProject(cwd);
  const files = [...new Set(parts.flatMap((part) => [...part.files]))];
  for (const file of files) if (isWithin(root, realPath(file))) noteScript(codexHome, file);
  const program = parts.find(({ searcher }) => searcher)?.searcher;
  const search = program ? { program, files: new Set(parts.flatMap((part) => [...part.searchedFiles])) } : null;
  const builtProjects = [...new Set(parts.flatMap((part) => [...part.builtProjects]))];
  return { env, files, held: files.filter((file) => isScriptHeld(codexHome, file)), search, builtProjects };
}

/** For a command that cannot run in a sandbox instead. The packages that it loads and the source that it builds count as its files. */
export function planOutsideLaunch(command: string | string[], place: LaunchPlace): Launch {
  const launch = planLaunch(command, place);
  const { cwd = process.cwd(), codexHome = findCodexHome(place.env) } = place;
  const packages = launch.search ? packageFolders(launch.files, findProject(cwd).root) : [];
  const isBuilt = (folder: string): boolean => launch.builtProjects.some((project) => isWithin(project, folder));
  const folders = [...launch.builtProjects, ...packages.filter((folder) => !isBuilt(folder))];
  if (folders.length === 0) return launch;
  const env = { PYTHONPYCACHEPREFIX: join(codexHome, "cache", "python"), ...launch.env };
  return { ...launch, env, held: [...launch.held, ...folders.filter((folder) => isFolderHeld(codexHome, folder))] };
}

/** The variables to run a command of the user's with. Throws a `UserError` if its code waits for agreement. */
export function launchEnvironment(command: string | string[], place: LaunchPlace): NodeJS.ProcessEnv {
  const { env, held } = planOutsideLaunch(command, place);
  if (held[0] !== undefined) throw new UserError(heldMessage(held[0], "It does not run outside the sandbox"));
  return env;
}

/** The user's PATH split into folders. It detects a planted program that shadows an installed one. */
class SearchPath {
  readonly trusted: NodeJS.ProcessEnv;
  readonly #place: CommandPlace;
  readonly #folders: string[];
  readonly #writable: string[];

  constructor(place: CommandPlace) {
    this.#place = place;
    this.trusted = trustedEnvironment(place);
    this.#folders = (place.env.PATH ?? "").split(delimiter);
    this.#writable = this.#folders.filter((folder) => !this.trusted.PATH?.split(delimiter).includes(folder));
  }

  isProjectProgram(name: string): boolean {
    const paths = this.#writable.map((folder) => resolve(this.#place.cwd, folder, name));
    return paths.some((path) => isExecutable(path) && !this.#isShadowing(path));
  }

  /** The user's variables, with each folder that holds a shadowing program moved to the end of PATH. */
  withDoublesLast(): NodeJS.ProcessEnv {
    const { env, cwd } = this.#place;
    const last = this.#writable.filter((folder) =>
      namesIn(resolve(cwd, folder)).some((name) => this.#isShadowing(resolve(cwd, folder, name))),
    );
    return { ...env, PATH: [...this.#folders.filter((folder) => !last.includes(folder)), ...last].join(delimiter) };
  }

  #isShadowing(path: string): boolean {
    const name = basename(path);
    if (isVenvProgram(name) || find(name, this.trusted.PATH) === undefined) return false;
    return mayBeWritten(this.#place.codexHome, path);
  }
}

/** For a command that the user typed, which keeps the project's folders on PATH. */
export function typedEnvironment(place: CommandPlace): NodeJS.ProcessEnv {
  return new SearchPath(place).withDoublesLast();
}

/**
 * For a command of the model's that a rule or an approval lets out of the sandbox. Only one that runs the project's code
 * anyway, such as `pytest` or `npm test`, keeps the project's folders on PATH.
 */
export function escalatedEnvironment(script: string, place: CommandPlace): NodeJS.ProcessEnv {
  const path = new SearchPath(place);
  const { files, programs } = new NamedCode(script, place.cwd, place.env);
  const runsProjectCode =
    [...files].some((file) => !/^(\/usr)?\/bin\//.test(file)) ||
    [...programs].some((name) => runsOtherCode(name) || path.isProjectProgram(name));
  return runsProjectCode ? path.withDoublesLast() : path.trusted;
}
