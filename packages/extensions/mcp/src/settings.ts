// Which servers a config names, and whether each may run.
import { delimiter, resolve } from "node:path";
import {
  type LaunchPlace,
  type LoadedConfig,
  McpServerConfig,
  otherServers,
  type Requirements,
  SERVER_FAULT,
  unusedKeys,
} from "@codex/config";
import { isExecutable, programFiles, resolvePath, withSlashes } from "@codex/host";
import { explainIssues, isRecord } from "@codex/protocol";

const DEFAULT_STARTUP_S = 30;
const DEFAULT_CALL_S = 300;
const STDIO_KEYS = ["args", "env", "env_vars", "cwd"] as const;
const HTTP_KEYS = [
  "bearer_token_env_var",
  "http_headers",
  "env_http_headers",
  "scopes",
  "oauth",
  "oauth_resource",
] as const;

/** Keys and tokens reach a server only where its config names them. */
const INHERITED =
  /^(HOME|LOGNAME|USER|PATH|SHELL|TERM|TMPDIR|TZ|LANG|LC_\w+|(HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|PATHEXT|COMSPEC|(LOCAL)?APPDATA|PROGRAMFILES)$/i;

export interface ServerEnvironment {
  codexHome: string;
  env: NodeJS.ProcessEnv;
}

export interface ServerSettings {
  name: string;
  config: McpServerConfig;
  /** The folder in which its program runs. */
  cwd: string;
  /** False if the user or the administrator switched it off. */
  enabled: boolean;
  /** Why it cannot be used, as a sentence. */
  problem: string | null;
  ignoredKeys: string[];
}

export function startupMs({ startup_timeout_sec: seconds, startup_timeout_ms: ms }: McpServerConfig): number {
  return seconds === undefined ? (ms ?? DEFAULT_STARTUP_S * 1000) : seconds * 1000;
}

export function callMs(config: McpServerConfig): number {
  return (config.tool_timeout_sec ?? DEFAULT_CALL_S) * 1000;
}

export function isWebAddress(text: string): boolean {
  return URL.canParse(text) && ["http:", "https:"].includes(new URL(text).protocol);
}

function transportProblem(config: McpServerConfig): string | null {
  const { command, url } = config;
  if (command && url) return "It has both command and url. Remove one.";
  if (!command && !url) return "It needs a command or a url.";
  if (url && !isWebAddress(url)) return "Its url must start with http:// or https://.";
  const stray = (url ? STDIO_KEYS : HTTP_KEYS).find((key) => Object.keys(config[key] ?? {}).length > 0);
  return stray ? `${stray} has no meaning beside ${url ? "url" : "command"}. Remove it.` : null;
}

/** With a list, a server runs only if its name is there with exactly its command or address. */
function isAllowed(name: string, { command, url }: McpServerConfig, { mcp_servers: allowed }: Requirements): boolean {
  if (!allowed) return true;
  const identity = allowed[name]?.identity;
  return url ? identity?.url === url : identity?.command === command;
}

export function readSettings(
  name: string,
  written: unknown,
  requirements: Requirements,
  folder: string,
): ServerSettings {
  const parsed = McpServerConfig().safeParse(written);
  const raw = isRecord(written) ? written : {};
  const config = parsed.data ?? { required: raw.required === true, enabled: raw.enabled !== false };
  const fault: unknown = Reflect.get(raw, SERVER_FAULT);
  const ofConfig = parsed.success
    ? transportProblem(config)
    : `Its config is not valid: ${explainIssues(parsed.error)}.`;
  const problem = typeof fault === "string" ? fault : ofConfig;
  const settings = {
    name,
    config,
    cwd: resolvePath(folder, config.cwd ?? "."),
    enabled: raw.enabled !== false,
    problem,
    ignoredKeys: parsed.success ? unusedKeys(written, config).map((path) => path.join(".")) : [],
  };
  if (problem !== null || isAllowed(name, config, requirements)) return settings;
  return { ...settings, enabled: false, problem: `${requirements.file} does not allow it. Ask your administrator.` };
}

/** A server in the config takes the place of an extra one with its name, and either that of another agent's. */
export function allSettings(loaded: LoadedConfig, extra: Record<string, unknown>, folder: string): ServerSettings[] {
  const theirs = otherServers(loaded.otherAgents).servers;
  const ours = Object.entries({ ...extra, ...loaded.config.mcp_servers }).map(([name, written]): [string, unknown] => {
    // An entry that names no program or address only adjusts theirs, as `enabled = false` does.
    const adjusts = isRecord(written) && written.command === undefined && written.url === undefined;
    return [name, adjusts ? { ...theirs[name], ...written } : written];
  });
  return Object.entries({ ...theirs, ...Object.fromEntries(ours) })
    .map(([name, written]) => readSettings(name, written, loaded.requirements, folder))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Where a server's program runs, and the variables that it may get. */
export function programPlace({ config, cwd }: ServerSettings, { codexHome, env }: ServerEnvironment): LaunchPlace {
  const named = (config.env_vars ?? []).map((each) => (typeof each === "string" ? each : each.name));
  const passed = Object.entries(env).filter(([name]) => INHERITED.test(name) || named.includes(name));
  return { cwd, codexHome, env: Object.fromEntries(passed), own: config.env };
}

/** What would keep a server from starting, as far as that shows without starting it. */
export function launchFault({ config, cwd, problem }: ServerSettings, env: NodeJS.ProcessEnv): string | null {
  const { command, bearer_token_env_var: variable } = config;
  if (problem !== null) return problem;
  if (variable && !env[variable]?.trim()) return `Set ${variable} to its token.`;
  if (!command) return null;
  const folders = withSlashes(command).includes("/")
    ? ["."]
    : (config.env?.PATH ?? env.PATH ?? "/usr/bin:/bin").split(delimiter);
  const isFound = folders.some((folder) => programFiles(resolve(cwd, folder, command)).some(isExecutable));
  return isFound ? null : `The program ${command} was not found. Install it, or give its full path.`;
}
