import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { type Confinement, SandboxPolicy } from "@codex/protocol";
import { canRead, resolveConfinement } from "@codex/sandboxing";
import { type Files, tempFolder } from "@codex/testkit";
import { onTestFinished, vi } from "vitest";
import {
  builtinTools,
  CommandSessions,
  type CommandSessionsOptions,
  type EnvPolicy,
  parseArguments,
  ShellEnvironment,
  ToolRegistry,
} from "../src/index.ts";

export const ENV_POLICY: EnvPolicy = {
  inherit: "all",
  ignoreDefaultExcludes: false,
  exclude: [],
  includeOnly: [],
  set: {},
};

/** The built-in tools at work in a folder that holds `files`. Calls have no sandbox until `confine` is called. */
export function toolbox(files: Files = {}, options: Partial<CommandSessionsOptions> = {}) {
  const cwd = tempFolder(files);
  const codexHome = tempFolder();
  const environment = new ShellEnvironment({ env: { PATH: process.env.PATH } });
  // The machine's login profile is slow, and has its own tests.
  environment.close();
  const defaults = { environment, envPolicy: ENV_POLICY, secretVariables: [], extraEnv: {}, helperBin: null };
  const sessions = new CommandSessions({ ...defaults, ...options });
  onTestFinished(() => sessions.close());
  const registry = new ToolRegistry(builtinTools(sessions));
  const turn = new AbortController();
  setMaxListeners(100, turn.signal);
  const report = {
    output: vi.fn<(text: string) => void>(),
    terminalInput: vi.fn<() => void>(),
    plan: vi.fn<() => void>(),
  };
  let confinement: Confinement | null = null;

  function confine(...hidden) {
    const policy = SandboxPolicy().parse({ type: "workspaceWrite" });
    confinement = resolveConfinement(policy, { cwd, codexHome: join(cwd, "..", "no-home"), env: {} });
    confinement?.hidden.push(...hidden.map((name) => join(cwd, name)));
  }

  const isHidden = (path) => confinement !== null && !canRead(confinement, path);

  async function prepare(name, input) {
    const tool = registry.get(name)!;
    const text = typeof input === "string" ? input : JSON.stringify(input);
    const parsed = parseArguments(tool, { type: "function_call", call_id: "call", name, arguments: text });
    return tool.prepare(parsed, { callId: "call", cwd, codexHome, signal: turn.signal, report, isHidden });
  }

  const call = async (name, input) => (await prepare(name, input)).run(confinement);
  const text = async (name, input) => (await call(name, input)).text;
  return { cwd, sessions, registry, turn, report, confine, prepare, call, text };
}

export const outputOf = (text) => text.slice(text.indexOf("Output:\n") + "Output:\n".length);
export const sessionIn = (text) => Number(/session ID (\d+)/.exec(text)?.[1]);
