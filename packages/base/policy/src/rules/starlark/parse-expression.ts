import type { Argument, Clause, Expression, Parameter } from "./syntax.ts";
import { TokenReader } from "./token-reader.ts";
import { RuleError, type Token, tokenize } from "./tokens.ts";

const KEYWORDS = new Set("and break continue def elif else for if in lambda not or pass return".split(" "));
const FOREIGN_WORDS = new Set(
  "as assert class del except from global import is load raise try while with yield".split(" "),
);

const COMPARISON = 4;
/** How tightly each operator binds. */
const STRENGTHS = new Map(
  ["or", "and", "", "== != < > <= >= in not", "|", "^", "&", "<< >>", "+ -", "* / // %"].flatMap((level, index) =>
    level.split(" ").map((operator) => [operator, index + 1] as const),
  ),
);

export function parseName(reader: TokenReader, wanted = "a name"): string {
  if (KEYWORDS.has(reader.peek().text)) reader.fail(wanted);
  const { text, line } = reader.take("name", wanted);
  if (FOREIGN_WORDS.has(text)) throw new RuleError(line, `${text} is not supported in rule files`);
  return text;
}

/** One expression, or a tuple without parentheses. */
export function parseSeveral(reader: TokenReader, parseOne = parseExpression): Expression {
  const first = parseOne(reader);
  if (!reader.sees(",")) return first;
  const items = [first];
  const isOver = (): boolean => reader.isAtLineEnd || [")", "]", "=", ":", ";", "in"].some((mark) => reader.sees(mark));
  while (reader.accept(",") && !isOver()) items.push(parseOne(reader));
  return { type: "tuple", items, line: first.line };
}

export function parseExpression(reader: TokenReader): Expression {
  return reader.nested(() => {
    const { line } = reader.peek();
    if (reader.accept("lambda")) {
      const parameters = parseParameters(reader, ":");
      const body = [{ type: "return", value: parseExpression(reader), line } as const];
      return { type: "function", name: "lambda", parameters, body, line };
    }
    const yes = parseBinary(reader, 1);
    if (!reader.accept("if")) return yes;
    const condition = parseBinary(reader, 1);
    reader.expect("else");
    return { type: "choice", condition, yes, no: parseExpression(reader), line };
  });
}

/** Types may be given, and are not checked. */
export function parseParameters(reader: TokenReader, closer: ")" | ":"): Parameter[] {
  return reader.separated(closer, () => {
    const stars = (["**", "*"] as const).find((mark) => reader.accept(mark)) ?? "";
    const name = stars === "*" && reader.sees(",") ? "" : parseName(reader);
    if (closer === ")" && reader.accept(":")) parseExpression(reader);
    return { name, stars, usual: reader.accept("=") ? parseExpression(reader) : null };
  });
}

/** `NAMES in LIST`, after `for`. */
export function parseLoop(
  reader: TokenReader,
  parseItems: () => Expression,
): { target: Expression; items: Expression } {
  const target = parseSeveral(reader, parseOperand);
  reader.expect("in");
  return { target, items: parseItems() };
}

function parseBinary(reader: TokenReader, weakest: number): Expression {
  const { line } = reader.peek();
  let left: Expression =
    weakest < COMPARISON && reader.accept("not")
      ? { type: "unary", operator: "not", operand: reader.nested(() => parseBinary(reader, COMPARISON - 1)), line }
      : parseOperand(reader);
  for (let hasCompared = false; ;) {
    const { text, line: at } = reader.peek();
    const strength = STRENGTHS.get(text) ?? 0;
    if (strength < weakest || !reader.accept(text)) return left;
    if (text === "not") reader.expect("in");
    if (strength === COMPARISON && hasCompared)
      throw new RuleError(at, "comparisons cannot be chained. Join them with and");
    hasCompared = strength === COMPARISON;
    const operator = text === "not" ? "not in" : text;
    left = { type: "binary", operator, left, right: parseBinary(reader, strength + 1), line: at };
  }
}

function parseOperand(reader: TokenReader): Expression {
  const { line, text } = reader.peek();
  if (reader.accept("-") || reader.accept("+"))
    return { type: "unary", operator: text, operand: reader.nested(() => parseOperand(reader)), line };
  for (let of = parseAtom(reader); ;) {
    if (reader.accept(".")) of = { type: "method", of, name: parseName(reader), line };
    else if (reader.accept("("))
      of = { type: "call", of, args: reader.separated(")", () => parseArgument(reader)), line };
    else if (reader.accept("[")) of = parseSubscript(reader, of);
    else return of;
  }
}

function parseArgument(reader: TokenReader): Argument {
  let key = ["**", "*"].find((mark) => reader.accept(mark)) ?? null;
  if (key === null && reader.peek().kind === "name" && reader.sees("=", 1)) {
    key = parseName(reader);
    reader.expect("=");
  }
  return { key, value: parseExpression(reader) };
}

function parseSubscript(reader: TokenReader, of: Expression): Expression {
  const policyContext: (Expression | null)[] = [];
  do
    policyContext.push(
      reader.sees(":") || (policyContext.length > 0 && reader.sees("]")) ? null : parseSeveral(reader),
    );
  while (policyContext.length < 3 && reader.accept(":"));
  reader.expect("]");
  const [index] = policyContext;
  const { line } = of;
  return index && policyContext.length === 1
    ? { type: "index", of, index, line }
    : { type: "slice", of, policyContext, line };
}

function parseAtom(reader: TokenReader): Expression {
  const { kind, line } = reader.peek();
  const wanted = "a string, a list or a name";
  if (kind === "string") return { type: "literal", value: reader.take(kind, wanted).text, line };
  if (kind === "number") return { type: "literal", value: Number(reader.take(kind, wanted).text), line };
  if (kind === "template") return reader.nested(() => parseTemplate(reader.take(kind, wanted)));
  if (reader.accept("[")) return parseCollection(reader, "list", () => parseExpression(reader));
  if (reader.accept("{")) {
    return parseCollection(reader, "dict", () => {
      const key = parseExpression(reader);
      reader.expect(":");
      return { type: "tuple", items: [key, parseExpression(reader)], line };
    });
  }
  if (!reader.accept("(")) return { type: "name", name: parseName(reader, wanted), line };
  const inner: Expression = reader.sees(")") ? { type: "tuple", items: [], line } : parseSeveral(reader);
  reader.expect(")");
  return inner;
}

function parseCollection(reader: TokenReader, type: "list" | "dict", parseItem: () => Expression): Expression {
  const { line } = reader.peek(-1);
  const closer = type === "list" ? "]" : "}";
  if (reader.accept(closer)) return { type, items: [], line };
  const item = parseItem();
  if (!reader.sees("for")) {
    if (!reader.sees(closer) && !reader.accept(",")) reader.fail(`"," or "${closer}"`);
    return { type, items: [item, ...reader.separated(closer, parseItem)], line };
  }
  const clauses: Clause[] = [];
  const parsePart = (): Expression => reader.nested(() => parseBinary(reader, 1));
  while (!reader.accept(closer)) {
    if (reader.accept("for")) clauses.push(parseLoop(reader, parsePart));
    else if (reader.accept("if")) clauses.push({ condition: parsePart() });
    else reader.fail(`"${closer}"`);
  }
  return { type: "comprehension", makes: type, item, clauses, line };
}

function parseTemplate({ text, line }: Token): Expression {
  const parts = [...text.matchAll(/\{\{|\}\}|\{([^{}]+)\}|[^{}]+|[{}]/g)].map(([part, code]): Expression => {
    if (part === "{" || part === "}") throw new RuleError(line, `this f-string has a single ${part}. Write it twice`);
    if (code === undefined) return { type: "literal", value: /^[{}]/.test(part) ? part.charAt(0) : part, line };
    const reader = new TokenReader(tokenize(code, line));
    const value = parseExpression(reader);
    if (reader.peek().kind !== "end") reader.fail('"}"');
    return value;
  });
  return { type: "template", parts, line };
}
