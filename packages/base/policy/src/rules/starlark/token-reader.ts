import { RuleError, type Token } from "./tokens.ts";

const MAX_DEPTH = 100;

export class TokenReader {
  readonly #tokens: Token[];
  #position = 0;
  /** The first token of the statement that is being read. Any other that starts a line ends that statement. */
  #statementStart = 0;
  #depth = 0;

  constructor(tokens: Token[]) {
    this.#tokens = tokens;
  }

  peek(ahead = 0): Token {
    return this.#tokens[Math.min(this.#position + ahead, this.#tokens.length - 1)] as Token;
  }

  startLine(): void {
    this.#statementStart = this.#position;
  }

  get isAtLineEnd(): boolean {
    const { kind, indent } = this.peek();
    return kind === "end" || (indent !== null && this.#position !== this.#statementStart);
  }

  /** Whether this mark or keyword comes next in the statement. */
  sees(text: string, ahead = 0): boolean {
    const token = this.peek(ahead);
    return !this.isAtLineEnd && token.text === text && (token.kind === "mark" || token.kind === "name");
  }

  accept(text: string): boolean {
    const isNext = this.sees(text);
    if (isNext) this.#position++;
    return isNext;
  }

  expect(text: string): void {
    if (!this.accept(text)) this.fail(`"${text}"`);
  }

  take(kind: Token["kind"], wanted: string): Token {
    const token = this.peek();
    if (token.kind !== kind || this.isAtLineEnd) this.fail(wanted);
    this.#position++;
    return token;
  }

  /** Items with commas between them, up to and with `closer`. */
  separated<Item>(closer: string, item: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.accept(closer)) {
      items.push(item());
      if (!this.sees(closer) && !this.accept(",")) this.fail(`"," or "${closer}"`);
    }
    return items;
  }

  nested<Result>(read: () => Result): Result {
    if (++this.#depth > MAX_DEPTH) throw new RuleError(this.peek().line, "this is nested too deeply");
    const result = read();
    this.#depth--;
    return result;
  }

  fail(wanted: string): never {
    const { kind, line, text } = this.peek();
    if (kind === "end" || !this.isAtLineEnd) throw new RuleError(line, `expected ${wanted}, but found ${text}`);
    throw new RuleError(this.peek(-1).line, `expected ${wanted}, but the line ends`);
  }
}
