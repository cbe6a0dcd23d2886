import type { ModelProfile } from "@codex/models";
import type { Budget } from "../context/budget.ts";
import type { History } from "../history.ts";
import type { ToolSet } from "../tools/tool-set.ts";
import type { UsageMeter } from "../usage-meter.ts";
import type { ContextSection } from "./section.ts";

/** What the next request holds, and how much fits in it. */
export interface PromptContext {
  /** Differs for each model, and wherever the user has asked for other instructions. */
  promptKey: string;
  /** The thread's id. */
  cacheKey: string;
  /** Those that a first request would get. `requestPrefix` gives the ones that are sent. */
  instructions: string;
  sections: ContextSection[];
  tools: ToolSet;
  /** What the model gets. A review or a summary has a history of its own. */
  history: History;
  profile: ModelProfile;
  budget: Budget;
  usage: UsageMeter;
}
