// How a command line is run outside the sandbox: one that the user configured, or one of the model's that may leave it.
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { UserError } from "@codex/protocol";
import { heldMessage, isScriptHeld } from "./agreements.ts";
import { NamedCode, runsOtherCode } from "./named-code.ts";
import { findCodexHome } from "./paths.ts";
import { findPrograms, isExecutable, namesIn, type ProgramPlace, trustedEnvironment } from "./trusted-programs.ts";
import { mayBeWritten } from "./written-files.ts";

/** A virtual environment is there to replace these. */
const VENV_PROGRAM = /^(python|pip|pydoc|wheel|activate)[\d.]*$/;

export interface LaunchPlace extends ProgramPlace {
  /** Variables that the user wrote into the entry itself. They are passed on as they are. */
  own?: NodeJS.ProcessEnv | undefined;
}

export interface Launch {
  env: NodeJS.ProcessEnv;
  /** The files that it would take code from, and that wait for the user's agreement. */
  held: string[];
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
  const files = [...code.files];
  const lastFolders = new Set<string>();
  for (const name of code.programs) {
    const trusted = find(name, env.PATH);
    const program = trusted ?? (own?.PATH === undefined ? find(name, place.env.PATH) : undefined);
    if (program === undefined) continue;
    files.push(...(program.startsWith("/usr/bin/") ? [] : new NamedCode([program], cwd, env).files));
    if (!trusted) lastFolders.add(dirname(program));
  }
  env.PATH = [env.PATH, ...lastFolders].join(delimiter);
  if (code.hasNeedlessPythonPath) env.PYTHONSAFEPATH = "1";
  return { env, held: [...new Set(files)].filter((file) => isScriptHeld(codexHome, file)) };
}

/** The variables to run a command of the user's with. Throws a `UserError` if its code waits for agreement. */
export function launchEnvironment(command: string | string[], place: LaunchPlace): NodeJS.ProcessEnv {
  const { env, held } = planLaunch(command, place);
  if (held[0] !== undefined) throw new UserError(heldMessage(held[0], "It does not run outside the sandbox"));
  return env;
}

/**
 * For a command of the model's that a rule or an approval lets out of the sandbox. One that runs the project's code
 * anyway, such as `pytest` or `npm test`, keeps the project's folders on PATH. If such a folder holds a planted double of
 * an installed program, it moves to the end.
 */
export function escalatedEnvironment(script: string, place: ProgramPlace & { cwd: string }): NodeJS.ProcessEnv {
  const { env, cwd, codexHome = findCodexHome(env) } = place;
  const trusted = trustedEnvironment(place);
  const folders = (env.PATH ?? "").split(delimiter);
  const writable = folders.filter((folder) => !trusted.PATH?.split(delimiter).includes(folder));
  const isDouble = (path: string): boolean =>
    !VENV_PROGRAM.test(basename(path)) &&
    mayBeWritten(codexHome, path) &&
    find(basename(path), trusted.PATH) !== undefined;
  const isProjectProgram = (name: string): boolean =>
    writable.map((folder) => resolve(cwd, folder, name)).some((path) => isExecutable(path) && !isDouble(path));

  const { files, programs } = new NamedCode(script, cwd, env);
  const runsScript = [...files].some((file) => !/^(\/usr)?\/bin\//.test(file));
  if (!runsScript && ![...programs].some((name) => runsOtherCode(name) || isProjectProgram(name))) return trusted;
  const spoiled = writable.filter((folder) =>
    namesIn(resolve(cwd, folder)).some((name) => isDouble(join(resolve(cwd, folder), name))),
  );
  return { ...env, PATH: [...folders.filter((folder) => !spoiled.includes(folder)), ...spoiled].join(delimiter) };
}
