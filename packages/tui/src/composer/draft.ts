import { plainText } from "@codex/app-server-client";
import { textInput, type UserInput } from "@codex/protocol";
import { count } from "../text/layout.ts";
import { Editor } from "./editor.ts";

const FOLD_ABOVE = { characters: 1000, lines: 10 };

export interface Message {
  text: string;
  images: UserInput[];
}

export function messageInput({ text, images }: Message): UserInput[] {
  return text === "" ? images : [...images, textInput(text)];
}

/** The message being written. Big pastes and images stand in it as short labels. */
export class Draft {
  readonly editor = new Editor();
  /** Kept after sending, since undo can bring a label back. */
  readonly #folded = new Map<string, string | UserInput>();

  get isEmpty(): boolean {
    return this.editor.text === "";
  }

  paste(pasted: string, foldAbove = FOLD_ABOVE): void {
    const text = plainText(pasted);
    const lines = text.split("\n").length;
    if (text.length <= foldAbove.characters && lines <= foldAbove.lines)
      return this.editor.replace(this.editor.cursor, this.editor.cursor, text);
    this.#fold(`Pasted ${lines > 1 ? count(lines, "line") : count(text.length, "character")}`, text);
  }

  attach(image: UserInput): void {
    this.#fold("Image", image);
    this.editor.insert(" ");
  }

  /** Replaces the draft. Only a text too long to edit here is folded. */
  load({ text, images }: Message): void {
    this.editor.set("");
    this.paste(text, { characters: 20_000, lines: 500 });
    for (const image of images) this.attach(image);
  }

  /** With the pastes unfolded. */
  get message(): Message {
    const images: UserInput[] = [];
    const text = this.editor.text.replaceAll(/\[(?:Pasted [^\]]+|Image) #\d+\]/g, (label) => {
      const content = this.#folded.get(label) ?? label;
      if (typeof content === "string") return content;
      images.push(content);
      return "";
    });
    return { text: text.replace(/^\s*\n/, "").trimEnd(), images };
  }

  #fold(name: string, content: string | UserInput): void {
    const label = `[${name} #${this.#folded.size + 1}]`;
    this.#folded.set(label, content);
    this.editor.atoms.add(label);
    this.editor.replace(this.editor.cursor, this.editor.cursor, label);
  }
}
