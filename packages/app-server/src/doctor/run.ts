import type { LoadedConfig } from "@codex/config";
import { type DoctorCheck, errorMessage, type ParsedParams } from "@codex/protocol";
import type { Call } from "../handler.ts";
import { configAt } from "../handlers/config.ts";
import { checkAutomationTools } from "./automation-tools.ts";
import { fault, ok, skipped, warning } from "./check.ts";
import { checkCodeTools } from "./code-tools.ts";
import { checkGit, checkHome, checkNode, checkOptionalPrograms, checkRipgrep, checkSqlite } from "./machine.ts";
import { checkMcp } from "./mcp.ts";
import { checkModel } from "./model.ts";
import { checkOtherAgents } from "./other-agents.ts";
import { checkSandbox } from "./sandbox.ts";

async function checkConfig(cwd: string, { services }: Call): Promise<[DoctorCheck, LoadedConfig | null]> {
  try {
    const loaded = await configAt(cwd, services);
    if (loaded.warnings.length === 0) return [ok("config", "It loads, and every key has an effect."), loaded];
    return [
      warning(
        "config",
        loaded.warnings.join("\n"),
        "docs/reference/config-keys.md lists the keys that have an effect.",
      ),
      loaded,
    ];
  } catch (error) {
    return [fault("config", errorMessage(error), "Correct that setting, or move the file away."), null];
  }
}

export async function runChecks(params: ParsedParams<"doctor/run">, call: Call): Promise<DoctorCheck[]> {
  const { services } = call;
  const cwd = params.cwd ?? process.cwd();
  const [configCheck, loaded] = await checkConfig(cwd, call);
  // The configured model belongs to the configured provider.
  const keepsProvider = params.modelProvider == null || params.modelProvider === loaded?.config.model_provider;
  const config = loaded && {
    ...loaded.config,
    model_provider: params.modelProvider ?? loaded.config.model_provider,
    model: params.model ?? (keepsProvider ? loaded.config.model : undefined),
  };
  const modelOptions = { cwd, thorough: params.thorough ?? false };
  if (params.networkOnly) return [configCheck, ...(await checkModel(config, modelOptions, services))];
  const [modelChecks, ...programChecks] = await Promise.all([
    checkModel(config, modelOptions, services),
    loaded ? checkSandbox(loaded, call) : Promise.resolve(skipped("sandbox", "Another fault is in the way.")),
    checkGit(services.env),
    checkRipgrep(services.env),
  ]);
  const machineChecks = [
    checkNode(),
    checkSqlite(),
    checkHome(services.codexHome),
    ...checkOptionalPrograms(services.env),
  ];
  const mcpChecks = loaded ? checkMcp(call.capabilities.mcp.settings(loaded, cwd), services.env) : [];
  const otherChecks = loaded ? await checkOtherAgents(loaded, call) : [];
  const place = loaded && { loaded, cwd, env: services.env };
  const codeChecks = place ? [...checkCodeTools(place), ...checkAutomationTools(place)] : [];
  return [configCheck, ...modelChecks, ...mcpChecks, ...otherChecks, ...codeChecks, ...programChecks, ...machineChecks];
}
