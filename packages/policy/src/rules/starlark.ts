// The part of Starlark that rule files use: strings, lists, tuples, `+`, variables, `for` and calls of the host's functions.
import { RuleError, type Token, tokenize } from "./tokens.ts";

export type Value = string | null | Value[];

export interface HostCall {
  name: string;
  line: number;
  positional: Value[];
  named: Record<string, Value>;
}

type Code = () => Value;

const MAX_STEPS = 1_000_000;
const MAX_DEPTH = 50;
const KEYWORDS = ["def", "if", "else", "elif", "load", "lambda", "return", "while"];

/** Turns tokens into closures, which share one table of variables. */
class Compiler {
  readonly #tokens: Token[];
  readonly #onCall: (call: HostCall) => void;
  readonly #variables = new Map<string, Value>([["None", null]]);
  #position = 0;
  #steps = 0;
  #depth = 0;

  constructor(source: string, onCall: (call: HostCall) => void) {
    this.#tokens = tokenize(source);
    this.#onCall = onCall;
  }

  /** The statements that are indented further than `outer`. */
  block(outer: number): Code {
    const statements: Code[] = [];
    while (this.#peek().indent === null || (this.#peek().indent ?? 0) > outer) {
      if (this.#peek().indent === null) this.#fail("a new line");
      statements.push(this.#statement());
    }
    return () => statements.map((statement) => statement());
  }

  #statement(): Code {
    const { indent, line } = this.#peek();
    if (this.#accept("for")) {
      const loop = this.#loop();
      this.#expect(":");
      return loop(this.#nested(() => (this.#peek().indent === null ? this.#statement() : this.block(indent ?? 0))));
    }
    const name = this.#assignedName();
    const value = this.#expression();
    return () => {
      this.#spend(1, line);
      const result = value();
      if (name !== null) this.#variables.set(name, result);
      return null;
    };
  }

  /** `NAME in LIST`, after `for`. */
  #loop(): (body: Code) => Code {
    const { text: name, line } = this.#take("name", "a name");
    this.#expect("in");
    const items = this.#expression();
    return (body) => () => {
      const list = items();
      if (!Array.isArray(list)) throw new RuleError(line, "for needs a list");
      this.#spend(list.length, line);
      return list.map((item) => {
        this.#variables.set(name, item);
        return body();
      });
    };
  }

  #expression(): Code {
    const { line } = this.#peek();
    const first = this.#nested(() => this.#atom());
    if (!this.#accept("+")) return first;
    const rest = this.#nested(() => this.#expression());
    return () => {
      const [left, right] = [first(), rest()];
      this.#spend((left?.length ?? 0) + (right?.length ?? 0), line);
      if (typeof left === "string" && typeof right === "string") return left + right;
      if (Array.isArray(left) && Array.isArray(right)) return [...left, ...right];
      throw new RuleError(line, "+ joins two strings or two lists");
    };
  }

  #atom(): Code {
    if (this.#accept("[")) return this.#list();
    if (this.#accept("(")) return this.#parenthesised();
    if (this.#peek().kind === "string") {
      const { text } = this.#take("string", "a string");
      return () => text;
    }
    const { text: name, line } = this.#take("name", "a string, a list or a name");
    if (KEYWORDS.includes(name)) throw new RuleError(line, `${name} is not supported in rule files`);
    if (this.#peek().indent === null && this.#accept("(")) return this.#call(name, line);
    return () => {
      const value = this.#variables.get(name);
      if (value === undefined) throw new RuleError(line, `${name} is not defined. A word needs quotes`);
      return value;
    };
  }

  #list(): Code {
    if (this.#accept("]")) return () => [];
    const first = this.#expression();
    if (this.#accept("for")) {
      const comprehension = this.#loop()(first);
      this.#expect("]");
      return comprehension;
    }
    if (this.#peek().text !== "]") this.#expect(",");
    const items = [first, ...this.#separated("]", () => this.#expression())];
    return () => items.map((item) => item());
  }

  /** One value, or a tuple, which serves as a list. */
  #parenthesised(): Code {
    const first = this.#expression();
    if (this.#accept(")")) return first;
    this.#expect(",");
    const items = [first, ...this.#separated(")", () => this.#expression())];
    return () => items.map((item) => item());
  }

  #call(name: string, line: number): Code {
    const args = this.#separated(")", () => ({ key: this.#assignedName(), value: this.#expression() }));
    return () => {
      const positional = args.filter(({ key }) => key === null).map(({ value }) => value());
      const named = Object.fromEntries(args.flatMap(({ key, value }) => (key === null ? [] : [[key, value()]])));
      this.#onCall({ name, line, positional, named });
      return null;
    };
  }

  #separated<Item>(closer: string, item: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.#accept(closer)) {
      items.push(item());
      if (this.#peek().text !== closer) this.#expect(",");
    }
    return items;
  }

  #assignedName(): string | null {
    const [name, mark] = [this.#peek(), this.#peek(1)];
    if (name.kind !== "name" || mark.kind !== "mark" || mark.text !== "=") return null;
    this.#position += 2;
    return name.text;
  }

  #nested(compile: () => Code): Code {
    if (++this.#depth > MAX_DEPTH) throw new RuleError(this.#peek().line, "this is nested too deeply");
    const code = compile();
    this.#depth--;
    return code;
  }

  #spend(steps: number, line: number): void {
    this.#steps += steps;
    if (this.#steps > MAX_STEPS) throw new RuleError(line, "this makes too many rules or too long a list");
  }

  #peek(ahead = 0): Token {
    return this.#tokens[Math.min(this.#position + ahead, this.#tokens.length - 1)] as Token;
  }

  #accept(text: string): boolean {
    const isNext = this.#peek().kind !== "string" && this.#peek().text === text;
    if (isNext) this.#position++;
    return isNext;
  }

  #expect(text: string): void {
    if (!this.#accept(text)) this.#fail(`"${text}"`);
  }

  #take(kind: Token["kind"], wanted: string): Token {
    const token = this.#peek();
    if (token.kind !== kind) this.#fail(wanted);
    this.#position++;
    return token;
  }

  #fail(wanted: string): never {
    throw new RuleError(this.#peek().line, `expected ${wanted}, but found ${this.#peek().text}`);
  }
}

/** Runs `source`, and tells `onCall` of each call in it. Throws `RuleError`. */
export function runStarlark(source: string, onCall: (call: HostCall) => void): void {
  new Compiler(source, onCall).block(-1)();
}
