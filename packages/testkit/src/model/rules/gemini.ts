import { type Json, objectsIn, fieldOf } from "../json.ts";
import { type Rule, type Sent, wholeCharacters } from "./rule.ts";

const CALLING = "ai.google.dev/gemini-api/docs/function-calling";

function turnsOf({ body }: Sent): { role: unknown; parts: Json[] }[] {
  return objectsIn(body.contents).map(({ role, parts }) => ({ role, parts: objectsIn(parts) }));
}

function namesIn(parts: Json[] | undefined, kind: string): string {
  return objectsIn(parts?.map((part) => part[kind]))
    .map(({ name }) => String(name))
    .toSorted()
    .join();
}

export const geminiRules: Rule[] = [
  wholeCharacters,
  {
    source: CALLING,
    check(sent) {
      const turns = turnsOf(sent);
      if (turns[0]?.role !== "user" || turns.at(-1)?.role !== "user")
        return "A request must start and end with a user turn.";
      const isPaired = turns.every(
        ({ parts }, index) => namesIn(turns[index - 1]?.parts, "functionCall") === namesIn(parts, "functionResponse"),
      );
      return (
        !isPaired &&
        "The number of function response parts must equal that of the function call parts in the turn before."
      );
    },
  },
  {
    source: "The types and comments of @google/genai 2.32.0",
    check(sent) {
      if (turnsOf(sent).some(({ parts }) => parts.length === 0 || parts.some(({ text }) => text === "")))
        return "contents.parts must not be empty.";
      const level = fieldOf(sent.body, "generationConfig", "thinkingConfig", "thinkingLevel");
      return (
        level !== undefined &&
        !["MINIMAL", "LOW", "MEDIUM", "HIGH"].includes(level as string) &&
        "Invalid value of an enum."
      );
    },
  },
  {
    source: "ai.google.dev/gemini-api/docs/thought-signatures",
    check: (sent) =>
      !sent.model.includes("gemini-2") &&
      turnsOf(sent).some(({ parts }) =>
        parts
          .filter((part) => part.functionCall)
          .slice(0, 1)
          .some((part) => !part.thoughtSignature),
      ) &&
      "Function call is missing a thought_signature in functionCall parts.",
  },
];
