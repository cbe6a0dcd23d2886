import { type Config, readOptionalText, refusePlantedLink } from "@codex/config";
import { resolvePath } from "@codex/host";
import type { ModelTraits } from "@codex/models";
import { UserError } from "@codex/protocol";
import briefPrompt from "./brief-prompt.md";
import { FAMILY_ADVICE } from "./family-advice.ts";
import fullPrompt from "./prompt.md";

const VARIABLE = "CODEX_BASE_INSTRUCTIONS_FILE";

function readRequired(path: string, namedBy: string): string {
  refusePlantedLink(path);
  const text = readOptionalText(path);
  if (text === null) throw new UserError(`${namedBy} names ${path}, which does not exist. Correct or remove it.`);
  return text.trim();
}

/** The user's replacement for the built-in prompt, which may be empty, or null if there is none. */
export function customInstructions(config: Config, env: NodeJS.ProcessEnv): string | null {
  const file = env[VARIABLE];
  if (file === "" || file === "-") return "";
  if (file !== undefined) return readRequired(resolvePath(process.cwd(), file), VARIABLE);
  const configured = config.model_instructions_file;
  return configured ? readRequired(configured, "model_instructions_file") : null;
}

/** A small window, or a model that reads slowly, gets few words. */
export function builtInInstructions(brief: boolean, family: ModelTraits["promptFamily"]): string {
  return brief ? briefPrompt.trim() : [fullPrompt.trim(), FAMILY_ADVICE[family].join(" ")].join("\n\n");
}

export function customCompactPrompt({
  compact_prompt: text,
  experimental_compact_prompt_file: file,
}: Config): string | null {
  if (text?.trim()) return text;
  return file ? readRequired(file, "experimental_compact_prompt_file") : null;
}
