import { type AppServerClient, runTurn } from "@codex/app-server-client";
import {
  finalMessage,
  textInput,
  type ThreadItem,
  type ThreadTokenUsage,
  type Trajectory,
  type Turn,
  type TurnLimits,
} from "@codex/protocol";
import type { Agent } from "./agent.ts";

export interface OwnAgentOptions {
  model?: string;
  modelProvider?: string;
  limits: TurnLimits;
}

const DEFAULT_MAX_STEPS = 100;
const MAX_OBSERVATION_LENGTH = 2000;
/** The user's memories would make runs differ, and nobody undoes a scenario. */
const CONFIG = { "memory.enabled": false, "checkpoints.enabled": false };

type Step = Trajectory["steps"][number];

function hasFailed(item: ThreadItem): boolean {
  return "status" in item && (item.status === "failed" || item.status === "declined");
}

/** A call that cannot be worked out has no item, only a result that says so. */
function wasRefused({ observation }: Step): boolean {
  return /^(There is no tool named|Wrong arguments for|The arguments for)/.test(observation ?? "");
}

export function ownAgent(client: AppServerClient, { model, modelProvider, limits }: OwnAgentOptions): Agent {
  return async (scenario, cwd, signal) => {
    const settings = { cwd, model: scenario.model ?? model, modelProvider, sandbox: scenario.sandbox, config: CONFIG };
    const threadId = (
      await client.request("thread/start", { ...settings, approvalPolicy: "never", threadSource: "eval" })
    ).thread.id;
    const items: ThreadItem[] = [];
    const usages: ThreadTokenUsage[] = [];
    const stopListening = client.onNotification(({ method, params }) => {
      if (method === "item/completed" && params.threadId === threadId) items.push(params.item);
      if (method === "thread/tokenUsage/updated" && params.threadId === threadId) usages.push(params.tokenUsage);
    });
    try {
      let turn: Turn | undefined;
      for (const text of [scenario.prompt, ...scenario.turns]) {
        const params = {
          threadId,
          input: [textInput(text)],
          limits: { maxCostUsd: limits.maxCostUsd, maxSteps: limits.maxSteps ?? DEFAULT_MAX_STEPS },
        };
        turn = await runTurn(client, threadId, () => client.request("turn/start", params), signal);
        if (turn.status !== "completed") break;
      }
      const steps = (await client.request("thread/trajectory/read", { threadId })).data.flatMap((each) => each.steps);
      const { total, costUsd = null, costBasis } = usages.at(-1) ?? {};
      return {
        reply: (turn && finalMessage(turn)) ?? "",
        error: turn?.error?.message ?? null,
        itemTypes: items.map(({ type }) => type),
        actions: steps.map(({ action }) => action),
        toolCalls: { made: steps.length, failed: items.filter(hasFailed).length + steps.filter(wasRefused).length },
        maxInputTokens: usages.reduce((most, { last }) => Math.max(most, last.inputTokens), 0),
        usage: total
          ? {
              input_tokens: total.inputTokens,
              cached_input_tokens: total.cachedInputTokens,
              output_tokens: total.outputTokens,
            }
          : null,
        costUsd: costBasis === "partial" ? null : costUsd,
        trajectory: steps.map((step) => ({ ...step, observation: step.observation?.slice(0, MAX_OBSERVATION_LENGTH) })),
      };
    } finally {
      stopListening();
      const { data: children } = await client.request("thread/agents/list", { threadId });
      for (const id of [threadId, ...children.map(({ thread }) => thread.id)])
        await client.request("thread/delete", { threadId: id });
    }
  };
}
