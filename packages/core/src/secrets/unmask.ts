// A model that has read a file with masks sends them back when it edits the file.
import { ToolError, type Unmasking } from "@codex/tools";
import { MASK, type Masker } from "./masker.ts";

const WAY_OUT =
  "Keep the mask on the line where the file shows it, or have the code read the variable. To move or copy the real value, use a command that does not spell it out.";

/** What each occurrence of `value` is the value of: the words that lead up to it on its line, as far as the first `=`. */
function placesOf(value: string, text: string): string[] {
  return text.split("\n").flatMap((line) => {
    const pieces = line.split(value);
    const [lead = ""] = (pieces[0] ?? "").split("=", 1);
    const words = (lead.match(/\w+/g) ?? []).filter((word) => word !== "export");
    return pieces.slice(1).map(() => words.join(" "));
  });
}

/** Turns masks back into what they hide in `before`, the file's present text. No value comes from anywhere else. */
export function unmasking(name: string, before: string, masker: Masker, isMask: (name: string) => boolean): Unmasking {
  const restored = new Map<string, string>();
  const refuse = (problem: string): ToolError => new ToolError(`${name}: ${problem} No file was changed. ${WAY_OUT}`);
  const valueOf = (mask: string): string => {
    const spans = masker.find(before).filter((span) => span.mask === mask);
    const [value, ...others] = new Set(spans.map(({ start, end }) => before.slice(start, end)));
    if (value === undefined && before.includes(mask)) return mask;
    if (value === undefined)
      throw refuse(`${mask} stands for a secret that this file does not hold now. If it did, read it again.`);
    if (others.length > 0) throw refuse(`${mask} stands for several texts in this file, so leave its lines out.`);
    return value;
  };
  return {
    restore: (text) =>
      text.replaceAll(MASK, (mask, secret: string) => {
        if (!isMask(secret)) return mask;
        const value = restored.get(mask) ?? valueOf(mask);
        restored.set(mask, value);
        return value;
      }),
    check(after) {
      for (const [mask, value] of restored) {
        const free = placesOf(value, before);
        for (const place of value === mask ? [] : placesOf(value, after)) {
          if (!free.includes(place)) throw refuse(`this would copy the secret behind ${mask} to a new place.`);
          free.splice(free.indexOf(place), 1);
        }
      }
    },
  };
}
