// The list of skills in the prompt.
import { cutToLength } from "@codex/protocol";
import type { Skill } from "./discover.ts";

export const LIST_TAG = "<skills>";
const HEAD = `${LIST_TAG}\nSkills are instructions for kinds of task. When one fits, load it with read_skill before you start.\n`;
const TAIL = "</skills>";
const MAX_DESCRIPTION_LENGTH = 1024;
/** A shorter description says nothing, so only the name is listed. */
const MIN_DESCRIPTION_LENGTH = 12;

type Listed = Pick<Skill, "name" | "description">;

export interface Listing {
  text: string;
  shortened: number;
  leftOut: number;
}

function line({ name, description }: Listed, length: number): string {
  if (description.length <= length) return `- ${name}: ${description}\n`;
  if (length < MIN_DESCRIPTION_LENGTH) return `- ${name}\n`;
  return `- ${name}: ${cutToLength(description, length).trimEnd()}…\n`;
}

/** The greatest number up to `most` that fits, or 0. */
function greatest(most: number, fits: (value: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** To fit, the longest descriptions are shortened first. Then the skills of lowest precedence are left out. */
export function listSkills(skills: Listed[], maxBytes: number): Listing {
  const render = (count: number, length: number): string => {
    const lines = skills.slice(0, count).map((skill) => line(skill, length));
    const rest = count < skills.length ? `${skills.length - count} more: read_skill finds them by a word.\n` : "";
    return HEAD + lines.join("") + rest + TAIL;
  };
  const fits = (count: number, length: number): boolean => Buffer.byteLength(render(count, length)) <= maxBytes;
  const count = fits(skills.length, 0) ? skills.length : greatest(skills.length, (value) => fits(value, 0));
  const length = greatest(MAX_DESCRIPTION_LENGTH, (value) => fits(count, value));
  const shortened = skills.slice(0, count).filter(({ description }) => description.length > length).length;
  return { text: render(count, length), shortened, leftOut: skills.length - count };
}
