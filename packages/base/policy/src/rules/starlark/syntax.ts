// The tree that a rule file is parsed into.

export interface Argument {
  /** A name, `*` or `**` for one that is spread, or null for a positional one. */
  key: string | null;
  value: Expression;
}

export interface Parameter {
  name: string;
  /** A bare `*` has the stars and no name. */
  stars: "" | "*" | "**";
  usual: Expression | null;
}

export type Clause = { target: Expression; items: Expression } | { condition: Expression };

export type Expression = { line: number } & (
  | { type: "literal"; value: string | number }
  | { type: "name"; name: string }
  | { type: "template"; parts: Expression[] }
  | { type: "list" | "tuple"; items: Expression[] }
  /** Each item is a tuple of a key and a value. */
  | { type: "dict"; items: Expression[] }
  | { type: "comprehension"; makes: "list" | "dict"; item: Expression; clauses: Clause[] }
  | { type: "unary"; operator: string; operand: Expression }
  | { type: "binary"; operator: string; left: Expression; right: Expression }
  | { type: "choice"; condition: Expression; yes: Expression; no: Expression }
  | { type: "index"; of: Expression; index: Expression }
  | { type: "slice"; of: Expression; policyContext: (Expression | null)[] }
  | { type: "method"; of: Expression; name: string }
  | { type: "call"; of: Expression; args: Argument[] }
  | { type: "function"; name: string; parameters: Parameter[]; body: Statement[] }
);

export type Statement = { line: number } & (
  | { type: "expression" | "return"; value: Expression }
  /** `operator` is the `+` of `+=`, or empty. */
  | { type: "assign"; target: Expression; operator: string; value: Expression }
  | { type: "if"; condition: Expression; yes: Statement[]; no: Statement[] }
  | { type: "for"; target: Expression; items: Expression; body: Statement[] }
  | { type: "break" | "continue" | "pass" }
);
