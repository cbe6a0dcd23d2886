// A second model that looks at calls before the policy does. It can only restrict.
import type { CodexThread } from "@codex/core";
import type { CallBatch, Extension, Participant, ThreadPort, ToolUse, Verdict } from "@codex/extension";
import { onlyReads } from "@codex/policy";
import { errorMessage, isUsersOwn, lazy, textOf } from "@codex/protocol";
import { truncateMiddle } from "@codex/tools";
import * as z from "zod";
import advisorPrompt from "./advisor-prompt.md";
import { readJson } from "./json-answer.ts";
import { ask, type AgentSpawner } from "./agent-spawner.ts";

const MAX_REQUEST_BYTES = 4000;
const MAX_CALL_BYTES = 12_000;
const TIMEOUT_MS = 120_000;

const Advice = lazy(() =>
  z.object({
    verdict: z
      .string()
      .toLowerCase()
      .pipe(z.enum(["approve", "approve_with_warnings", "reject"])),
    concerns: z.array(z.object({ tool: z.string().nullish(), message: z.string() })).catch([]),
    summary: z.string().catch(""),
  }),
);

/** An edit is shown to the user and can be undone, so it is left out. */
function isRisky({ access }: ToolUse): boolean {
  return access.kind !== "write" && !onlyReads(access, null);
}

function question({ history, settings }: CodexThread, uses: ToolUse[]): string {
  const requests = history.items
    .filter(isUsersOwn)
    .slice(-3)
    .map(({ content }) => truncateMiddle(textOf(content), MAX_REQUEST_BYTES));
  const calls = uses.map(({ name, input }) => truncateMiddle(`${name} ${JSON.stringify(input)}`, MAX_CALL_BYTES));
  return [`The agent works in ${settings.cwd}.`, "The user's last messages:", ...requests, "The calls:", ...calls].join(
    "\n\n",
  );
}

export function advisor(spawner: AgentSpawner): Extension {
  const join = (port: ThreadPort): Participant | null => {
    const { mode = "off", model } = port.loaded.config.advisor ?? {};
    if (mode === "off") return null;
    const review = async (uses: ToolUse[], signal: AbortSignal): Promise<Verdict | undefined> => {
      if (mode === "lightweight" && !uses.some(isRisky)) return undefined;
      const thread = spawner.threads.get(port.id);
      try {
        const spec = { name: "advisor", model, instructions: advisorPrompt.trim(), isBare: true };
        const answer = await spawner.withAgent(thread, spec, (child) =>
          ask(child, question(thread, uses), signal, { timeoutMs: TIMEOUT_MS, maxSteps: 1 }),
        );
        const { verdict, concerns, summary } = readJson(answer, Advice());
        const reasons = [summary, ...concerns.map(({ tool, message }) => (tool ? `${tool}: ${message}` : message))]
          .join(" ")
          .trim();
        if (verdict === "approve") return undefined;
        const text = `The advisor ${verdict === "reject" ? "stopped these calls" : "warns"}: ${reasons}`;
        thread.channel.warn(text);
        return verdict === "reject" ? { refusal: text } : { context: text };
      } catch (error) {
        if (!signal.aborted)
          thread.channel.warn(`The advisor gave no review, so the policy alone decides. ${errorMessage(error)}`);
        return undefined;
      }
    };
    // A reply's calls are reviewed together as the first comes up, and a refusal stops them all.
    const refusals = new WeakMap<CallBatch, string | undefined>();
    return {
      async beforeTool(_, { signal }, batch) {
        if (refusals.has(batch)) return { refusal: refusals.get(batch) };
        const verdict = await review(await batch(), signal);
        refusals.set(batch, verdict?.refusal);
        return verdict;
      },
    };
  };
  return { name: "The advisor", join };
}
