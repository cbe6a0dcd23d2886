// The names that every rule file starts with.
import { update } from "./methods.ts";
import { range } from "./operators.ts";
import {
  type Callable,
  compare,
  type Dict,
  isTrue,
  repr,
  type Run,
  sizeOf,
  str,
  tuple,
  typeOf,
  type Value,
} from "./values.ts";

function sorted(items: Value | undefined, named: Map<string, Value>, run: Run, direction: number): Value[] {
  const key = named.get("key") ?? null;
  if (key !== null && typeof key !== "function") run.wrongType("a function as the key", key);
  return run
    .items(items)
    .map((item) => ({ item, rank: key ? key([item], new Map()) : item }))
    .sort((a, b) => direction * compare(a.rank, b.rank, run))
    .map(({ item }) => item);
}

export function builtIns(run: Run): Record<string, Value> {
  const extreme =
    (direction: number): Callable =>
    (args, named) =>
      sorted(args.length === 1 ? args[0] : args, named, run, direction)[0] ?? run.fail("the list is empty");
  const functions: Record<string, Callable> = {
    abs: ([value]) => Math.abs(run.integer(value)),
    all: ([items]) => run.items(items).every(isTrue),
    any: ([items]) => run.items(items).some(isTrue),
    bool: ([value = false]) => isTrue(value),
    dict(args, named) {
      const dict: Dict = new Map();
      update(dict, args, run, named);
      return dict;
    },
    enumerate([items, start], named) {
      const first = run.integer(start ?? named.get("start") ?? 0);
      return run.items(items).map((item, index) => tuple([first + index, item]));
    },
    fail: (args) => run.fail(args.map((each) => str(each, run)).join(" ") || "the file calls fail"),
    int([value = 0]) {
      const isNumeric = typeof value === "string" ? /^[-+]?\d+$/.test(str(value, run)) : typeof value !== "object";
      return run.integer(isNumeric ? Math.trunc(Number(value)) : value);
    },
    len: ([value]) =>
      typeof value === "string" || (typeof value === "object" && value)
        ? sizeOf(value)
        : run.wrongType("a list", value),
    list: ([items = []]) => run.items(items),
    max: extreme(-1),
    min: extreme(1),
    range(args) {
      const [start = 0, end = 0, step = 1] = (args.length === 1 ? [0, ...args] : args).map((each) => run.integer(each));
      return step === 0 ? run.fail("a range cannot have the step 0") : range(start, end, step, run);
    },
    repr: ([value = null]) => repr(value, run),
    reversed: ([items]) => run.items(items).reverse(),
    sorted: ([items], named) => sorted(items, named, run, isTrue(named.get("reverse") ?? false) ? -1 : 1),
    str: ([value = ""]) => str(value, run),
    tuple: ([items = []]) => tuple(run.items(items)),
    type: ([value = null]) => typeOf(value),
    zip(args) {
      const lists = args.map((list) => run.items(list));
      const length = lists.reduce((least, list) => Math.min(least, list.length), lists[0]?.length ?? 0);
      return Array.from({ length }, (_, index) => tuple(lists.map((list) => list[index] ?? null)));
    },
  };
  return { None: null, True: true, False: false, ...functions };
}
