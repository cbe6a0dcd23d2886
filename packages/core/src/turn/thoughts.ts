// A server with no parser for reasoning leaves it in the message, between `<think>` tags.
const OPENINGS = ["<think>", "<thinking>"];
/** So that a model which sends only blanks is not read again at each delta. */
const MAX_LEADING_BLANKS = 1000;
const FENCE = /^\s*(```|~~~)/;

export interface Split {
  thought: string;
  answer: string;
}

/** Splits off the thoughts with which a streamed message begins. A tag further on is part of the answer. */
export class ThoughtSplitter {
  #state: "start" | "thought" | "answer" = "start";
  #pending = "";
  #closing = "";

  push(delta: string): Split {
    if (this.#state === "answer") return { thought: "", answer: delta };
    this.#pending += delta;
    let thought = "";
    for (;;) {
      if (this.#state === "thought") {
        const index = this.#pending.indexOf(this.#closing);
        if (index === -1)
          return { thought: thought + this.#take(this.#pending.length - this.#closing.length), answer: "" };
        thought += this.#take(index);
        this.#take(this.#closing.length);
        this.#state = "start";
      }
      const text = this.#pending.trimStart();
      const tags = this.#pending.length - text.length > MAX_LEADING_BLANKS ? [] : OPENINGS;
      const opening = tags.find((tag) => text.startsWith(tag));
      if (opening === undefined) {
        if (tags.some((tag) => tag.startsWith(text))) return { thought, answer: "" };
        this.#state = "answer";
        return { thought, answer: this.end().answer };
      }
      this.#closing = opening.replace("<", "</");
      this.#pending = text.slice(opening.length);
      this.#state = "thought";
    }
  }

  /** Gives what was held back. */
  end(): Split {
    const rest = this.#take(this.#pending.length);
    if (this.#state === "thought") return { thought: rest, answer: "" };
    return { thought: "", answer: this.#closing ? rest.trimStart() : rest };
  }

  #take(length: number): string {
    const text = this.#pending.slice(0, Math.max(length, 0));
    this.#pending = this.#pending.slice(text.length);
    return text;
  }
}

/**
 * Drops what ends in a `</think>` at the start or end of a line, outside code blocks. Where a chat template has opened
 * the tag itself, that is all the text before it.
 */
function withoutLaterThoughts(text: string): string {
  if (!text.includes("</think>")) return text;
  const kept: string[] = [];
  let start: number | null = 0;
  let isInCode = false;
  for (const line of text.split("\n")) {
    if (FENCE.test(line)) isInCode = !isInCode;
    if (!isInCode && line.startsWith("<think>")) start = kept.length;
    else if (line.includes("<think>")) start = null;
    const rest = isInCode ? undefined : /^(?:<think>.*?)?<\/think>(.*)|\S<\/think>\s*$/.exec(line);
    if (rest && start !== null) {
      kept.splice(start, Infinity, ...(rest[1] ? [rest[1]] : []));
      start = null;
    } else kept.push(line);
  }
  const answer = kept.join("\n");
  return answer === text ? text : answer.trimStart();
}

/** A whole message without its thoughts. */
export function answerIn(message: string): string {
  const splitter = new ThoughtSplitter();
  return withoutLaterThoughts(splitter.push(message).answer + splitter.end().answer);
}
