import { count } from "@codex/ui-model";
import { plainText } from "@codex/ui-model/terminal";
import { textInput, type UserInput } from "@codex/protocol";
import { Editor } from "./editor.ts";

const FOLD_ABOVE = { characters: 1000, lines: 10 };
const LABEL = /\[(?:Pasted [^\]]+|Image) #\d+\]/g;
const COMMAND_SIGN = /^(?:!|\/[\p{L}\d])/u;
const IMAGE_MARK = /(\[image \d+\])/;

/** Where an image stood in a message. It is unlike a label, so that a recalled text attaches nothing. */
function imageMark(number: number): string {
  return `[image ${number}]`;
}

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
    const lines = text.replace(/\n$/, "").split("\n").length;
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
    const unplaced = new Map(images.map((image, index) => [imageMark(index + 1), image]));
    for (const piece of images.length > 1 ? text.split(IMAGE_MARK) : [text]) {
      const image = unplaced.get(piece);
      unplaced.delete(piece);
      if (image) this.#fold("Image", image);
      else this.paste(piece, { characters: 20_000, lines: 500 });
    }
    for (const image of unplaced.values()) this.attach(image);
  }

  /** With the pastes unfolded. Several images leave marks, so that the words around each can be about it. */
  get message(): Message {
    const images: UserInput[] = [];
    const labels = this.editor.text.match(LABEL) ?? [];
    const hasSeveralImages = labels.filter((label) => typeof this.#folded.get(label) === "object").length > 1;
    const text = this.editor.text.replaceAll(LABEL, (label) => {
      const content = this.#folded.get(label) ?? label;
      if (typeof content === "string") return content;
      images.push(content);
      return hasSeveralImages ? imageMark(images.length) : "";
    });
    const trimmed = text.replace(/^\s*\n/, "").trimEnd();
    // Only a sign that the user can see makes a command. The space keeps it text, also when history brings it back.
    const hidesSign = COMMAND_SIGN.test(trimmed) && !COMMAND_SIGN.test(this.editor.text);
    return { text: hidesSign ? ` ${trimmed}` : trimmed, images };
  }

  #fold(name: string, content: string | UserInput): void {
    const label = `[${name} #${this.#folded.size + 1}]`;
    this.#folded.set(label, content);
    this.editor.atoms.add(label);
    this.editor.replace(this.editor.cursor, this.editor.cursor, label);
  }
}
