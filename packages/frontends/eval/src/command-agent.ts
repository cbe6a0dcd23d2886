// Another agent, run by a shell command. One that prints `codex exec --json`'s events is understood in detail.
import { type Infer, lazy, parseJson } from "@codex/protocol";
import * as z from "zod";
import { type Agent, NOTHING_SEEN, type Observation } from "./agent.ts";
import { runProgram } from "./programs.ts";

const Event = lazy(() => {
  const count = z.number().catch(0);
  return z.object({
    type: z.string().regex(/^(thread|turn|item)\./),
    item: z.looseObject({ type: z.string(), text: z.string().optional(), status: z.string().optional() }).optional(),
    usage: z.object({ input_tokens: count, cached_input_tokens: count, output_tokens: count }).optional(),
  });
});
type Event = Infer<typeof Event>;

function observed(events: Event[]): Partial<Observation> {
  const items = events.flatMap(({ type, item }) => (type === "item.completed" && item ? [item] : []));
  const calls = items.filter(({ status }) => status !== undefined);
  const usages = events.flatMap(({ usage }) => usage ?? []);
  const total = (key: keyof (typeof usages)[number]): number => usages.reduce((sum, usage) => sum + usage[key], 0);
  return {
    reply: items.findLast(({ type }) => type === "agent_message")?.text ?? "",
    itemTypes: items.map(({ type }) => type),
    toolCalls: { made: calls.length, failed: calls.filter(({ status }) => status !== "completed").length },
    usage:
      usages.length > 0
        ? {
            input_tokens: total("input_tokens"),
            cached_input_tokens: total("cached_input_tokens"),
            output_tokens: total("output_tokens"),
          }
        : null,
    trajectory: calls,
  };
}

/** The prompt goes on standard input and in a variable, never into the command's text. */
export function commandAgent(command: string): Agent {
  return async ({ prompt, turns, model = "", sandbox }, cwd, signal) => {
    const events: Event[] = [];
    let [reply, error]: [string, string | null] = ["", null];
    for (const [index, input] of [prompt, ...turns].entries()) {
      const env = {
        CODEX_EVAL_PROMPT: input,
        CODEX_EVAL_TURN: String(index + 1),
        CODEX_EVAL_MODEL: model,
        CODEX_EVAL_SANDBOX: sandbox,
      };
      const { exitCode, stdout, stderr } = await runProgram(["/bin/sh", "-c", command], {
        cwd,
        input,
        env,
        signal,
        isUsersOwn: true,
      });
      reply = String(stdout).trim();
      events.push(...reply.split("\n").flatMap((line) => Event().safeParse(parseJson(line)).data ?? []));
      if (exitCode === 0) continue;
      error = `Its command exited with ${exitCode ?? "a signal"}. ${stderr.trim()}`;
      break;
    }
    return { ...NOTHING_SEEN, reply, error, ...(events.length > 0 ? observed(events) : {}) };
  };
}
