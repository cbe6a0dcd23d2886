import { CALL_TAG } from "./call-format.ts";

const THINK_START = "<think>";
const THINK_END = "</think>";
/** A model that starts to make up a tool's result wants that tool, too. */
const CALL_SIGNS = [CALL_TAG, "<tool_response>"];

export interface ReplyPiece {
  kind: "thought" | "text";
  text: string;
}

/** The length of the longest end of `text` that one of `tags` starts with. */
function partialTagLength(text: string, tags: readonly string[]): number {
  const start = text.lastIndexOf("<");
  return start >= 0 && tags.some((tag) => tag.startsWith(text.slice(start))) ? text.length - start : 0;
}

/**
 * Splits a reply, as it streams, into leading thoughts and text, up to where the model starts a tool call. Both are
 * trimmed. The result does not depend on where the stream was cut into chunks.
 */
export class ReplyReader {
  thought = "";
  text = "";
  wantsCall = false;
  #state: "start" | "thought" | "text";
  /** Held back because it may be the start of a tag, or white space at the end. */
  #pending = "";
  #callSigns: readonly string[];

  constructor(prompt: string, hasTools: boolean) {
    // Some templates open the thoughts on the model's behalf.
    this.#state = prompt.trimEnd().endsWith(THINK_START) ? "thought" : "start";
    this.#callSigns = hasTools ? CALL_SIGNS : [];
  }

  push(chunk: string): ReplyPiece[] {
    if (this.wantsCall) return [];
    this.#pending += chunk;
    if (this.#state === "start") {
      this.#pending = this.#pending.trimStart();
      const isThinking = this.#pending.startsWith(THINK_START);
      if (!isThinking && THINK_START.startsWith(this.#pending)) return [];
      if (isThinking) this.#pending = this.#pending.slice(THINK_START.length);
      this.#state = isThinking ? "thought" : "text";
    }

    const tags = this.#state === "thought" ? [THINK_END] : this.#callSigns;
    const positions = tags.map((tag) => this.#pending.indexOf(tag)).filter((position) => position >= 0);
    if (positions.length === 0) return this.#release(this.#pending.length - partialTagLength(this.#pending, tags));

    const pieces = this.#release(Math.min(...positions));
    if (this.#state === "text") {
      this.wantsCall = true;
      return pieces;
    }
    this.#pending = this.#pending.trimStart().slice(THINK_END.length);
    this.#state = "text";
    return [...pieces, ...this.push("")];
  }

  /** From here on, a call's tag is plain text. */
  ignoreCalls(): void {
    this.#callSigns = [];
  }

  /** Releases what was held back, once the stream has ended. */
  end(): ReplyPiece[] {
    return this.wantsCall ? [] : this.#release(this.#pending.length);
  }

  #release(length: number): ReplyPiece[] {
    const kind = this.#state === "thought" ? "thought" : "text";
    const released = this.#pending.slice(0, length).trimEnd();
    this.#pending = this.#pending.slice(released.length);
    const text = this[kind] === "" ? released.trimStart() : released;
    this[kind] += text;
    return text === "" ? [] : [{ kind, text }];
  }
}

/** What the model wrote before it started a call, thoughts and all. */
export function replyBeforeCall(raw: string): string {
  const afterThoughts = raw.includes(THINK_END) ? raw.indexOf(THINK_END) : 0;
  const positions = CALL_SIGNS.map((sign) => raw.indexOf(sign, afterThoughts)).filter((position) => position >= 0);
  return raw.slice(0, Math.min(raw.length, ...positions));
}
