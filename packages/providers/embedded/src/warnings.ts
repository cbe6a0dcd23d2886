import type { ModelRequest } from "@codex/models";
import { adviceOn, type HistoryItem, partsOf } from "@codex/protocol";
import { jsonGrammar } from "./chat/json-grammar.ts";
import { isSmall, type TextModel } from "./text-model.ts";
import { RECOMMENDED_MODEL } from "./weights/default-model.ts";

function formatParameters(count: number): string {
  return count >= 1e9 ? `${(count / 1e9).toFixed(1)} billion` : `${Math.round(count / 1e6)} million`;
}

function hasImage(item: HistoryItem): boolean {
  return partsOf(item).some((part) => part.type === "input_image");
}

/** The config's names for the sampling settings that are set. */
function samplingKeys({ tuning = {} }: ModelRequest): string[] {
  const settings = { temperature: tuning.temperature, top_p: tuning.topP, extra_params: tuning.extraParams };
  return Object.entries(settings).flatMap(([key, value]) => (value === undefined ? [] : [key]));
}

/** What the user should know about how this model falls short of the request. */
export function warningsFor(name: string, model: TextModel, request: ModelRequest): string[] {
  const warnings: string[] = [];
  if (isSmall(model)) {
    warnings.push(
      `${name} has ${formatParameters(model.parameterCount)} parameters, too few for real work: expect wrong ` +
        "answers, wrong edits and claims of work that it has not done. " +
        `${adviceOn("largerModel", RECOMMENDED_MODEL)} or a hosted model.`,
    );
  }
  if (request.input.some(hasImage))
    warnings.push("The embedded model cannot see images; it gets a note in their place.");
  if (request.webSearch) warnings.push("The embedded model has no web search.");
  const unused = samplingKeys(request);
  if (unused.length > 0)
    warnings.push(`The embedded model always takes its likeliest token, and does not use ${unused.join(", ")}.`);
  const unenforced = request.outputSchema ? jsonGrammar(request.outputSchema).unenforced : [];
  if (unenforced.length > 0) {
    warnings.push(`The embedded model is not held to these keywords of the output schema: ${unenforced.join(", ")}.`);
  }
  return warnings;
}
