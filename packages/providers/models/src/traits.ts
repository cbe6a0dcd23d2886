// How to talk to each family of models. The catalog has their limits and prices.
import type { Provider } from "./providers.ts";

/** What differs between model families. */
export interface ModelTraits {
  /** How the model was trained to edit: with `apply_patch` as plain text or as JSON, or with `edit_file`. */
  editing: "freeformPatch" | "jsonPatch" | "fileTools";
  /** Whose guidance on prompts applies. */
  promptFamily: "gpt" | "codex" | "claude" | "gemini" | "other";
  /** The replies are a fixed script, so sending one back would only use up the next. */
  followsScript: boolean;
  /** The model needs the patch format spelled out in its instructions. */
  needsPatchInstructions: boolean;
  /** False for models that refuse a request that mentions reasoning. */
  acceptsReasoning: boolean;
  /** Sent where the user has chosen none. Some GPT models would otherwise not reason at all. */
  defaultEffort?: string;
  acceptsVerbosity: boolean;
  /** How Claude is told to think: with a budget of tokens, or with an effort. `bound` thinking holds only after the same history. */
  thinking: "budget" | "adaptive" | "bound";
  /** The provider caches only up to the marks in a request. */
  needsCacheMarks: boolean;
  /** The provider puts `instructions` after the cached part, so they go in the input instead. */
  takesInstructionsAsInput: boolean;
  /** A tool can be defined in mid-conversation, in the wire's own form. */
  takesLaterTools: boolean;
  hasHostedSearch: boolean;
  /** The model was trained to call its tools from JavaScript, through one named `exec`. */
  callsToolsFromCode: boolean;
  /** Holds where neither the config nor the server says. */
  supportsVision: boolean;
  /** The model gets the short instructions even if its window is large. */
  needsBriefPrompt: boolean;
  /** Built-in tools that the model cannot use well. They are not listed. */
  unsuitedTools: string[];
  /** The runtime presents the tools itself. A small window gets whole definitions, and later tools are called directly. */
  fitsOwnTools: boolean;
  /** False if the model cannot be trusted to search for tools that the user did not ask for. */
  searchesForTools: boolean;
  /** The model is loaded here, with a fixed window. Probing it costs nothing, and tells more once it has loaded. */
  runsInProcess: boolean;
}

const UNKNOWN: ModelTraits = {
  editing: "fileTools",
  promptFamily: "other",
  followsScript: false,
  needsPatchInstructions: false,
  acceptsReasoning: true,
  acceptsVerbosity: false,
  thinking: "budget",
  needsCacheMarks: false,
  takesInstructionsAsInput: false,
  takesLaterTools: false,
  hasHostedSearch: false,
  callsToolsFromCode: false,
  supportsVision: true,
  needsBriefPrompt: false,
  unsuitedTools: [],
  fitsOwnTools: false,
  searchesForTools: true,
  runsInProcess: false,
};

const EMBEDDED: Partial<ModelTraits> = {
  acceptsReasoning: false,
  supportsVision: false,
  needsBriefPrompt: true,
  unsuitedTools: ["write_stdin", "update_plan"],
  fitsOwnTools: true,
  searchesForTools: false,
  runsInProcess: true,
};

const GPT_5: Partial<ModelTraits> = {
  editing: "freeformPatch",
  defaultEffort: "medium",
  acceptsVerbosity: true,
  hasHostedSearch: true,
};
const GPT_5_6: Partial<ModelTraits> = { ...GPT_5, callsToolsFromCode: true, takesLaterTools: true };
const CLAUDE: Partial<ModelTraits> = { needsCacheMarks: true };

/** The first pattern that matches counts. */
const FAMILIES: [RegExp, Partial<ModelTraits>][] = [
  [/^gpt-(6\.[2-9]|[7-9])/, { ...GPT_5_6, takesInstructionsAsInput: true }],
  [/^(gpt-(5\.[6-9]|6|daybreak-)|codex-auto-review)/, GPT_5_6],
  [/^(gpt-[5-9]|codex-)/, GPT_5],
  [/^gpt-4\.1/, { editing: "jsonPatch", needsPatchInstructions: true, acceptsReasoning: false }],
  [/^gpt-[34]/, { acceptsReasoning: false }],
  [/^gpt-oss/, { editing: "jsonPatch" }],
  [/^o[134]\b/, { editing: "jsonPatch" }],
  [/^claude-(3|[a-z]+-4(-[015]\b|-\d{8}|$))/, CLAUDE],
  [/^claude-([a-z]+-4-|sonnet-5(-\d{8})?$)/, { ...CLAUDE, thinking: "adaptive" }],
  [/^claude-/, { ...CLAUDE, thinking: "bound", takesLaterTools: true }],
];

const PROMPT_FAMILIES: [RegExp, ModelTraits["promptFamily"]][] = [
  [/^(gpt-.*-codex|codex-)/, "codex"],
  [/^(gpt-\d|gpt-daybreak|o[134]\b)/, "gpt"],
  [/^claude-/, "claude"],
  [/^gemini-/, "gemini"],
];

/** The maker's name for a model, without what a gateway or a cloud adds, as in `us.anthropic.claude-opus-4-6-v1`. */
export function bareModelName(model: string): string {
  const name = model.slice(model.lastIndexOf("/") + 1).toLowerCase();
  const claude = /\bclaude-.*?(?=-v\d|[@:]|$)/.exec(name)?.[0];
  return claude?.replaceAll(".", "-") ?? name;
}

/** A gateway's prefix, as in `openai/gpt-5.5`, makes no difference. Without `provider`, only the name counts. */
export function modelTraits(model: string, provider?: Provider): ModelTraits {
  if (provider?.wire === "embedded") return { ...UNKNOWN, ...EMBEDDED };
  const name = bareModelName(model);
  return {
    ...UNKNOWN,
    ...FAMILIES.find(([pattern]) => pattern.test(name))?.[1],
    promptFamily: PROMPT_FAMILIES.find(([pattern]) => pattern.test(name))?.[1] ?? "other",
    followsScript: provider?.wire === "fake",
  };
}
