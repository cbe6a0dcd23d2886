// A thread's short title, made from its first message so that it costs no request.
import { cutToLength } from "@codex/protocol";
import { UNPRINTABLE } from "./visible-text.ts";

const MAX_LENGTH = 48;
/** A shorter sentence, such as "Hi.", says too little to stand alone. */
const MIN_SENTENCE_LENGTH = 12;
const COURTESY =
  /^(?:(?:hi|hey|hello|ok(?:ay)?|so|now|please|kindly|(?:can|could|would|will) you|i(?: would|'d) like (?:you )?to|i (?:want|need) (?:you )?to|let's|help me(?: to)?)[\s,.!:]+)+/i;
const DANGLING_WORDS =
  /(?:[\s,;:]+(?:a|an|and|as|at|but|by|for|from|in|is|of|on|or|so|that|the|to|when|with))*[\s,;:]*$/i;
/** A title shows in window lists and shared screens, so what may be a key stays out of it. */
const KEY_LIKE = /(?=[\w+=-]{0,200}\d)[\w+=-]{24,}/g;

/** An address as its host, and a path as its last part. */
function shortWord(word: string): string {
  const host = /^\W?https?:\/\/(?:[^/]*@)?([^/?#]+)/.exec(word)?.[1];
  if (host) return host;
  const name = word.replace(/^@/, "");
  return /\/[^/]+\.\w/.test(name) ? name.slice(name.lastIndexOf("/") + 1) : name;
}

/** Empty for an empty message. */
export function titleFrom(message: string): string {
  const lines = message
    .slice(0, 1000)
    .split(/[\r\n]+/)
    .filter((line) => !line.trim().startsWith("```"))
    .map((line) =>
      line
        .replace(/^\s*(?:#+|[-*>])\s+/, "")
        .replaceAll(UNPRINTABLE, "")
        .replaceAll(/`|\*\*/g, ""),
    )
    .map((line) => line.trim().split(/\s+/).map(shortWord).join(" ").replaceAll(KEY_LIKE, "…"));
  const whole = lines.join("\n").trim();
  const text = whole.replace(COURTESY, "") || whole;
  const sentenceEnd = text.slice(MIN_SENTENCE_LENGTH).search(/[.?!:](?:\s|$)|[\n。？！]/);
  const sentence = (sentenceEnd === -1 ? text : text.slice(0, MIN_SENTENCE_LENGTH + sentenceEnd)).replaceAll(
    /\s+/g,
    " ",
  );
  const title = sentence.replace(/^[a-z](?=[a-z]*(?:\s|$))/, (letter) => letter.toUpperCase());
  if (title.length <= MAX_LENGTH) return title;
  const lastSpace = title.lastIndexOf(" ", MAX_LENGTH - 1);
  return `${cutToLength(title, lastSpace > MAX_LENGTH / 2 ? lastSpace : MAX_LENGTH - 1).replace(DANGLING_WORDS, "")}…`;
}

/** A name that the user gave always wins. */
export function threadTitle({ name, preview }: { name: string | null; preview: string }): string {
  return name ?? (titleFrom(preview) || "New thread");
}
