// Finds programs that run outside the sandbox, and gives them variables that lead to nothing which a command can write.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { findPrograms, IS_WINDOWS, isWithin, namesIn, realPath, statsOf, traceLinks, withSlashes } from "@codex/host";
import { findCodexHome } from "./codex-home.ts";
import { findProject } from "./project.ts";
import { writableRoots, writePeriods } from "./write-periods.ts";
import { mayBeWritten } from "./written-files.ts";

const DEFAULT_PATH = "/usr/local/bin:/usr/bin:/bin";

/** Each holds a path, or a list of them, from which programs take code or settings that name code. */
const PATH_VARIABLES =
  /^(PATH|FPATH|BASH_ENV|ENV|ZDOTDIR|LD_(LIBRARY_PATH|PRELOAD|AUDIT)|DYLD_\w+_(PATH|LIBRARIES)|GCONV_PATH|OPENSSL_(CONF|MODULES)|NODE_PATH|PYTHON(PATH|HOME|STARTUP|USERBASE|PYCACHEPREFIX)|VIRTUAL_ENV|CONDA_PREFIX|PERL5?LIB|RUBYLIB|GEM_(HOME|PATH)|BUNDLE_GEMFILE|CLASSPATH|JAVA_HOME|XDG_(CONFIG|DATA)_(HOME|DIRS)|GIT_(EXEC_PATH|TEMPLATE_DIR|CONFIG_GLOBAL|CONFIG_SYSTEM)|(npm_config|NPM_CONFIG)_(userconfig|USERCONFIG|prefix|PREFIX))$/;
/** Each holds a command or options, among whose words may be paths. */
const COMMAND_VARIABLES =
  /^(NODE_OPTIONS|RUBYOPT|PERL5OPT|JAVA_TOOL_OPTIONS|SHELL|BROWSER|EDITOR|VISUAL|PAGER|(GIT|SSH)_ASKPASS|GIT_(SSH|SSH_COMMAND|PROXY_COMMAND|EXTERNAL_DIFF|EDITOR|PAGER))$/;

export interface ProgramPlace {
  env: NodeJS.ProcessEnv;
  /** The folder of the thread. By default, the process's own. */
  cwd?: string | undefined;
  /** By default, the one that `env` names. */
  codexHome?: string | undefined;
}

/**
 * Tells whether a command could put code at a path. That holds for relative paths, and for all of the project, the
 * writable roots and the temporary folders. A root that was writable in an earlier run, or that holds the user's home
 * folder and so their own tools, counts only where something has changed.
 */
export function writableTest({ env, cwd, codexHome = findCodexHome(env) }: ProgramPlace): (path: string) => boolean {
  const home = realPath(env.HOME || homedir());
  const projects = [findProject(cwd ?? ".").root, ...(cwd ? [findProject(".").root] : [])];
  const temporary = ["/tmp", "/dev/shm", ...(env.TMPDIR ? [env.TMPDIR] : [])].map(realPath);
  const roots = [...projects, ...writableRoots(), ...temporary].filter(
    (root) => !isWithin(root, home) && !isWithin(root, "/usr/bin"),
  );
  return (path) => {
    if (!isAbsolute(path)) return true;
    const { links, target } = traceLinks(path);
    if ([...links, target].some((entry) => roots.some((root) => isWithin(root, entry)))) return true;
    if ([...links, target].every((entry) => writePeriods(codexHome, entry).length === 0)) return false;
    if (!statsOf(target)?.isDirectory()) return mayBeWritten(codexHome, path);
    // The programs of these load their code from the folders beside them.
    if (withSlashes(target).endsWith("/node_modules/.bin") || existsSync(join(target, "../pyvenv.cfg"))) return true;
    return namesIn(target).some((name) => mayBeWritten(codexHome, join(path, name)));
  };
}

/** `env` without what would make a program load code that a sandboxed command can write. */
export function trustedEnvironment(place: ProgramPlace): NodeJS.ProcessEnv {
  const isWritable = writableTest(place);
  const trusted: NodeJS.ProcessEnv = {};
  for (const [name, value = ""] of Object.entries(place.env)) {
    if (PATH_VARIABLES.test(name)) {
      const isPreload = name === "LD_PRELOAD";
      const entries = value.split(isPreload ? /[: ]/ : delimiter);
      // A library's bare name is looked up in the system's folders.
      const kept = entries.filter((entry) => (isPreload && /^[^/]+$/.test(entry)) || !isWritable(entry));
      if (kept.length > 0) trusted[name] = kept.join(delimiter);
    } else if (!COMMAND_VARIABLES.test(name) || !pathsAmong(value).some(isWritable)) trusted[name] = place.env[name];
  }
  // Otherwise cmd, which runs each shim, looks for a program in the working folder first.
  if (IS_WINDOWS) trusted.NoDefaultCurrentDirectoryInExePath = "1";
  return { ...trusted, PATH: trusted.PATH ?? DEFAULT_PATH };
}

function pathsAmong(command: string): string[] {
  const words = withSlashes(command)
    .replaceAll("file://", "")
    .split(/[\s"'=:]+/);
  return words.map((word) => word.replace(/^-I/, "")).filter((word) => /^(?!~|\$HOME).*\//.test(word));
}

/**
 * The first of `names` that no sandboxed command could have put on PATH, and the variables to run it with. Undefined if
 * there is none.
 */
export function trustedProgram(
  names: string[],
  place: ProgramPlace,
): { program: string; env: NodeJS.ProcessEnv } | undefined {
  const env = trustedEnvironment(place);
  const isWritable = writableTest(place);
  const program = names.flatMap((name) => [...findPrograms(name, env.PATH ?? "")]).find((path) => !isWritable(path));
  return program === undefined ? undefined : { program, env };
}
