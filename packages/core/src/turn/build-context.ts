import { resolveConfinement } from "@codex/sandboxing";
import type { Tool } from "@codex/tools";
import { builtInInstructions } from "../prompt/base-instructions.ts";
import { contextSections } from "../prompt/context.ts";
import { environmentText } from "../prompt/environment.ts";
import { readUserInstructions } from "../prompt/user-instructions.ts";
import type { Services } from "../services.ts";
import { readOnly } from "../settings.ts";
import type { ThreadSetup } from "../thread-setup.ts";
import { dynamicTools, requestUserInputTool } from "../tools/client-tools.ts";
import { toolSet } from "../tools/tool-set.ts";
import type { ActiveTurn } from "./active-turn.ts";
import type { TurnContext } from "./context.ts";
import { showAll, showPlanApart } from "./message-view.ts";
import { TurnDiff } from "./turn-diff.ts";

/** What a thread keeps from one turn to the next. */
export type Lasting = Pick<TurnContext, "connection" | "history" | "approvals" | "usage"> & { builtinTools: Tool[] };

export function buildContext(
  turn: ActiveTurn,
  setup: ThreadSetup,
  { builtinTools, ...lasting }: Lasting,
  services: Services,
): TurnContext {
  const { codexHome, env } = services;
  const { config, developerInstructions } = setup;
  const planning = setup.settings.mode === "plan";
  const settings = planning ? readOnly(setup.settings) : setup.settings;
  const confinement = resolveConfinement(settings.sandbox, { cwd: settings.cwd, codexHome, env });
  const tools = toolSet(
    [...builtinTools, requestUserInputTool(turn)],
    dynamicTools(setup.dynamicTools, turn),
    config,
    settings,
  );
  const userInstructions = readUserInstructions(settings.cwd, codexHome, config);
  for (const warning of userInstructions.warnings) turn.channel.warnOnce(warning);
  const sections = contextSections({
    settings,
    developerInstructions,
    userInstructions,
    offersPatchTool: tools.offered.some(({ name }) => name === "apply_patch"),
    environment: environmentText(settings, confinement, services.shell.shell),
  });
  return {
    ...lasting,
    turn,
    config,
    settings,
    confinement,
    instructions: setup.baseInstructions ?? builtInInstructions(settings.provider),
    sections,
    tools,
    diff: new TurnDiff(turn, settings.cwd),
    messageView: planning ? () => showPlanApart(turn) : showAll,
  };
}
