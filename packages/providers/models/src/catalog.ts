import type { Provider } from "./providers.ts";

export const DEFAULT_MODEL = "gpt-5.5";

/** Offered where a provider does not list its own. */
export const OPENAI_MODELS = ["gpt-6.3-astra", "gpt-6.2-sol", "gpt-6-luna", "gpt-5.6-sol", DEFAULT_MODEL];

/** What differs between model families. */
export interface ModelTraits {
  /** How the model was trained to edit: with `apply_patch` as plain text or as JSON, or with `edit_file`. */
  editing: "freeformPatch" | "jsonPatch" | "fileTools";
  /** The model needs the patch format spelled out in its instructions. */
  needsPatchInstructions: boolean;
  /** False for models that refuse a request that mentions reasoning. */
  acceptsReasoning: boolean;
  /** The efforts to offer, if it does. */
  reasoningEfforts: string[];
  hasHostedSearch: boolean;
  /** The model was trained to call its tools from JavaScript, through one named `exec`. */
  callsToolsFromCode: boolean;
  /** Holds where neither the config nor the server says. */
  supportsVision: boolean;
  /** The model gets the short instructions even if its window is large. */
  needsBriefPrompt: boolean;
  /** Built-in tools that the model cannot use well. They are not listed. */
  unsuitedTools: string[];
  /** The runtime shortens the tools' definitions itself, so a small window gets them whole. */
  fitsOwnTools: boolean;
  /** False if the model cannot be trusted to search for tools that the user did not ask for. */
  searchesForTools: boolean;
  /** The model is loaded here, with a fixed window. Probing it costs nothing, and tells more once it has loaded. */
  runsInProcess: boolean;
}

const UNKNOWN: ModelTraits = {
  editing: "fileTools",
  needsPatchInstructions: false,
  acceptsReasoning: true,
  reasoningEfforts: ["low", "medium", "high"],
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
  reasoningEfforts: ["low", "medium", "high", "xhigh"],
  hasHostedSearch: true,
};

/** The first pattern that matches counts. */
const FAMILIES: [RegExp, Partial<ModelTraits>][] = [
  [/^(gpt-(5\.[6-9]|[6-9]|daybreak-)|codex-auto-review)/, { ...GPT_5, callsToolsFromCode: true }],
  [/^(gpt-[5-9]|codex-)/, GPT_5],
  [/^gpt-4\.1/, { editing: "jsonPatch", needsPatchInstructions: true, acceptsReasoning: false }],
  [/^gpt-[34]/, { acceptsReasoning: false }],
  [/^gpt-oss/, { editing: "jsonPatch" }],
  [/^o[134]\b/, { editing: "jsonPatch" }],
];

/** A gateway's prefix, as in `openai/gpt-5.5`, makes no difference. Without `provider`, only the name counts. */
export function modelTraits(model: string, provider?: Provider): ModelTraits {
  if (provider?.wire === "embedded") return { ...UNKNOWN, ...EMBEDDED };
  const name = model.slice(model.lastIndexOf("/") + 1).toLowerCase();
  return { ...UNKNOWN, ...FAMILIES.find(([pattern]) => pattern.test(name))?.[1] };
}
