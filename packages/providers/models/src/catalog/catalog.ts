// Limits, prices, efforts and retirement dates of hosted models.
import { join } from "node:path";
import { readOptionalText } from "@codex/config";
import { parseJson, tryOr } from "@codex/protocol";
import { bareModelName } from "../traits.ts";
import { Catalog, type ModelFacts } from "./format.ts";
import shipped from "./models.json";

const BUILT_IN = shipped as Catalog;

/** These makers' models are the same wherever they are served. An open model's window is the server's choice. */
const CLOSED_MAKERS = ["openai", "anthropic", "gemini", "xai"];
/** Suffixes that name the same model, at the same price. */
const SAME_MODEL_SUFFIX = /^(-codex(-max)?)?(-latest|-\d{8}|-\d{4}-\d\d-\d\d)?$/;
/** Cautious limits for a model that is newer than the catalog. */
const FAMILY_LIMITS: [RegExp, ModelFacts][] = [
  [/^claude-/, { contextWindow: 200_000, outputLimit: 32_000 }],
  [/^(gpt-[5-9]|codex-)/, { contextWindow: 272_000, outputLimit: 128_000 }],
  [/^gemini-/, { contextWindow: 1_048_576, outputLimit: 65_536 }],
];

/** By home folder. */
const loaded = new Map<string, Catalog>();

export function catalogPath(codexHome: string): string {
  return join(codexHome, "agent_model_catalog.json");
}

export function today(): string {
  return new Date().toISOString().slice(0, 10);
}

/** The built-in catalog, with the refreshed one laid over it unless that is older or cannot be read. */
export function loadCatalog(codexHome: string): Catalog {
  const text = tryOr(() => readOptionalText(catalogPath(codexHome)), null);
  const saved = text === null ? undefined : Catalog().safeParse(parseJson(text)).data;
  const catalog =
    saved && saved.date >= BUILT_IN.date
      ? {
          ...saved,
          defaults: { ...BUILT_IN.defaults, ...saved.defaults },
          models: { ...BUILT_IN.models, ...saved.models },
        }
      : BUILT_IN;
  loaded.set(codexHome, catalog);
  return catalog;
}

function catalogIn(codexHome: string): Catalog {
  return loaded.get(codexHome) ?? loadCatalog(codexHome);
}

/** What the catalog has under this exact name at this provider. */
export function listedFacts(section: string | undefined, model: string, codexHome: string): ModelFacts | undefined {
  const models = catalogIn(codexHome).models[section ?? ""];
  return models && Object.hasOwn(models, model) ? models[model] : undefined;
}

/** By the longest listed start of the name. The price holds only for the same model, and the dates only at its maker. */
function makerFacts(name: string, codexHome: string): ModelFacts | undefined {
  for (let start = name; start !== ""; start = start.replace(/[-.:]?[^-.:]*$/, "")) {
    const facts = CLOSED_MAKERS.map((maker) => listedFacts(maker, start, codexHome)).find(Boolean);
    if (!facts) continue;
    if (SAME_MODEL_SUFFIX.test(name.slice(start.length))) return { ...facts, retirement: undefined };
    return { contextWindow: facts.contextWindow, outputLimit: facts.outputLimit, supportsVision: facts.supportsVision };
  }
  return FAMILY_LIMITS.find(([pattern]) => pattern.test(name))?.[1];
}

/** Null for a model that the catalog does not know. */
export function catalogFacts(section: string | undefined, model: string, codexHome: string): ModelFacts | null {
  const name = bareModelName(model);
  const facts = listedFacts(section, model, codexHome) ?? makerFacts(name, codexHome);
  if (!facts) return null;
  // Past its first tier a GPT model bills a whole request at twice the rate, so Codex CLI compacts before that too.
  const cheapWindow = name.startsWith("gpt-") ? (facts.price?.tiers?.[0]?.above ?? 272_000) : Infinity;
  const isCapped = /^gpt-[5-9d]/.test(name) && (facts.contextWindow ?? 0) > cheapWindow;
  return isCapped ? { ...facts, contextWindow: cheapWindow } : facts;
}

export function isRetired(facts: ModelFacts | undefined): boolean {
  return facts?.retirement !== undefined && facts.retirement.date <= today();
}

/** The names of a provider's models that are still served. */
export function currentModels(section: string | undefined, codexHome: string): string[] {
  const models = Object.entries(catalogIn(codexHome).models[section ?? ""] ?? {});
  return models.filter(([, facts]) => !isRetired(facts)).map(([name]) => name);
}

/** A default that has been retired since the catalog was made gives way to its successor. */
export function defaultModel(section: string | undefined, codexHome: string): string | undefined {
  const name = catalogIn(codexHome).defaults[section ?? ""];
  const facts = name === undefined ? undefined : listedFacts(section, name, codexHome);
  return (isRetired(facts) ? facts?.retirement?.successor : undefined) ?? name;
}
