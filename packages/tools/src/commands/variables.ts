import { delimiter, dirname } from "node:path";
import { escalatedEnvironment, typedEnvironment } from "@codex/config";
import { foldedCharacters, globMatcher } from "../patterns/glob.ts";
import { bundledRipgrep } from "../ripgrep.ts";
import type { SessionOptions } from "./session.ts";

/** `shell_environment_policy`. Patterns take `*` and `?`, and ignore letter case. */
export interface EnvPolicy {
  inherit: "all" | "core" | "none";
  ignoreDefaultExcludes: boolean;
  exclude: string[];
  includeOnly: string[];
  set: Record<string, string>;
}

export interface VariableRules {
  envPolicy: EnvPolicy;
  /** Names that no command gets, whatever the policy says. */
  secretVariables: string[];
  /** Added after the policy has been applied. */
  extraEnv: Record<string, string>;
  /** The folder that holds the `apply_patch` executable. */
  helperBin: string | null;
  /** Someone watches the command, so pagers, editors and colours are left as they are. */
  isAttended?: boolean;
}

const INHERITED = {
  all: ["*"],
  core: ["HOME", "LANG", "LC_*", "LOGNAME", "PATH", "PATHEXT", "SHELL", "TEMP", "TMP", "TMPDIR", "USER", "USERNAME"],
  none: [],
};
const DEFAULT_EXCLUDES = ["*KEY*", "*SECRET*", "*TOKEN*"];
const DEFAULT_PATH = "/usr/local/bin:/usr/bin:/bin";

/** Nobody is there to page, edit or type a password, and colour codes only cost tokens. */
const UNATTENDED = {
  PAGER: "cat",
  GIT_PAGER: "cat",
  GH_PAGER: "cat",
  MANPAGER: "cat",
  GIT_EDITOR: "true",
  GIT_TERMINAL_PROMPT: "0",
  GH_PROMPT_DISABLED: "1",
  DEBIAN_FRONTEND: "noninteractive",
  NO_COLOR: "1",
  TERM: "dumb",
};

/** What a command gets of `source`. */
export function commandVariables(source: NodeJS.ProcessEnv, rules: VariableRules): NodeJS.ProcessEnv {
  const { inherit, ignoreDefaultExcludes, exclude, includeOnly, set } = rules.envPolicy;
  const isInherited = matcher(INHERITED[inherit]);
  const isExcluded = matcher([...exclude, ...(ignoreDefaultExcludes ? [] : DEFAULT_EXCLUDES)]);
  const isIncluded = matcher(includeOnly.length > 0 ? includeOnly : ["*"]);

  const inherited = pick(source, (name) => isInherited(name) && !isExcluded(name));
  const variables: NodeJS.ProcessEnv = {
    ...pick(inherited, isIncluded),
    ...(rules.isAttended ? {} : UNATTENDED),
    ...pick(set, isIncluded),
    ...rules.extraEnv,
  };
  const ripgrep = bundledRipgrep();
  variables.PATH = [variables.PATH || DEFAULT_PATH, rules.helperBin, ripgrep && dirname(ripgrep)]
    .filter(Boolean)
    .join(delimiter);
  return pick(variables, (name) => !rules.secretVariables.includes(name));
}

/** `env`, made safe for a command of the user's or an escalated one, if it runs outside the sandbox. */
export function outsideVariables(
  { env, cwd, item, confinement, escalated }: Omit<SessionOptions, "sandbox"> & { escalated?: string | undefined },
  codexHome: string,
): NodeJS.ProcessEnv {
  if (confinement !== null && !confinement.writable.includes("/")) return env;
  if (item.source === "userShell") return typedEnvironment({ env, cwd, codexHome });
  return escalated === undefined ? env : escalatedEnvironment(escalated, { env, cwd, codexHome });
}

function pick(variables: NodeJS.ProcessEnv, keep: (name: string) => boolean): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(variables).filter(([name]) => keep(name)));
}

function matcher(patterns: string[]): (name: string) => boolean {
  // Only `*` and `?` are special here.
  const matchers = patterns.map((pattern) => globMatcher(pattern.replaceAll(/[[\\]/g, "\\$&")));
  return (name) => {
    const folded = foldedCharacters(name);
    return matchers.some((matches) => matches(folded));
  };
}
