// The words of a `.rules` file, which is written in Starlark.

export interface Token {
  /** A template is an f-string. */
  kind: "name" | "string" | "template" | "number" | "mark" | "end";
  text: string;
  line: number;
  /** Set on the first token of a statement. */
  indent: number | null;
}

export class RuleError extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(message);
    this.line = line;
  }
}

const SPACE = /(?:[ \t\r\n]|\\\n|#.*)+/y;
const STRING =
  /(fr|rf|r|f)?(?:"""((?:[^\\]|\\[^])*?)"""|'''((?:[^\\]|\\[^])*?)'''|"((?:[^"\\\n]|\\[^])*)"|'((?:[^'\\\n]|\\[^])*)')/y;
const NAME = /[A-Za-z_]\w*/y;
const NUMBER = /0[xX][\da-fA-F]+|0[oO][0-7]+|0[bB][01]+|\d+(?:\.\d*)?/y;
const MARK = /->|\*\*|(?:\/\/|<<|>>|[-+*/%|&^<>=])=?|!=|[()[\]{},:;.]/y;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f", "\n": "" };

function unescape(text: string): string {
  return text.replaceAll(
    /\\(?:[ux]((?<=u)[\da-fA-F]{4}|(?<=x)[\da-fA-F]{2})|([^]))/g,
    (whole, hex?: string, mark = "") => {
      if (hex) return String.fromCodePoint(Number.parseInt(hex, 16));
      return ESCAPES[String(mark)] ?? (`\\"'`.includes(String(mark)) ? String(mark) : whole);
    },
  );
}

export function tokenize(text: string, firstLine = 1): Token[] {
  const source = text.replaceAll("\r\n", "\n");
  const tokens: Token[] = [];
  let [position, line, depth] = [0, firstLine, 0];
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = position;
    const match = pattern.exec(source);
    position += match?.[0].length ?? 0;
    line += (match?.[0].split("\n").length ?? 1) - 1;
    return match;
  };
  const next = (): Pick<Token, "kind" | "text"> => {
    const [quoted, prefix = "", ...bodies] = take(STRING) ?? [];
    const kind = prefix.includes("f") ? "template" : "string";
    if (quoted) return { kind, text: prefix.includes("r") ? bodies.join("") : unescape(bodies.join("")) };
    const number = take(NUMBER)?.[0];
    if (number) return { kind: "number", text: number };
    const name = take(NAME)?.[0];
    if (name) return { kind: "name", text: name };
    const mark = take(MARK)?.[0];
    if (mark) return { kind: "mark", text: mark };
    const found = source.charAt(position);
    throw new RuleError(line, `"'`.includes(found) ? "this string has no end" : `${found} is not understood`);
  };

  for (;;) {
    const space = take(SPACE)?.[0] ?? "";
    const startsStatement = depth <= 0 && (tokens.length === 0 || /(?<!\\)\n|#/.test(space));
    const place = { line, indent: startsStatement ? space.length - space.lastIndexOf("\n") - 1 : null };
    if (position === source.length) return [...tokens, { kind: "end", text: "the end of the file", line, indent: -1 }];
    const token = next();
    if (token.kind === "mark") depth += Number("([{".includes(token.text)) - Number(")]}".includes(token.text));
    tokens.push({ ...token, ...place });
  }
}
