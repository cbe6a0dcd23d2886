import { resolveConfinement } from "@codex/sandboxing";
import type { Tool } from "@codex/tools";
import { budgetOf, capBytes } from "../context/budget.ts";
import type { ModelLine } from "../model-line.ts";
import { builtInInstructions } from "../prompt/base-instructions.ts";
import { contextSections } from "../prompt/context.ts";
import { environmentText } from "../prompt/environment.ts";
import { readUserInstructions } from "../prompt/user-instructions.ts";
import type { Services } from "../services.ts";
import { readOnly, withNamedModel } from "../settings.ts";
import type { ThreadSetup } from "../thread-setup.ts";
import { dynamicTools, requestUserInputTool } from "../tools/client-tools.ts";
import { toolSet } from "../tools/tool-set.ts";
import type { ActiveTurn } from "./active-turn.ts";
import type { TurnContext } from "./context.ts";
import { showAll, showPlanApart } from "./message-view.ts";
import { TurnDiff } from "./turn-diff.ts";

/** What a thread keeps from one turn to the next. */
export interface Lasting extends Pick<TurnContext, "history" | "approvals" | "usage"> {
  services: Services;
  line: ModelLine;
  builtinTools: Tool[];
  /** Names of the tools that `tool_search` has loaded. */
  loadedTools: Set<string>;
}

type Carried = Pick<TurnContext, "diff" | "outputSchema">;

async function assemble(
  turn: ActiveTurn,
  setup: ThreadSetup,
  lasting: Lasting,
  carried: Carried,
): Promise<TurnContext> {
  const { services, line, builtinTools, loadedTools, history, approvals, usage } = lasting;
  const { codexHome, env } = services;
  const { config, developerInstructions, settings } = setup;
  const { connection, profile } = await line.open(settings, config);
  const budget = budgetOf(profile, config);
  const allowedDomains = config.sandbox_workspace_write?.allowed_domains;
  const confinement = resolveConfinement(settings.sandbox, { cwd: settings.cwd, codexHome, env, allowedDomains });
  const builtIn = [...builtinTools, requestUserInputTool(turn)];
  const tools = toolSet({
    builtIn,
    added: dynamicTools(setup.dynamicTools, turn),
    loaded: loadedTools,
    config,
    settings,
    profile,
    budget,
  });
  const userInstructions = readUserInstructions(settings.cwd, codexHome, config, capBytes(budget, "instructions"));
  for (const warning of userInstructions.warnings) turn.channel.warnOnce(warning);
  const sections = contextSections({
    settings,
    developerInstructions,
    userInstructions,
    offersPatchTool: tools.offered.some(({ name }) => name === "apply_patch"),
    environment: environmentText(settings, confinement, services.shell.shell),
  });
  return {
    ...carried,
    turn,
    config,
    settings,
    confinement,
    connection,
    profile,
    budget,
    instructions:
      setup.baseInstructions ?? builtInInstructions(budget.isSmall || settings.provider.wire === "embedded"),
    sections,
    tools,
    history,
    threadHistory: history,
    approvals,
    usage,
    messageView: settings.mode === "plan" ? () => showPlanApart(turn) : showAll,
    async withModel(name) {
      return assemble(
        turn,
        { ...setup, settings: await withNamedModel(settings, { model: name }, config, services) },
        lasting,
        carried,
      );
    },
    withWindow(tokens) {
      line.learnWindow(settings, tokens);
      return assemble(turn, setup, lasting, carried);
    },
  };
}

export async function buildContext(
  turn: ActiveTurn,
  setup: ThreadSetup,
  lasting: Lasting,
  outputSchema?: Carried["outputSchema"],
): Promise<TurnContext> {
  const { config, settings } = setup;
  const carried = { diff: new TurnDiff(turn, settings.cwd), outputSchema };
  if (settings.mode !== "plan") return assemble(turn, setup, lasting, carried);
  const planning = await withNamedModel(readOnly(settings), { model: config.plan_model }, config, lasting.services);
  return assemble(turn, { ...setup, settings: planning }, lasting, carried);
}
