// The library takes a script and chooses the variables itself. These give a command its own words and variables instead.
import { isWithin, quoteCommand, SYSTEM_PATH } from "@codex/host";
import type { Command } from "../backend.ts";

/** These name the user's account or its folders. Without one, a program falls back on the command's own home folder. */
const PROFILE_VARIABLE = /^(USERPROFILE|USERNAME|HOME|HOMEDRIVE|HOMEPATH|(LOCAL)?APPDATA|TE?MP|TMPDIR|XDG_\w+|=.*)$/i;
const CACHE_VARIABLE =
  /^(npm_config_cache|(PIP|UV)_CACHE_DIR|YARN_CACHE_FOLDER|GO(PATH|(MOD)?CACHE)|GRADLE_USER_HOME)$/i;
/** Windows allows 32,767 characters, and quoting adds some. */
const MAX_COMMAND_LINE = 30_000;

const assignments = (env: NodeJS.ProcessEnv): [name: string, text: string][] =>
  Object.entries(env).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${name}=${value}`]]));

/** A shell starts bubblewrap, and would act on variables such as `BASH_ENV`. So they travel as text, and are set inside. */
export async function linuxLaunch(
  { argv, cwd, env }: Command,
  wrap: (script: string) => Promise<string[]>,
): Promise<Command> {
  const variables = assignments({ ...env, PWD: cwd }).map(([, text]) => text);
  // The library leaves root its capabilities in the command's namespaces.
  const dropRights = process.geteuid?.() === 0 ? ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] : [];
  const inside = [
    "exec",
    ...dropRights,
    "/usr/bin/env",
    "-i",
    "--",
    ...variables,
    "/bin/sh",
    "-c",
    'exec "$@"',
    "codex",
    ...argv,
  ];
  const [shell = "", ...args] = await wrap('eval "$CODEX_COMMAND"');
  // With a socket for its input, bash would take itself for a remote shell and read ~/.bashrc.
  return { argv: [shell, "--norc", ...args], cwd, env: { PATH: SYSTEM_PATH, CODEX_COMMAND: quoteCommand(inside) } };
}

/** `wrapped` is the library's call of srt-win for any script. Its flags stay, but for the variables. */
export function windowsLaunch({ argv, cwd, env }: Command, wrapped: string[], writable: string[]): Command {
  const flags = wrapped
    .slice(0, wrapped.indexOf("--"))
    .filter((word, index) => ![word, wrapped[index - 1]].includes("--env"));
  const isClosed = (name: string): boolean =>
    (PROFILE_VARIABLE.test(name) || CACHE_VARIABLE.test(name)) &&
    !writable.some((root) => isWithin(root, env[name] ?? ""));
  const variables = assignments(env).flatMap(([name, text]) => (isClosed(name) ? [] : ["--env", text]));
  const whole = [...flags, ...variables, "--", ...argv];
  if (whole.join('" "').length > MAX_COMMAND_LINE)
    throw new Error("the command and its variables are too long for Windows; put the command in a file");
  return { argv: whole, cwd, env: process.env };
}
