// The files that a sandboxed command may have written, and that count only once the user agrees.
import { readFileSync } from "node:fs";
import {
  agreeToFolder,
  agreeToScript,
  agreeToSettings,
  digestOf,
  heldSettings,
  type LaunchPlace,
  type LoadedConfig,
  folderChanges,
  planLaunch,
  planOutsideLaunch,
} from "@codex/config";
import { checkFolder, heldByRule, loadRules } from "@codex/core";
import { hookVariables } from "@codex/hooks";
import { isFile, isFolder, realPath, resolvePath } from "@codex/host";
import { programPlace } from "@codex/mcp";
import { adviceOn, decodeText, type HeldFile, hookTitle, UserError } from "@codex/protocol";
import type { Call, Handlers } from "../handler.ts";
import { configAt } from "./config.ts";

const MAX_SHOWN_BYTES = 64 * 1024;
const SETTINGS = "settings";

interface Program extends Partial<LaunchPlace> {
  name: string;
  command: string | string[] | undefined;
  /** A hook runs in the sandbox if it loads the project's packages. */
  isHook?: boolean;
}

/** Each program of the user's that may be started outside the sandbox. */
async function programsOf(cwd: string, loaded: LoadedConfig, { capabilities, services }: Call): Promise<Program[]> {
  const { env, codexHome } = services;
  const { notify, tui, browser, dap_servers: adapters = {}, model_providers: providers = {} } = loaded.config;
  const { hooks } = await capabilities.hooks.find(loaded);
  const words = (command?: string, args: string[] = []): string[] | undefined =>
    command ? [command.startsWith("~/") ? resolvePath(cwd, command) : command, ...args] : undefined;
  return [
    ...hooks
      .filter(({ enabled }) => enabled)
      .map((hook) => ({
        name: `a ${hookTitle(hook)} hook`,
        command: hook.command,
        isHook: true,
        own: hookVariables(hook, loaded, cwd),
      })),
    ...capabilities.mcp
      .settings(loaded, cwd)
      .filter(({ enabled }) => enabled)
      .map((server) => ({
        name: `the MCP server ${server.name}`,
        command: words(server.config.command, server.config.args),
        ...programPlace(server, services),
      })),
    ...Object.entries(providers).map(([id, { auth }]) => ({
      name: `model_providers.${id}.auth`,
      command: words(auth?.command, auth?.args),
      cwd: resolvePath(codexHome, auth?.cwd ?? "."),
    })),
    ...Object.entries(adapters).map(([id, each]) => ({
      name: `dap_servers.${id}`,
      command: words(each.command, each.args),
    })),
    { name: "notify", command: notify },
    { name: "tui.status_line_command", command: tui?.status_line_command },
    { name: "browser.command", command: words(browser?.command) },
    { name: "your editor", command: env.VISUAL || env.EDITOR },
    { name: "BROWSER", command: words(env.BROWSER) },
  ];
}

/** What uses each held file, by its path. */
async function heldAt(cwd: string, call: Call): Promise<Map<string, string>> {
  const { env, codexHome, shell, flags } = call.services;
  const loaded = await configAt(cwd, call.services);
  const scripts = (await programsOf(cwd, loaded, call)).flatMap(({ name, command, isHook, ...place }) => {
    const plan = isHook ? planLaunch : planOutsideLaunch;
    return command ? plan(command, { env, cwd, codexHome, ...place }).held.map((path) => [path, name] as const) : [];
  });
  const { prefixes } = loadRules(codexHome, loaded, flags.ignoreRules);
  const allowed = prefixes.flatMap((rule) => heldByRule(rule, { env, cwd, codexHome }));
  return new Map([
    ...heldSettings(codexHome, cwd, loaded).map(({ path }) => [path, SETTINGS] as const),
    ...shell.heldFiles().map((path) => [path, "your login shell"] as const),
    ...allowed.map((path) => [path, "a command that a rule allows"] as const),
    ...scripts,
  ]);
}

/** A folder is shown as the list of what changed in it. */
function bytesOf(path: string, codexHome: string): Buffer | null {
  if (isFolder(path)) return Buffer.from(folderChanges(codexHome, path));
  return isFile(path) ? readFileSync(path) : null;
}

function view([path, usedBy]: [string, string], codexHome: string): HeldFile {
  const bytes = bytesOf(path, codexHome);
  const isShown = bytes !== null && bytes.length <= MAX_SHOWN_BYTES && !bytes.includes(0);
  return {
    path,
    usedBy,
    isRemoved: bytes === null,
    text: isShown ? decodeText(bytes) : null,
    version: digestOf(bytes),
  };
}

export const heldFileHandlers = {
  "workspace/held/list": async ({ cwd }, call) => ({
    data: [...(await heldAt(realPath(checkFolder(cwd)), call))].map((entry) => view(entry, call.services.codexHome)),
  }),

  async "workspace/held/agree"({ cwd, files }, call) {
    const { services, capabilities } = call;
    const held = await heldAt(realPath(checkFolder(cwd)), call);
    const checked = files.map(({ path, version }) => {
      if (!held.has(path)) throw new UserError(`${path} does not need your agreement. ${adviceOn("heldFiles")}`);
      const bytes = bytesOf(path, services.codexHome);
      if (digestOf(bytes) !== version)
        throw new UserError(`${path} has changed again since it was shown. Look at it again.`);
      return { path, version, bytes };
    });
    const changesProfile = services.shell.heldFiles().length > 0;
    for (const { path, version, bytes } of checked) {
      if (held.get(path) === SETTINGS) agreeToSettings(services.codexHome, path, bytes);
      else if (isFolder(path)) agreeToFolder(services.codexHome, path, version);
      else agreeToScript(services.codexHome, path, version);
    }
    if (changesProfile) services.shell.forgetLogin();
    await capabilities.mcp.reload((folder) => configAt(folder, services));
  },
} satisfies Partial<Handlers>;
