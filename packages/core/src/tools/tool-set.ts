// Which tools a thread may call, and which of them its model is shown.
import type { Config } from "@codex/config";
import { type ModelRequest, modelTraits } from "@codex/models";
import type { ToolSpec } from "@codex/protocol";
import { type Tool, ToolRegistry, toolSpec } from "@codex/tools";
import type { ThreadSettings } from "../settings.ts";

export interface ToolSet {
  /** A tool in here runs when it is called, whether or not it was offered. */
  registry: ToolRegistry;
  offered: ToolSpec[];
  webSearch: ModelRequest["webSearch"];
}

export const NO_TOOLS: ToolSet = { registry: new ToolRegistry([]), offered: [], webSearch: undefined };

function switchedOff({ tools = {}, features = {} }: Config): string[] {
  return [
    ...(features.shell_tool === false ? ["exec_command", "write_stdin"] : []),
    ...(tools.view_image === false || features.view_image === false ? ["view_image"] : []),
    ...(tools.update_plan?.enabled === false ? ["update_plan"] : []),
  ];
}

function notOffered({ model, provider }: ThreadSettings): string[] {
  if (provider.wire === "embedded") return ["apply_patch", "write_stdin", "view_image", "update_plan"];
  return modelTraits(model).editing === "fileTools" ? ["apply_patch"] : ["write_file", "edit_file"];
}

function webSearch(config: Config, { model, provider }: ThreadSettings): ToolSet["webSearch"] {
  if (provider.wire !== "responses") return undefined;
  if (config.web_search) return config.web_search === "disabled" ? undefined : config.web_search;
  const live = config.tools?.web_search ?? config.features?.web_search_request;
  if (live) return "live";
  const cached = config.features?.web_search_cached ?? (live !== false && modelTraits(model).hasHostedSearch);
  return cached ? "cached" : undefined;
}

/** A client's tool takes the place of a built-in one with the same name. */
export function toolSet(builtIn: Tool[], clients: Tool[], config: Config, settings: ThreadSettings): ToolSet {
  if (config.tools?.enabled === false) return NO_TOOLS;
  const off = [...switchedOff(config), ...clients.map(({ name }) => name)];
  const enabled = [...builtIn.filter((tool) => !off.includes(tool.name)), ...clients];
  const asksUser = settings.mode === "plan" || config.features?.default_mode_request_user_input;
  const hidden = [...notOffered(settings), ...(asksUser ? [] : ["request_user_input"])];
  const takesGrammar =
    settings.provider.wire === "responses" && modelTraits(settings.model).editing === "freeformPatch";
  const offered = enabled
    .filter((tool) => clients.includes(tool) || !hidden.includes(tool.name))
    .map((tool) => ({ ...toolSpec(tool), grammar: takesGrammar ? tool.grammar : undefined }));
  return { registry: new ToolRegistry(enabled), offered, webSearch: webSearch(config, settings) };
}
