import { type Infer, isRecord, lazy, SandboxMode } from "@codex/protocol";
import * as z from "zod";
import { choice, count, flag, list, text } from "./fields.ts";

const atLeastOne = (description: string): z.ZodNumber => z.number().int().positive().describe(description);

export const RoleConfig = lazy(() =>
  z
    .object({
      description: text("Tells the model when to use this role."),
      model: text("The role's model. By default, the parent's."),
      model_reasoning_effort: text("Such as `low` or `high`."),
      prompt: text("The role's instructions."),
      tools: list("The only tools that the role gets. A name may end in `*`."),
      skills: list("Skills that the role starts with."),
      sandbox: choice(SandboxMode(), "The role's sandbox mode. It applies only if it is narrower than the parent's."),
      config_file: text("A TOML file with more of these keys, or with `developer_instructions` and `sandbox_mode`."),
    })
    .partial(),
);
export type RoleConfig = Infer<typeof RoleConfig>;

/** Every other key names a role. One with a plain value is a setting that we lack, and gets the usual warning. */
function withoutOtherSettings(table: unknown): unknown {
  if (!isRecord(table)) return table;
  return Object.fromEntries(Object.entries(table).filter(([key, value]) => isRecord(value) || isAgentsSetting(key)));
}

/** Whether a key of `[agents]` is a setting, and so cannot name a role. */
export function isAgentsSetting(key: string): boolean {
  return key in Agents().shape;
}

export const AgentsConfig = lazy(() => z.preprocess(withoutOtherSettings, Agents()));

const Agents = lazy(() =>
  z
    .object({
      enabled: flag("The same as `features.multi_agent`."),
      max_depth: count("How many levels of sub-agents there may be. Default 1; 0 allows none."),
      max_concurrent_threads_per_session: atLeastOne("How many sub-agents of one thread may work at once. Default 6."),
      max_threads: atLeastOne("The older name of `max_concurrent_threads_per_session`."),
      default_subagent_model: text("The model of a sub-agent whose role names none."),
      default_subagent_reasoning_effort: text("The reasoning effort of a sub-agent whose role names none."),
    })
    .partial()
    .catchall(RoleConfig()),
);

export const AdvisorConfig = lazy(() =>
  z
    .object({
      mode: choice(
        z.enum(["off", "lightweight", "full"]),
        "Which calls a second model reviews: `off` (default), risky ones (`lightweight`), or all (`full`).",
      ),
      model: text("The advisor's model. By default, the thread's own."),
    })
    .partial(),
);

export const TeamConfig = lazy(() =>
  z
    .object({
      max_workers: atLeastOne("How many tasks run at once. Default 3."),
      max_rounds: atLeastOne("How many times a worker may submit one task for review. Default 3."),
      max_steps: atLeastOne("The most requests in one turn of a planner, worker or reviewer. Default 200."),
      on_failure: choice(
        z.enum(["block", "continue", "stop"]),
        "A failed task blocks its dependents (default), lets them `continue`, or makes all `stop`.",
      ),
    })
    .partial(),
);
