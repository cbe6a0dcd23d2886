// The methods of strings, lists and dicts.
import { itemAt, positionIn } from "./operators.ts";
import {
  type Callable,
  type Dict,
  equals,
  repr,
  type Run,
  setKey,
  str,
  tuple,
  typeOf,
  type Value,
  withPairs,
} from "./values.ts";

type Methods<Self> = Record<string, (self: Self, args: Value[], run: Run, named: Map<string, Value>) => Value>;

function strip(self: string, characters: Value | undefined, sides: "left" | "right" | "both", run: Run): string {
  const unwanted = new Set(str(run.text(characters ?? " \t\r\n\f\v"), run));
  let [start, end] = [0, self.length];
  if (sides !== "right") while (start < end && unwanted.has(self.charAt(start))) start++;
  if (sides !== "left") while (end > start && unwanted.has(self.charAt(end - 1))) end--;
  return self.slice(start, end);
}

const reversed = (text: string): string => text.split("").reverse().join("");

function split(self: string, [separator = null, most = null]: Value[], run: Run): string[] {
  const limit = most === null || run.integer(most) < 0 ? Infinity : run.integer(most);
  if (separator === null) {
    const words = [...self.matchAll(/\S+/g)];
    const rest = words[limit];
    return [...words.slice(0, limit).map(([word]) => word), ...(rest ? [self.slice(rest.index)] : [])];
  }
  const mark = run.text(separator) || run.fail("the separator is empty");
  const parts = self.split(mark);
  return parts.length > limit ? [...parts.slice(0, limit), parts.slice(limit).join(mark)] : parts;
}

function format(self: string, args: Value[], run: Run, named: Map<string, Value>): string {
  let next = 0;
  return self.replaceAll(/\{\{|\}\}|\{(\w*)(?:!([rs]))?\}|[{}]/g, (whole, name?: string, kind?: string) => {
    if (name === undefined) return whole.length === 2 ? whole.charAt(0) : run.fail("format takes {}, {0} or {name}");
    const value = /^\d*$/.test(name) ? args[name === "" ? next++ : Number(name)] : named.get(name);
    if (value === undefined) run.fail(`format has no value for ${whole}`);
    return kind === "r" ? repr(value, run) : str(value, run);
  });
}

function partition(self: string, at: number, mark: string, whole: Value[]): Value {
  return tuple(at < 0 ? whole : [self.slice(0, at), mark, self.slice(at + mark.length)]);
}

function anyOf(value: Value | undefined, run: Run): string[] {
  return (Array.isArray(value) ? run.items(value) : [value]).map((each) => str(run.text(each), run));
}

const found = (position: number, run: Run): number => (position < 0 ? run.fail("it is not in there") : position);
const capitalize = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();

const OF_STRINGS: Methods<string> = {
  format,
  split,
  rsplit: (self, [mark = null, most = null], run) =>
    split(reversed(self), [mark === null ? null : reversed(run.text(mark)), most], run)
      .map(reversed)
      .reverse(),
  splitlines: (self) => (self === "" ? [] : self.replace(/\r?\n$/, "").split(/\r?\n/)),
  elems: (self) => Array.from(self),
  join(self, [items], run) {
    const parts = run.items(items).map((item) => str(run.text(item), run));
    run.spend(parts.length * self.length);
    return parts.join(self);
  },
  replace(self, [old, fresh, most = -1], run) {
    let left = run.integer(most);
    return self.replaceAll(run.text(old), (match) => (left-- === 0 ? ((left = 0), match) : str(run.text(fresh), run)));
  },
  strip: (self, [characters], run) => strip(self, characters, "both", run),
  lstrip: (self, [characters], run) => strip(self, characters, "left", run),
  rstrip: (self, [characters], run) => strip(self, characters, "right", run),
  lower: (self) => self.toLowerCase(),
  upper: (self) => self.toUpperCase(),
  capitalize,
  title: (self) => self.replaceAll(/\p{L}+/gu, capitalize),
  startswith: (self, [start], run) => anyOf(start, run).some((each) => self.startsWith(each)),
  endswith: (self, [end], run) => anyOf(end, run).some((each) => self.endsWith(each)),
  removeprefix: (self, [start], run) => (self.startsWith(run.text(start)) ? self.slice(run.text(start).length) : self),
  removesuffix: (self, [end], run) =>
    self.endsWith(run.text(end)) ? self.slice(0, self.length - run.text(end).length) : self,
  partition: (self, [mark], run) => partition(self, self.indexOf(run.text(mark)), run.text(mark), [self, "", ""]),
  rpartition: (self, [mark], run) => partition(self, self.lastIndexOf(run.text(mark)), run.text(mark), ["", "", self]),
  find: (self, [part, from = 0], run) => self.indexOf(run.text(part), run.integer(from)),
  rfind: (self, [part], run) => self.lastIndexOf(run.text(part)),
  index: (self, [part, from = 0], run) => found(self.indexOf(run.text(part), run.integer(from)), run),
  count: (self, [part], run) => self.split(run.text(part)).length - 1,
  isalnum: (self) => /^[\p{L}\p{N}]+$/u.test(self),
  isalpha: (self) => /^\p{L}+$/u.test(self),
  isdigit: (self) => /^\d+$/.test(self),
  isspace: (self) => /^\s+$/.test(self),
  islower: (self) => self === self.toLowerCase() && self !== self.toUpperCase(),
  isupper: (self) => self === self.toUpperCase() && self !== self.toLowerCase(),
};

function indexOf(self: Value[], [item = null]: Value[], run: Run): number {
  return found(
    self.findIndex((each) => equals(each, item, run)),
    run,
  );
}

/** Replaces `count` items, and returns the first of them. */
function splice(self: Value[], at: number, count: number, items: Value[], run: Run): Value {
  run.spend(self.length - at);
  return self.splice(at, count, ...items)[0] ?? null;
}

export function extend(self: Value[], items: Value | undefined, run: Run): null {
  for (const item of run.items(items)) self.push(item);
  return null;
}

const OF_LISTS: Methods<Value[]> = {
  append: (self, [item = null], run) => extend(self, [item], run),
  extend: (self, [items], run) => extend(self, items, run),
  insert(self, [at, item = null], run) {
    const given = run.integer(at);
    return splice(self, given < 0 ? Math.max(given + self.length, 0) : given, 0, [item], run);
  },
  pop: (self, [at = -1], run) => splice(self, positionIn(self, at, run), 1, [], run),
  remove(self, args, run) {
    splice(self, indexOf(self, args, run), 1, [], run);
    return null;
  },
  clear(self) {
    self.length = 0;
    return null;
  },
  index: indexOf,
};

export function update(self: Dict, [pairs = []]: Value[], run: Run, named: Map<string, Value>): null {
  withPairs(withPairs(self, pairs, run), [...named], run);
  return null;
}

const OF_DICTS: Methods<Dict> = {
  keys: (self, _, run) => run.items(self),
  values: (self, _, run) => run.items([...self.values()].map(([, value]) => value)),
  items: (self, _, run) => run.items([...self.values()].map((pair) => tuple([...pair]))),
  get: (self, [key = null, usual = null], run) => (self.get(repr(key, run)) ?? [key, usual])[1] ?? null,
  setdefault(self, [key = null, usual = null], run) {
    if (!self.has(repr(key, run))) setKey(self, key, usual, run);
    return itemAt(self, key, run);
  },
  pop(self, [key = null, usual], run) {
    if (usual !== undefined && !self.has(repr(key, run))) return usual;
    const value = itemAt(self, key, run);
    self.delete(repr(key, run));
    return value;
  },
  update,
};

function bind<Self extends Value>(methods: Methods<Self>, self: Self, name: string, run: Run): Callable | undefined {
  const method = Object.hasOwn(methods, name) ? methods[name] : undefined;
  if (!method) return undefined;
  return (args, named) => {
    if (named.size > 0 && name !== "format" && name !== "update") run.fail(`${name} takes no named arguments`);
    if (typeof self === "string") run.spend(self.length);
    return method(self, args, run, named);
  };
}

export function methodOf(self: Value, name: string, run: Run): Callable {
  let method: Callable | undefined;
  if (typeof self === "string") method = bind(OF_STRINGS, self, name, run);
  else if (self instanceof Map) method = bind(OF_DICTS, self, name, run);
  else if (Array.isArray(self) && !Object.isFrozen(self)) method = bind(OF_LISTS, self, name, run);
  return method ?? run.fail(`the type ${typeOf(self)} has no method ${name}`);
}
