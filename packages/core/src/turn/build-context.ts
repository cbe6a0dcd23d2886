import type { ToolOffer } from "@codex/extension";
import { sha256Hex } from "@codex/host";
import type { PathGrant } from "@codex/policy";
import type { Tool } from "@codex/tools";
import { budgetOf, capBytes } from "../context/budget.ts";
import { BYTES_PER_TOKEN } from "../context/tokens.ts";
import type { ModelConnections } from "../model-connections.ts";
import { guardWithGrants } from "../policy/grants.ts";
import type { Guard } from "../policy/guard.ts";
import { snapshotSection } from "../project/snapshot.ts";
import { builtInInstructions } from "../prompt/base-instructions.ts";
import { contextSections } from "../prompt/context.ts";
import { abilitiesIn, environmentText } from "../prompt/environment.ts";
import { readUserInstructions } from "../prompt/user-instructions.ts";
import type { Services } from "../services.ts";
import { readOnly, sandboxKey, type ThreadSettings, withNamedModel } from "../settings.ts";
import { turnPort } from "./turn-port.ts";
import type { ThreadSetup } from "../thread-setup.ts";
import { dynamicTools, requestUserInputTool } from "../tools/client-tools.ts";
import { toolSet } from "../tools/tool-set.ts";
import type { ActiveTurn } from "./active-turn.ts";
import type { TurnContext } from "./context.ts";
import { chainViews, extractPlans } from "./message-view.ts";
import { TurnDiff } from "./turn-diff.ts";

/** What a thread keeps from one turn to the next. */
export interface ThreadResources extends Pick<
  TurnContext,
  "sandbox" | "history" | "approvals" | "usage" | "participants" | "secrets"
> {
  services: Services;
  currentSettings(): ThreadSettings;
  connections: ModelConnections;
  builtinTools: Tool[];
  /** Names of the tools that `tool_search` has loaded. */
  loadedTools: Set<string>;
}

type TurnState = Pick<TurnContext, "diff" | "outputSchema">;

export function guardOf(
  { settings, loaded, hiddenFromParent, roleRules, grants }: ThreadSetup,
  { codexHome, env, flags }: Services,
  added?: PathGrant,
  { isPreview = false } = {},
): Guard {
  const sources = {
    ...settings,
    codexHome,
    env,
    loaded,
    hiddenFromParent,
    roleRules,
    isPreview,
    ignoreRules: flags.ignoreRules,
  };
  return guardWithGrants(sources, added ? [grants.paths, added] : [grants.paths]);
}

function permissionsKey(settings: ThreadSettings): string {
  return JSON.stringify([sandboxKey(settings), settings.approvalPolicy]);
}

async function assemble(
  turn: ActiveTurn,
  setup: ThreadSetup,
  resources: ThreadResources,
  turnState: TurnState,
): Promise<TurnContext> {
  const { services, connections, builtinTools, loadedTools, history, approvals, usage, participants, secrets } =
    resources;
  const { codexHome } = services;
  const { loaded, developerInstructions, settings } = setup;
  const { config } = loaded;
  const { connection, profile } = await connections.open(settings, config);
  if (profile.retirementWarning) turn.channel.warnOnce(profile.retirementWarning);
  const budget = budgetOf(profile, config);
  const guard = guardOf(setup, services);
  secrets.beginTurn(guard.isHidden);
  if (guard.confinement) resources.sandbox.prepare(guard.confinement);
  const environment = environmentText(setup, guard.confinement, services);
  const tellsEnvironment = config.include_environment_context !== false;
  const isBrief = budget.isSmall || profile.traits.needsBriefPrompt;
  const canLook =
    config.tools?.enabled !== false && ["exec_command", "read_file"].some(setup.allowsTool ?? (() => true));
  const place = { cwd: settings.cwd, isHidden: guard.isHidden, searchPath: services.env.PATH ?? "" };
  const snapshot =
    tellsEnvironment && canLook && !isBrief
      ? snapshotSection({ ...place, isUntrusted: loaded.trust === "untrusted" }, history.items)
      : null;
  const builtIn = [...builtinTools, requestUserInputTool(turn)];
  const clientTools = dynamicTools(setup.dynamicTools, turn);
  const addedTools = (): Tool[] => [...clientTools, ...participants.collect((each) => each.tools?.()).flat()];
  const replaceOffer = (offer: ToolOffer): Tool[] | undefined =>
    participants.collect((each) => each.offerTools?.(offer))[0];
  const tools = toolSet(
    {
      builtIn,
      allows: setup.allowsTool ?? (() => true),
      replaceOffer,
      loaded: loadedTools,
      mask: (specs) => secrets.maskTools(specs),
      abilities: abilitiesIn(environment),
      config,
      settings,
      profile,
      budget,
    },
    addedTools,
  );
  const custom = setup.baseInstructions;
  const hasFullPrompt = custom === null && !isBrief;
  const port = turnPort({ turn, settings });
  const added = await participants.each((each) => each.sections?.(port, budget.tokens * BYTES_PER_TOKEN));
  const userInstructions = readUserInstructions(settings.cwd, codexHome, loaded, {
    maxBytes: capBytes(budget, "instructions"),
    isHidden: guard.hidesInstructions,
  });
  for (const warning of userInstructions.warnings) turn.channel.warnOnce(warning);
  const sections = contextSections({
    settings,
    developerInstructions,
    userInstructions,
    added: added.flat().filter(({ extendsBasePrompt }) => hasFullPrompt || !extendsBasePrompt),
    offersPatchTool: tools.shownNames.includes("apply_patch"),
    environment: tellsEnvironment ? environment : null,
    snapshot: await snapshot,
  });
  let followed: { key: string; context: Promise<TurnContext> } | undefined;
  return {
    ...turnState,
    turn,
    config,
    settings,
    guard,
    sandbox: resources.sandbox,
    secrets,
    guardWith: (grant, options) => guardOf(setup, services, grant, options),
    setup,
    participants,
    connection,
    profile,
    budget,
    promptKey: JSON.stringify([settings.provider.id, settings.model, budget.isSmall, custom && sha256Hex(custom)]),
    cacheKey: turn.ref.threadId,
    instructions: secrets.mask(custom ?? builtInInstructions(isBrief, profile.traits.promptFamily)),
    // Sections are compared with the history, which holds them masked.
    sections: sections.map(({ text, update, marker, ...rest }) => ({
      ...rest,
      text: secrets.mask(text),
      update: update && secrets.mask(update),
      marker: secrets.mask(marker),
    })),
    tools,
    history,
    threadHistory: history,
    approvals,
    usage,
    messageView: () =>
      chainViews([
        ...participants.collect((each) => each.filterText?.()),
        ...(settings.mode === "plan" ? [extractPlans(turn)] : []),
      ]),
    async withModel(name) {
      return assemble(
        turn,
        { ...setup, settings: await withNamedModel(settings, { model: name }, loaded, services) },
        resources,
        turnState,
      );
    },
    withPresentPermissions() {
      const { sandbox, profile: permissions, approvalPolicy, attendedPolicy } = resources.currentSettings();
      const present = { ...settings, sandbox, profile: permissions, approvalPolicy, attendedPolicy };
      const key = permissionsKey(present);
      if (settings.isLocked || key === permissionsKey(settings)) return null;
      if (followed?.key !== key)
        followed = { key, context: assemble(turn, { ...setup, settings: present }, resources, turnState) };
      return followed.context;
    },
    withWindow(tokens) {
      connections.learnWindow(settings, tokens);
      return assemble(turn, setup, resources, turnState);
    },
  };
}

export async function buildContext(
  turn: ActiveTurn,
  setup: ThreadSetup,
  resources: ThreadResources,
  outputSchema?: TurnState["outputSchema"],
): Promise<TurnContext> {
  const { loaded, settings } = setup;
  const turnState = { diff: new TurnDiff(turn, settings.cwd), outputSchema };
  if (settings.mode !== "plan") return assemble(turn, setup, resources, turnState);
  const planning = await withNamedModel(
    readOnly({ ...settings, effort: loaded.config.plan_mode_reasoning_effort ?? settings.effort }),
    { model: loaded.config.plan_model },
    loaded,
    resources.services,
  );
  return assemble(turn, { ...setup, settings: planning }, resources, turnState);
}
