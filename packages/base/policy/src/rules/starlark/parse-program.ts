import { parseExpression, parseLoop, parseName, parseParameters, parseSeveral } from "./parse-expression.ts";
import type { Expression, Statement } from "./syntax.ts";
import { TokenReader } from "./token-reader.ts";
import { RuleError, tokenize } from "./tokens.ts";

const ASSIGNMENT = /^([-+*/%|&^]|\/\/|<<|>>)?=$/;

/** Where a statement stands, which decides whether it may leave a function or a loop. */
interface StatementContext {
  inFunction: boolean;
  inLoop: boolean;
}

export function parseProgram(source: string): Statement[] {
  return parseBlock(new TokenReader(tokenize(source)), -1, { inFunction: false, inLoop: false });
}

/** The statements that are indented further than `outer`. */
function parseBlock(reader: TokenReader, outer: number, within: StatementContext): Statement[] {
  const statements: Statement[] = [];
  const first = reader.peek().indent;
  for (let { indent, line } = reader.peek(); indent !== null && indent > outer; { indent, line } = reader.peek()) {
    // At the top, where it changes no meaning, a stray space is forgiven.
    if (outer >= 0 && indent !== first) throw new RuleError(line, "this line is not indented like the one before it");
    reader.startLine();
    statements.push(...parseLine(reader, indent, within));
  }
  return statements;
}

function parseBody(reader: TokenReader, indent: number, within: StatementContext): Statement[] {
  reader.expect(":");
  return reader.nested(() => {
    if (!reader.isAtLineEnd) return parseLine(reader, indent, within);
    const { line } = reader.peek(-1);
    const body = parseBlock(reader, indent, within);
    if (body.length === 0) throw new RuleError(line, "the lines after this one must be indented");
    return body;
  });
}

function parseLine(reader: TokenReader, indent: number, within: StatementContext): Statement[] {
  const { line } = reader.peek();
  if (reader.accept("if")) return [parseIf(reader, indent, within)];
  if (reader.accept("for")) {
    const loop = parseLoop(reader, () => parseSeveral(reader));
    return [{ type: "for", ...loop, body: parseBody(reader, indent, { ...within, inLoop: true }), line }];
  }
  if (reader.accept("def")) {
    const name = parseName(reader);
    reader.expect("(");
    const parameters = parseParameters(reader, ")");
    if (reader.accept("->")) parseExpression(reader);
    const body = parseBody(reader, indent, { inFunction: true, inLoop: false });
    const value: Expression = { type: "function", name, parameters, body, line };
    return [{ type: "assign", target: { type: "name", name, line }, operator: "", value, line }];
  }
  const statements: Statement[] = [];
  do statements.push(parseSimple(reader, within));
  while (reader.accept(";") && !reader.isAtLineEnd);
  if (!reader.isAtLineEnd) reader.fail("a new line");
  return statements;
}

function parseIf(reader: TokenReader, indent: number, within: StatementContext): Statement {
  const { line } = reader.peek();
  const condition = parseExpression(reader);
  const yes = parseBody(reader, indent, within);
  const next = reader.peek();
  let no: Statement[] = [];
  if (next.indent === indent && next.kind === "name" && ["elif", "else"].includes(next.text)) {
    reader.startLine();
    reader.expect(next.text);
    no =
      next.text === "else" ? parseBody(reader, indent, within) : [reader.nested(() => parseIf(reader, indent, within))];
  }
  return { type: "if", condition, yes, no, line };
}

function parseSimple(reader: TokenReader, { inFunction, inLoop }: StatementContext): Statement {
  const { line } = reader.peek();
  const word = (["pass", "break", "continue", "return"] as const).find((each) => reader.accept(each));
  if (word === "return") {
    if (!inFunction) throw new RuleError(line, "return belongs in a def");
    const isBare = reader.isAtLineEnd || reader.sees(";");
    return { type: word, value: isBare ? { type: "name", name: "None", line } : parseSeveral(reader), line };
  }
  if (word && word !== "pass" && !inLoop) throw new RuleError(line, `${word} belongs in a for loop`);
  if (word) return { type: word, line };

  const target = parseSeveral(reader);
  if (target.type === "name" && reader.accept(":")) parseExpression(reader);
  const { text } = reader.peek();
  if (!ASSIGNMENT.test(text) || !reader.accept(text)) return { type: "expression", value: target, line };
  return { type: "assign", target, operator: text.slice(0, -1), value: parseSeveral(reader), line };
}
