// Runs Starlark, the dialect of Python in which rule files are written. A file can reach nothing but the host's functions.
import { builtIns } from "./built-ins.ts";
import { extend, methodOf } from "./methods.ts";
import { itemAt, operate, positionIn, slice } from "./operators.ts";
import { parseProgram } from "./parse-program.ts";
import type { Argument, Clause, Expression, Statement } from "./syntax.ts";
import { type Callable, type Dict, isTrue, Run, setKey, str, tuple, typeOf, type Value, withPairs } from "./values.ts";

/** A copy of a value, which the file can no longer change. */
export type Data = string | number | boolean | null | Data[];

export interface HostCall {
  name: string;
  line: number;
  positional: Data[];
  named: Record<string, Data>;
}

interface Scope {
  variables: Map<string, Value>;
  outer: Scope | null;
}

/** Why a block ended early. */
type Exit = "break" | "continue" | { returned: Value } | undefined;

type Of<Type extends Expression["type"]> = Extract<Expression, { type: Type }>;

class Interpreter {
  readonly #run = new Run();
  readonly #hostNames: string[];
  readonly globals: Scope;

  constructor(hostNames: string[], onCall: (call: HostCall) => void) {
    this.#hostNames = hostNames;
    const variables = new Map(Object.entries(builtIns(this.#run)));
    for (const name of hostNames) {
      variables.set(name, (args, named) => {
        const copies = [...named].map(([key, value]) => [key, this.#copy(value)] as const);
        onCall({
          name,
          line: this.#run.line,
          positional: args.map((each) => this.#copy(each)),
          named: Object.fromEntries(copies),
        });
        return null;
      });
    }
    this.globals = { variables, outer: null };
  }

  execute(block: Statement[], scope: Scope): Exit {
    for (const statement of block) {
      this.#run.line = statement.line;
      const exit = this.#run.nested(() => this.#step(statement, scope));
      if (exit) return exit;
    }
    return undefined;
  }

  #step(statement: Statement, scope: Scope): Exit {
    switch (statement.type) {
      case "pass":
        return undefined;
      case "break":
      case "continue":
        return statement.type;
      case "expression":
        return void this.#evaluate(statement.value, scope);
      case "return":
        return { returned: this.#evaluate(statement.value, scope) };
      case "if":
        return this.execute(isTrue(this.#evaluate(statement.condition, scope)) ? statement.yes : statement.no, scope);
      case "for":
        for (const item of this.#run.items(this.#evaluate(statement.items, scope))) {
          this.#assign(statement.target, item, scope);
          const exit = this.execute(statement.body, scope);
          if (exit === "break") break;
          if (typeof exit === "object") return exit;
        }
        return undefined;
      case "assign": {
        const { target, operator } = statement;
        const old = operator === "" ? null : this.#evaluate(target, scope);
        const value = this.#evaluate(statement.value, scope);
        if (operator === "+" && Array.isArray(old) && !Object.isFrozen(old)) extend(old, value, this.#run);
        else this.#assign(target, operator === "" ? value : operate(operator, old, value, this.#run), scope);
        return undefined;
      }
    }
  }

  #assign(target: Expression, value: Value, scope: Scope): void {
    const run: Run = this.#run;
    if (target.type === "name") {
      scope.variables.set(target.name, value);
    } else if (target.type === "index") {
      const [whole, index] = [this.#evaluate(target.of, scope), this.#evaluate(target.index, scope)];
      if (whole instanceof Map) setKey(whole, index, value, run);
      else if (Array.isArray(whole) && !Object.isFrozen(whole)) whole[positionIn(whole, index, run)] = value;
      else run.wrongType("a list or a dict", whole);
    } else if (target.type === "tuple" || target.type === "list") {
      const items = run.items(value);
      if (items.length !== target.items.length)
        run.fail(`expected ${target.items.length} values, but found ${items.length}`);
      target.items.forEach((each, index) => this.#assign(each, items[index] ?? null, scope));
    } else {
      run.fail("only a name or an item can be given a value");
    }
  }

  #evaluate(expression: Expression, scope: Scope): Value {
    const { line } = this.#run;
    this.#run.line = expression.line;
    const value = this.#run.nested(() => this.#valueOf(expression, scope));
    this.#run.line = line;
    return value;
  }

  #valueOf(node: Expression, scope: Scope): Value {
    const run = this.#run;
    const evaluate = (part: Expression): Value => this.#evaluate(part, scope);
    switch (node.type) {
      case "literal":
        return node.value;
      case "name":
        return this.#lookUp(node.name, scope, `${node.name} is not defined. A word needs quotes`);
      case "template":
        return node.parts.map((part) => str(evaluate(part), run)).join("");
      case "list":
        return node.items.map(evaluate);
      case "tuple":
        return tuple(node.items.map(evaluate));
      case "dict":
        return withPairs(new Map(), node.items.map(evaluate), run);
      case "comprehension": {
        const items: Value[] = [];
        const inner = { variables: new Map<string, Value>(), outer: scope };
        this.#comprehend(node.clauses, inner, () => items.push(this.#evaluate(node.item, inner)));
        return node.makes === "list" ? items : withPairs(new Map(), items, run);
      }
      case "unary":
        return node.operator === "not"
          ? !isTrue(evaluate(node.operand))
          : operate(node.operator, 0, evaluate(node.operand), run);
      case "binary": {
        const left = evaluate(node.left);
        if (node.operator !== "and" && node.operator !== "or")
          return operate(node.operator, left, evaluate(node.right), run);
        return isTrue(left) === (node.operator === "or") ? left : evaluate(node.right);
      }
      case "choice":
        return evaluate(isTrue(evaluate(node.condition)) ? node.yes : node.no);
      case "index":
        return itemAt(evaluate(node.of), evaluate(node.index), run);
      case "slice":
        return slice(
          evaluate(node.of),
          node.policyContext.map((bound) => bound && evaluate(bound)),
          run,
        );
      case "method":
        return methodOf(evaluate(node.of), node.name, run);
      case "call":
        return this.#call(node, scope);
      case "function":
        return this.#define(node, scope);
    }
  }

  #lookUp(name: string, scope: Scope | null, complaint: string): Value {
    if (!scope) return this.#run.fail(complaint);
    const value = scope.variables.get(name);
    return value === undefined ? this.#lookUp(name, scope.outer, complaint) : value;
  }

  #comprehend([clause, ...rest]: Clause[], scope: Scope, add: () => void): void {
    const goOn = (): void => this.#run.nested(() => this.#comprehend(rest, scope, add));
    if (!clause) {
      add();
    } else if ("condition" in clause) {
      if (isTrue(this.#evaluate(clause.condition, scope))) goOn();
    } else {
      for (const item of this.#run.items(this.#evaluate(clause.items, scope))) {
        this.#assign(clause.target, item, scope);
        goOn();
      }
    }
  }

  #call({ of, args }: Of<"call">, scope: Scope): Value {
    const callee =
      of.type === "name"
        ? this.#lookUp(of.name, scope, `there is no ${of.name}. Use ${this.#hostNames.join(", ")} or a def of your own`)
        : this.#evaluate(of, scope);
    if (typeof callee !== "function") return this.#run.wrongType("a function", callee);
    return callee(...this.#arguments(args, scope));
  }

  #arguments(args: Argument[], scope: Scope): Parameters<Callable> {
    const run = this.#run;
    const positional: Value[] = [];
    const named = new Map<string, Value>();
    const name = (key: string, value: Value): unknown =>
      named.has(key) ? run.fail(`${key} is given twice`) : named.set(key, value);
    for (const { key, value: expression } of args) {
      const value = this.#evaluate(expression, scope);
      if (key === null || key === "*") extend(positional, key ? value : [value], run);
      else if (key === "**")
        for (const [each, item] of withPairs(new Map(), value, run).values()) name(run.text(each), item);
      else name(key, value);
    }
    return [positional, named];
  }

  #define({ name, parameters, body }: Of<"function">, outer: Scope): Callable {
    const run: Run = this.#run;
    const usuals = parameters.map(({ usual }) => (usual ? this.#evaluate(usual, outer) : undefined));
    return (args, given) => {
      const [positional, named] = [[...args], new Map(given)];
      const variables = new Map<string, Value>();
      run.spend(parameters.length + args.length);
      for (const [index, { name: parameter, stars }] of parameters.entries()) {
        let value: Value | undefined;
        if (stars === "**") {
          value = withPairs(new Map() as Dict, [...named], run);
          named.clear();
        } else if (stars === "*") {
          if (parameter === "" && positional.length > 0) break;
          value = tuple(positional.splice(0));
        } else {
          if (positional.length > 0 && named.has(parameter)) run.fail(`${name} is given ${parameter} twice`);
          value = [positional.shift(), named.get(parameter), usuals[index]].find((each) => each !== undefined);
          named.delete(parameter);
        }
        variables.set(parameter, value === undefined ? run.fail(`${name} needs a value for ${parameter}`) : value);
      }
      if (positional.length > 0) run.fail(`${name} is given too many values`);
      for (const unknown of named.keys()) run.fail(`${name} has no parameter ${unknown}`);
      const exit = this.execute(body, { variables, outer });
      return typeof exit === "object" ? exit.returned : null;
    };
  }

  #copy(value: Value): Data {
    if (Array.isArray(value)) return this.#run.nested(() => this.#run.items(value).map((item) => this.#copy(item)));
    if (typeof value === "function" || value instanceof Map)
      return this.#run.fail(`a rule cannot take a ${typeOf(value)}`);
    return typeof value === "string" ? str(value, this.#run) : value;
  }
}

/** Runs `source`, and tells `onCall` of each call of a function in `hostNames`. Throws `RuleError`. */
export function runStarlark(source: string, hostNames: string[], onCall: (call: HostCall) => void): void {
  const program = parseProgram(source);
  const interpreter = new Interpreter(hostNames, onCall);
  interpreter.execute(program, interpreter.globals);
}
