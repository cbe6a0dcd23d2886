// Starlark's values, and the limits within which a rule file works on them.
import { RuleError } from "./tokens.ts";

/** A tuple is a frozen array. A dict holds each key and value under the key's `repr`. */
export type Value = string | number | boolean | null | Value[] | Dict | Callable;
export type Dict = Map<string, [Value, Value]>;
export type Callable = (args: Value[], named: Map<string, Value>) => Value;

const MAX_STEPS = 2_000_000;
const MAX_DEPTH = 500;

/** One run of a file. Each character and item that is made or visited costs a step, so the steps bound memory too. */
export class Run {
  /** The line that an error names. */
  line = 1;
  #steps = 0;
  #depth = 0;

  fail(message: string): never {
    throw new RuleError(this.line, message);
  }

  spend(steps: number): void {
    this.#steps += Math.max(steps, 1);
    if (this.#steps > MAX_STEPS) this.fail("this makes too many rules or too long a list");
  }

  /** Takes one step, which may take others. */
  nested<Result>(step: () => Result): Result {
    this.spend(1);
    if (++this.#depth > MAX_DEPTH) this.fail("this is nested too deeply, or calls itself without end");
    const result = step();
    this.#depth--;
    return result;
  }

  text(value: Value | undefined): string {
    return typeof value === "string" ? value : this.wrongType("a string", value);
  }

  integer(value: Value | undefined): number {
    return typeof value === "number" && Number.isSafeInteger(value) ? value : this.wrongType("a whole number", value);
  }

  /** A copy of a list's items or a dict's keys. */
  items(value: Value | undefined): Value[] {
    if (!Array.isArray(value) && !(value instanceof Map)) return this.wrongType("a list", value);
    this.spend(sizeOf(value));
    return Array.isArray(value) ? [...value] : [...value.values()].map(([key]) => key);
  }

  wrongType(wanted: string, value: Value | undefined): never {
    return this.fail(
      `expected ${wanted}, but found ${value === undefined ? "nothing" : `a value of type ${typeOf(value)}`}`,
    );
  }
}

export function tuple(items: Value[]): Value[] {
  return Object.freeze(items) as Value[];
}

export function typeOf(value: Value): string {
  if (value === null) return "NoneType";
  if (Array.isArray(value)) return Object.isFrozen(value) ? "tuple" : "list";
  if (value instanceof Map) return "dict";
  if (typeof value === "number") return Number.isInteger(value) ? "int" : "float";
  return typeof value === "boolean" ? "bool" : typeof value;
}

export function sizeOf(value: string | Value[] | Dict): number {
  return value instanceof Map ? value.size : value.length;
}

export function isTrue(value: Value): boolean {
  return typeof value === "object" && value !== null ? sizeOf(value) > 0 : Boolean(value);
}

export function repr(value: Value, run: Run): string {
  const text = run.nested(() => {
    if (value === null) return "None";
    if (typeof value === "boolean") return value ? "True" : "False";
    if (typeof value === "function") return "<function>";
    if (value instanceof Map)
      return `{${[...value].map(([key, [, item]]) => `${key}: ${repr(item, run)}`).join(", ")}}`;
    if (!Array.isArray(value)) return JSON.stringify(value);
    const items = value.map((item) => repr(item, run)).join(", ");
    return Object.isFrozen(value) ? `(${items}${value.length === 1 ? "," : ""})` : `[${items}]`;
  });
  run.spend(text.length);
  return text;
}

export function str(value: Value, run: Run): string {
  if (typeof value !== "string") return repr(value, run);
  run.spend(value.length);
  return value;
}

export function setKey(dict: Dict, key: Value, value: Value, run: Run): void {
  if (["list", "dict", "function"].includes(typeOf(key))) run.wrongType("a string, a number or a tuple as a key", key);
  dict.set(repr(key, run), [key, value]);
}

/** Adds a dict's entries, or a list of pairs, to `dict`. */
export function withPairs(dict: Dict, pairs: Value, run: Run): Dict {
  for (const pair of pairs instanceof Map ? [...pairs.values()] : run.items(pairs)) {
    const [key, value, ...rest] = run.items(pair);
    if (key === undefined || value === undefined || rest.length > 0) run.fail("a dict is made of pairs");
    setKey(dict, key, value, run);
  }
  return dict;
}

export function equals(left: Value, right: Value, run: Run): boolean {
  return run.nested(() => {
    if (typeof left === "string") run.spend(left.length);
    if (left instanceof Map && right instanceof Map) {
      const isInRight = ([key, pair]: [string, Value]): boolean => equals(pair, right.get(key) ?? null, run);
      return left.size === right.size && [...left].every(isInRight);
    }
    if (!Array.isArray(left) || !Array.isArray(right)) return left === right;
    const isAlike = typeOf(left) === typeOf(right) && left.length === right.length;
    return isAlike && left.every((item, index) => equals(item, right[index] ?? null, run));
  });
}

/** Below zero if `left` comes first. */
export function compare(left: Value, right: Value, run: Run): number {
  return run.nested(() => {
    if (Array.isArray(left) && Array.isArray(right)) {
      const at = left.findIndex((item, index) => index < right.length && !equals(item, right[index] ?? null, run));
      return at < 0 ? left.length - right.length : compare(left[at] ?? null, right[at] ?? null, run);
    }
    if (typeof left === "string" && typeof right === "string") {
      run.spend(Math.min(left.length, right.length));
      return Number(left > right) - Number(left < right);
    }
    if (typeof left === typeof right && ["number", "boolean"].includes(typeof left))
      return Number(left) - Number(right);
    return run.fail(`the types ${typeOf(left)} and ${typeOf(right)} have no order`);
  });
}
