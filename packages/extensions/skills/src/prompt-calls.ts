import type { Extension, Participant } from "@codex/extension";
import { inputText } from "@codex/protocol";
import { callsFor } from "./claude-template.ts";
import type { Expansion } from "./prompts.ts";

const MAX_REMEMBERED = 50;

/**
 * Runs the commands and reads the files that a saved prompt names, when a client sends the text that it got for it. So
 * the same marks in any other message, such as a pasted one, start nothing.
 */
export class PromptCalls implements Extension {
  readonly name = "Saved prompts";
  #expansions: Expansion[] = [];

  remember(expansion: Expansion): void {
    if (expansion.commands) this.#expansions = [expansion, ...this.#expansions].slice(0, MAX_REMEMBERED);
  }

  join(): Participant {
    return {
      onMessage: (input, { cwd }) => {
        const sent = inputText(input);
        const { text = "", commands } = this.#expansions.find((each) => sent.includes(each.text)) ?? {};
        return commands && { calls: callsFor({ text, commands }, cwd) };
      },
    };
  }
}
