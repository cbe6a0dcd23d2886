import { compare, equals, repr, type Run, sizeOf, str, tuple, typeOf, type Value, withPairs } from "./values.ts";

const ON_NUMBERS: Record<string, (left: number, right: number) => number> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "//": (left, right) => Math.floor(left / right),
  "%": (left, right) => left - right * Math.floor(left / right),
  "|": (left, right) => left | right,
  "&": (left, right) => left & right,
  "^": (left, right) => left ^ right,
  "<<": (left, right) => left * 2 ** right,
  ">>": (left, right) => Math.floor(left / 2 ** right),
};

const ON_ANYTHING: Record<string, (left: Value, right: Value, run: Run) => boolean> = {
  "==": equals,
  "!=": (left, right, run) => !equals(left, right, run),
  "<": (left, right, run) => compare(left, right, run) < 0,
  ">": (left, right, run) => compare(left, right, run) > 0,
  "<=": (left, right, run) => compare(left, right, run) <= 0,
  ">=": (left, right, run) => compare(left, right, run) >= 0,
  in: isIn,
  "not in": (left, right, run) => !isIn(left, right, run),
};

function isIn(item: Value, whole: Value, run: Run): boolean {
  if (typeof whole === "string") return str(whole, run).includes(run.text(item));
  return whole instanceof Map ? whole.has(repr(item, run)) : run.items(whole).some((each) => equals(each, item, run));
}

/** `items` as a tuple, if `model` is one. */
function like(model: Value[], items: Value[]): Value[] {
  return Object.isFrozen(model) ? tuple(items) : items;
}

function repeat(value: string | Value[], count: number, run: Run): Value {
  const times = value.length === 0 ? 0 : Math.max(run.integer(count), 0);
  run.spend(value.length * times);
  return typeof value === "string"
    ? value.repeat(times)
    : like(value, Array.from({ length: times }, () => value).flat());
}

function interpolate(template: string, values: Value, run: Run): string {
  const left = typeOf(values) === "tuple" ? run.items(values).reverse() : [values];
  const text = str(template, run).replaceAll(/%([^]?)/g, (whole, kind: string) => {
    if (kind === "%") return "%";
    if (!/[srd]/.test(kind)) run.fail(`${whole} is not understood. Use %s, %r or %d`);
    const value = left.pop();
    if (value === undefined) run.fail("the string has more % places than there are values");
    return kind === "s" ? str(value, run) : repr(kind === "d" ? run.integer(value) : value, run);
  });
  return left.length === 0 ? text : run.fail("the string has fewer % places than there are values");
}

export function operate(operator: string, left: Value, right: Value, run: Run): Value {
  const test = ON_ANYTHING[operator];
  if (test) return test(left, right, run);
  const calculate = ON_NUMBERS[operator];
  if (calculate && typeof left === "number" && typeof right === "number") {
    const result = calculate(left, right);
    return Math.abs(result) <= Number.MAX_SAFE_INTEGER ? result : run.fail("this divides by zero, or is too large");
  }
  if (operator === "+") {
    if (typeof left === "string" && typeof right === "string") return str(left, run) + str(right, run);
    if (Array.isArray(left) && Array.isArray(right)) return like(left, [...run.items(left), ...run.items(right)]);
    run.fail("+ joins two strings or two lists");
  }
  const [count, repeated] = typeof left === "number" ? [left, right] : [right, left];
  if (operator === "*" && typeof count === "number" && (typeof repeated === "string" || Array.isArray(repeated)))
    return repeat(repeated, count, run);
  if (operator === "%" && typeof left === "string") return interpolate(left, right, run);
  if (operator === "|" && left instanceof Map && right instanceof Map)
    return withPairs(withPairs(new Map(), left, run), right, run);
  return run.fail(`${operator} does not work on the types ${typeOf(left)} and ${typeOf(right)}`);
}

/** Where `index`, which may count from the end, lies in a string or a list. */
export function positionIn(whole: string | Value[], index: Value, run: Run): number {
  const given = run.integer(index);
  const position = given < 0 ? given + whole.length : given;
  return position >= 0 && position < whole.length
    ? position
    : run.fail(`there is no item ${given} among ${whole.length}`);
}

export function itemAt(whole: Value, index: Value, run: Run): Value {
  if (whole instanceof Map) return (whole.get(repr(index, run)) ?? run.fail(`there is no key ${repr(index, run)}`))[1];
  if (typeof whole !== "string" && !Array.isArray(whole)) return run.wrongType("a list, a string or a dict", whole);
  return whole[positionIn(whole, index, run)] ?? null;
}

export function slice(whole: Value, [from = null, to = null, by = null]: Value[], run: Run): Value {
  if (typeof whole !== "string" && !Array.isArray(whole)) return run.wrongType("a list or a string", whole);
  const step = by === null ? 1 : run.integer(by);
  if (step === 0) run.fail("a slice cannot have the step 0");
  const [lowest, highest] = step > 0 ? [0, sizeOf(whole)] : [-1, sizeOf(whole) - 1];
  const clamp = (bound: Value, usual: number): number => {
    if (bound === null) return usual;
    const given = run.integer(bound);
    return Math.min(Math.max(given < 0 ? given + whole.length : given, lowest), highest);
  };
  const [start, end] = step > 0 ? [clamp(from, lowest), clamp(to, highest)] : [clamp(from, highest), clamp(to, lowest)];
  const items = range(start, end, step, run).map((position) => whole[position] ?? null);
  return typeof whole === "string" ? items.map((item) => run.text(item)).join("") : like(whole, items);
}

export function range(start: number, end: number, step: number, run: Run): number[] {
  const length = Math.max(Math.ceil((end - start) / step), 0);
  run.spend(length);
  return Array.from({ length }, (_, index) => start + index * step);
}
