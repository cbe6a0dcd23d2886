import { execFileSync } from "node:child_process";
import { UserError } from "@codex/protocol";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { allowingRule, commandActions, decide, matchingRules, parseRules } from "../src/index.ts";
import { parseScript } from "../src/shell/parse.ts";
import { policyContextOf } from "./bounds.ts";

const SANDBOX = { writable: ["/p"], protected: [], hidden: [], network: false };
const RULES = `
prefix_rule(pattern = ["ls"])
prefix_rule(pattern = ["git", ["pull", "status"]])
prefix_rule(pattern = ["git", "push"], decision = "forbidden", justification = "open a request")
prefix_rule(pattern = ["npm", "publish"], decision = "prompt")`;
const options = { seed: 7, numRuns: 500 };

const judged = (script, policy, rules = "", more = {}) =>
  decide(
    { kind: "command", script, cwd: "/p", escalate: false, justification: null, ...more },
    policyContextOf(policy, SANDBOX, rules),
  );
const outcome = (...args: Parameters<typeof judged>) => {
  const decision = judged(...args);
  return decision.verdict === "allow" && decision.escalated ? "lifted" : decision.verdict;
};
const quote = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

test.each([
  ["git pull && git status", "lifted"],
  ["bash -lc 'git pull; ls *.ts 2>&1'", "lifted"],
  ["/usr/bin/git pull", "lifted"],
  ["git pull | head -3", "allow"],
  ...[
    "ls; touch x",
    "ls $(touch x)",
    "ls `touch x`",
    "ls > x",
    "ls <(touch x)",
    "ls &",
    "X=1 ls",
    "ls $X",
    "(ls)",
    "./ls",
    "/tmp/git pull",
    "ls '",
    "ls() { :; }; ls",
    "ls {a,b}",
    "ls <<E\n$(touch x)\nE",
    "./bash -c ls",
    "ls =(touch x)",
    "ls (x",
    "ls *(e:x:)",
  ].map((script) => [script, "ask"]),
  ...[
    "git push",
    "ls && git push -f",
    "echo $(git push)",
    "if true; then git 'pu'sh; fi",
    "sudo -u me git push",
    "env A=1 /opt/git push",
    "sh -c 'git push'",
    "eval git push",
    "find . -exec git push ';'",
    "git $'push'",
    "git -C $DIR -c a=b --no-pager push",
    "sudo /usr/bin/git --git-dir=x push",
  ].map((script) => [script, "refuse"]),
  ["npm publish", "ask"],
])("under rules, %s: %s", (script, expected) => expect(outcome(script, "untrusted", RULES)).toBe(expected));

test.each([
  ...[
    "cat a | grep -n x | head -5",
    "sed -n 1,20p a",
    "find . -name '*.ts'",
    "git log -3",
    "cd src && rg x",
    "wc -l *.ts 2>/dev/null",
  ].map((script) => [script, "allow"]),
  ...[
    "./cat f",
    "PATH=. cat f",
    "find . -delete",
    "find *",
    "rg --pre x y",
    "sed -i s/a/b/ f",
    "sed -n 'w x' f",
    "sort -o f f",
    "git -c core.pager=x log",
    "git diff --output=x",
    "git branch new",
    "uniq a b",
    "constructor",
  ].map((script) => [script, "ask"]),
])("with no rules, %s: %s", (script, expected) => expect(outcome(script, "untrusted")).toBe(expected));

test("destructive commands ask unless approval is never", () => {
  for (const script of [
    "rm -rf build",
    "make && git -C a reset --hard",
    "sudo dd if=a of=b",
    "git push --force",
    "xargs rm -f",
  ])
    expect([script, outcome(script, "on-request"), outcome(script, "never")]).toEqual([script, "ask", "allow"]);
  for (const script of ["rm a.txt", "git reset HEAD a", "echo rm -rf"])
    expect(outcome(script, "on-request")).toBe("allow");
});

test("what a rule asks about is refused where nobody can answer, and a word that is not known yet asks", () => {
  expect([outcome("npm publish", "never", RULES), outcome("git $VERB", "on-request", RULES)]).toEqual([
    "refuse",
    "ask",
  ]);
  expect(judged("git push", "never", RULES).reason).toBe('A rule forbids "git push": open a request');
});

test("a rule sees the verb behind options, and takes no other word for it", () => {
  const scripts = ["npm --prefix a publish", "npm -s publish", "git --no-pager stash push", "git -C push status"];
  expect(scripts.map((script) => outcome(script, "never", RULES))).toEqual(["refuse", "refuse", "allow", "allow"]);
});

test("a rule can spell out a whole script with its shell, as Codex CLI saves it", () => {
  const rules = `
prefix_rule(["/bin/bash", "-lc", "A=1 make > log"])
prefix_rule(["bash", "-lc", "make 2>&1"])
prefix_rule(["/bin/zsh", "-lc", "make > zsh"])
prefix_rule(["bash", "-lc", "git push > log"])
prefix_rule(["bash", "-lc", "date > x"], "forbidden")
prefix_rule(["bash", "-lc", "date"], "prompt")
prefix_rule(["bash"])
${RULES}`;
  const scripts = [
    "A=1 make > log",
    "make 2>&1",
    "A=1 make > log; id",
    "make > zsh",
    "git push > log",
    "date > x",
    "date",
  ];
  expect(scripts.map((script) => outcome(script, "on-request", rules, { shell: ["/bin/bash", "-lc"] }))).toEqual([
    "lifted",
    "lifted",
    "allow",
    "allow",
    "refuse",
    "refuse",
    "ask",
  ]);
});

test("a rule against a shell holds where the script names it, or is not plain", () => {
  const under = (script) =>
    outcome(script, "on-request", 'prefix_rule(["bash"], "prompt")', { shell: ["/bin/bash", "-lc"] });
  expect(["make", "make > log", "bash -c make", "sh -c 'bash -c make'"].map(under)).toEqual([
    "allow",
    "ask",
    "ask",
    "ask",
  ]);
});

test("always asks for all but reads, whatever the rules allow", () => {
  expect(["git pull", "make", "cat a"].map((script) => outcome(script, "always", RULES))).toEqual([
    "ask",
    "ask",
    "allow",
  ]);
});

test("a prefix is offered only if it fits the command and is narrow", () => {
  const offered = (script, prefixRule) =>
    (judged(script, "untrusted", "", { prefixRule }) as { prefix?: unknown }).prefix;
  expect(offered("npm test a", ["npm", "test"])).toEqual(["npm", "test"]);
  expect(offered("npm test a", ["curl"])).toEqual(["npm", "test", "a"]);
  for (const words of [
    ["npm", "run", "x"],
    ["ksh", "-c", "ls"],
    ["pypy3", "x.py"],
  ])
    expect(offered(words.join(" "), words.slice(0, -1))).toEqual(words);
  expect(offered("python3 x.py", ["python3"])).toEqual(["python3", "x.py"]);
  expect([offered("npm test; make", ["npm"]), offered("npm test > x", ["npm"]), offered("sudo make", [])]).toEqual([
    null,
    null,
    null,
  ]);
});

test("a script that only looks at files is described by its parts", () => {
  expect(commandActions("head -n 3 a.txt | wc -l; rg -n foo src", "/p")).toEqual([
    { type: "read", command: "head -n 3 a.txt", name: "a.txt", path: "/p/a.txt" },
    { type: "search", command: "rg -n foo src", query: "foo", path: "src" },
  ]);
  expect(commandActions("cat a; make", "/p")).toEqual([{ type: "unknown", command: "cat a; make" }]);
});

describe("for any script", () => {
  const piece = fc.constantFrom(
    "a",
    "b c",
    " ",
    "'",
    '"',
    "\\",
    "$",
    "`",
    "(",
    ")",
    ";",
    "&",
    "|",
    ">",
    "#",
    "*",
    "\n",
    "{",
    "}",
    "~",
    "=",
    "!",
  );
  const noise = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(""));

  test("the words of a plain one are those that bash passes", () => {
    const scripts = fc.sample(noise, { seed: 7, numRuns: 6000 }).map((text) => `p ${text}`);
    const plain = [...new Set(scripts)].filter((text) => {
      const { isPlain, commands } = parseScript(text);
      return isPlain && commands.length === 1 && !commands[0]!.words.includes(null);
    });
    const program = `p() { printf '%s\\1' p "$@"; }\n${plain.map((text) => `eval ${quote(text)}; printf '\\2'`).join("\n")}`;
    const passed = execFileSync("bash", { input: program, encoding: "utf8", cwd: "/" }).split("\u0002").slice(0, -1);
    expect(plain.length).toBeGreaterThan(100);
    expect(passed.map((words) => words.split("\u0001").slice(0, -1))).toEqual(
      plain.map((text) => parseScript(text).commands[0]!.words),
    );
  });

  test("a forbidden command is found however it is nested", () => {
    const nest = fc.constantFrom<(inner: string) => string>(
      (inner) => `ls && ${inner}`,
      (inner) => `( ${inner} ) | ls`,
      (inner) => `ls "$( ${inner} )"`,
      (inner) => `for x in 1; do ${inner}; done`,
      (inner) => `X=$( ${inner} ) ls`,
      (inner) => `ls > "$( ${inner} )"`,
      (inner) => `sh -c ${quote(inner)}`,
    );
    const property = fc.property(fc.array(nest, { maxLength: 4 }), (nests) => {
      expect(
        outcome(
          nests.reduce((inner, wrap) => wrap(inner), "git push"),
          "on-request",
          RULES,
        ),
      ).toBe("refuse");
    });
    fc.assert(property, options);
  });

  test("one that is nested without end is not approved", () => {
    expect(outcome(`ls ${"$(ls ".repeat(20_000)}`, "untrusted", RULES)).toBe("ask");
  });
});

describe("rule files", () => {
  test("variables, loops, comments and CRLF", () => {
    const text = `# mine\r\nVERBS = ["a"] + ['b',]\r\nfor verb in VERBS:\r\n    prefix_rule(["x", verb], "Prompt",\r\n  match=["x " + verb])\r\n[prefix_rule(pattern=[p]) for p in ["y"]]\r\nhost_executable(name="y", paths=["/bin/y"])`;
    const rules = parseRules(text, "x.rules");
    expect(rules.prefixes.map(({ pattern, decision }) => `${pattern.join(" ")} ${decision}`)).toEqual([
      "x a prompt",
      "x b prompt",
      "y allow",
    ]);
    expect(["/bin/y", "/tmp/y"].map((path) => matchingRules(rules, [path], true).length)).toEqual([1, 0]);
  });

  test.each([
    'prefix_rule(["rm", "-rf", "~"], match = ["rm -rf ~"])',
    'prefix_rule(["ls", "*.ts", "$HOME", "|"], match = ["ls *.ts $HOME | wc"])',
    `prefix_rule(["bash", "-lc", "a b"], match = ["bash -lc 'a b'", 'bash "-lc" a" "b', r"bash -lc a\\ b"])`,
    'prefix_rule(["git"], not_match = ["A=1 git log"])',
    'prefix_rule(["git"], match = ["/bin/git"], not_match = ["/tmp/git"])\nhost_executable("git", ["/bin/git"])',
    'for verb in ("a",):\n  prefix_rule(["git", verb], justification = ("b" +\n"c"))',
  ])("%j is read", (text) => expect(parseRules(text, "x.rules").prefixes).toHaveLength(1));

  test.each([
    ['\nprefix_rule(pattern = ["a"], decision = "never")', /line 2: prefix_rule: decision/],
    ["prefix_rule(pattern = [git])", /git is not defined/],
    ['prefix_rule(pattern = ["a"], match = ["b"])', /does not match its example "b"/],
    ['prefix_rule(pattern = ["a"], not_match = [["a", "b"]])', /in not_match/],
    ['prefix_rule(pattern = ["a"]', /expected ","/],
    ["def f():", /must be indented/],
    [`a = ["x"]\n${"a = a + a\n".repeat(40)}`, /too long a list/],
  ])("%j is refused", (text, message) => expect(() => parseRules(text, "x.rules")).toThrow(message));

  test("a saved prefix reads back as it was, and matches just the commands that begin with it", () => {
    const words = fc.array(fc.string({ unit: "binary", maxLength: 4 }), { minLength: 1, maxLength: 3 });
    const property = fc.property(words, words, (prefix, rest) => {
      const rules = parseRules(allowingRule(prefix), "x.rules");
      expect(matchingRules(rules, [...prefix, ...rest], false)).toMatchObject([{ matchedPrefix: prefix }]);
      expect(matchingRules(rules, rest, false).length > 0).toBe(prefix.every((word, index) => word === rest[index]));
    });
    fc.assert(property, options);
  });

  test("any text is read, or refused with its line", () => {
    const token = fc.constantFrom(
      "prefix_rule",
      "(",
      ")",
      "[",
      "]",
      '"a"',
      "'",
      ",",
      "=",
      "pattern",
      "for",
      "in",
      ":",
      "\n",
      " ",
      "+",
      "#",
    );
    const property = fc.property(fc.array(token, { maxLength: 14 }), (tokens) => {
      const read = () => {
        try {
          return `read ${parseRules(tokens.join(" "), "x.rules").prefixes.length}`;
        } catch (error) {
          return error instanceof UserError ? error.message : "a fault";
        }
      };
      expect(read()).toMatch(/^(read|x[.]rules, line) [0-9]/);
    });
    fc.assert(property, { seed: 7, numRuns: 5000 });
  });
});
