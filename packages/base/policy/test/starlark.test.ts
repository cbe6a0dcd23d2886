import { UserError } from "@codex/protocol";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRules } from "../src/index.ts";

const rulesOf = (text) =>
  parseRules(text, "x.rules").prefixes.map(({ pattern, decision }) => `${decision}: ${pattern.join(" ")}`);
const shown = (expression, before = "") =>
  parseRules(`${before}\nprefix_rule(["a"], justification = repr((${expression})))`, "x.rules").prefixes[0]
    .justification;

const FILE = `"""My rules."""
TOOLS = {"git": ["status", "push"], "npm": "test publish".split()}

def rule(program: str, *words, decision = "allow", **more) -> None:
    """Adds one rule."""
    if not words: return

    # The examples are checked too.
    prefix_rule(
        pattern = [program] + list(words),
        decision = decision,
        match = [f"{program} {' '.join(words)} x"],
        **more
    )

for tool, verbs in sorted(TOOLS.items()):
    for verb in [each for each in verbs if each != "test"]:
        if verb == "push":
            rule(tool, verb, decision = "forbidden", justification = "No %s %s." % (tool, verb))
        elif verb.startswith("pub"):
            rule(tool, verb, decision = "prompt")
            continue
        else:
            rule(tool, verb)
rule("nothing")
`;

test.each([
  ["as written", FILE],
  ["with CRLF", FILE.replaceAll("\n", "\r\n")],
  ["with tabs", FILE.replaceAll("    ", "\t")],
  ["with spaces at the ends of lines", FILE.replaceAll("\n", "  \n").trimEnd()],
])("a file with functions, loops and conditions is obeyed %s", (_, text) => {
  expect(rulesOf(text)).toEqual(["allow: git status", "forbidden: git push", "prompt: npm publish"]);
});

test.each([
  ['"{} {n} {!r} {{}}".format("a", "b", n = 2)', String.raw`"a 2 \"b\" {}"`],
  ['"%s-%d%%" % ("a", 3)', '"a-3%"'],
  ['" a  b c ".split(None, 1), "a,b,c".rsplit(",", 1)', '(["a", "b c "], ["a,b", "c"])'],
  ['"xax".strip("x"), "aaa".replace("a", "b", 2), "a=b".partition("=")', '("a", "bba", ("a", "=", "b"))'],
  ['[1, 2, 3, 4][::-2], "hello"[-3:], -7 // 2, -7 % 2, 1 + 2 * 3', '([4, 2], "llo", -4, 1, 7)'],
  ['{k: v for k, v in zip(["a", "b"], range(5)) if v} | dict(c = None)', '{"b": 1, "c": None}'],
  ['sorted(["b", "A", "c"], key = lambda s: s.lower(), reverse = True)', '["c", "b", "A"]'],
  ['not 1 in [1] or 2 not in [1] and "y", 1 if [] else 2', '("y", 2)'],
])("%s is %s", (expression, value) => expect(shown(expression)).toBe(value));

test("a rule keeps the words that its list had at the time", () => {
  expect(rulesOf('w = ["a"]\nprefix_rule(w)\nw += ["b"]\nprefix_rule(w)\nw.clear()')).toEqual([
    "allow: a",
    "allow: a b",
  ]);
});

test("a function's and a comprehension's names are their own", () => {
  expect(shown("f(), [x for x in [2]], x", "x = 1\ndef f():\n  x = 3\n  return x")).toBe("(3, [2], 1)");
});

test.each([
  ["def f(a):\n  pass\n\nf()", /line 4: f needs a value for a/],
  ["def f(a):\n  pass\nf(1, b = 2)", /line 3: f has no parameter b/],
  ['def f():\n  prefix_rule(["a"], "never")\nf()', /line 2: prefix_rule: decision/],
  ["if True:\n    a = 1\n  b = 2", /line 3: this line is not indented like/],
  ['a = ["x"] +\nb = 1', /line 1: .*but the line ends/],
  ['load("other.rules", "a")', /load is not supported/],
  ['"a".constructor', /has no method constructor/],
  ['prefix_rul(["a"])', /there is no prefix_rul\. Use prefix_rule/],
  ["def f():\n  f()\nf()", /calls itself without end/],
  ["a = []\na.append(a)\nprefix_rule(a)", /nested too deeply/],
  [`a = 1${" + 1".repeat(20_000)}`, /nested too deeply/],
  ["[".repeat(5000), /nested too deeply/],
  ['a = "x" * 1000000000', /too long/],
  ["a = range(1000000000)", /too long/],
  ['a = ("x" * 9000).replace("x", "y" * 9000)', /too long/],
  [`a = ["x"]\n${"a = [a, a]\n".repeat(60)}prefix_rule(a)`, /too long/],
  ["for a in range(9000):\n  for b in range(9000):\n    pass", /too many rules/],
])("mistake %# is named", (text, message) => expect(() => parseRules(text, "x.rules")).toThrow(message));

test("arithmetic keeps the usual precedence", () => {
  const term = fc.tuple(fc.constantFrom("+", "-", "*"), fc.nat(9));
  const property = fc.property(fc.array(term, { maxLength: 8 }), (terms) => {
    const summands = [1];
    for (const [mark, number] of terms) summands.push(mark === "*" ? summands.pop() * number : Number(mark + number));
    expect(shown(`1 ${terms.flat().join(" ")}`)).toBe(String(summands.reduce((sum, each) => sum + each)));
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("a value reads back from its repr", () => {
  const { value } = fc.letrec<{ value: string }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(fc.string({ unit: "binary" }), fc.integer()).map((each) => JSON.stringify(each)),
      fc.array(tie("value"), { maxLength: 3 }).map((items) => `[${items.join(", ")}]`),
      tie("value").map((item) => `{"k": (${item},)}`),
    ),
  }));
  fc.assert(
    fc.property(value, (text) => {
      expect(shown(text)).toBe(text);
    }),
    { seed: 7, numRuns: 300 },
  );
});

test("a damaged file is read, or refused with its line", () => {
  const words = FILE.split(/(\W)/).filter(Boolean);
  const change = fc.tuple(fc.nat(words.length - 1), fc.constantFrom("", "0", "-1", "None", "lambda", "{", ...words));
  const property = fc.property(fc.array(change, { minLength: 1, maxLength: 3 }), (changes) => {
    const text = Object.assign([...words], Object.fromEntries(changes)).join("");
    const read = () => {
      try {
        return `read ${rulesOf(text).length}`;
      } catch (error) {
        return error instanceof UserError ? error.message : String(error);
      }
    };
    expect(read()).toMatch(/^(read|x[.]rules, line) [0-9]/);
  });
  fc.assert(property, { seed: 7, numRuns: 1000 });
});
