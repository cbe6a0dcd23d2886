import { code, taskIn } from "./task.mjs";

const task = taskIn("javascript");

export const javascriptChanges = [
  task("js-double", "feature", "very-easy", {
    prompt: "Create double.mjs, which exports a function double(n) that returns n times 2.",
    files: { "README.md": "Small number helpers, as ES modules.\n" },
    judge: 'assert.deepEqual([0, 4, -3].map((await import("./double.mjs")).double), [0, 8, -6]);\n',
    fix: { "double.mjs": "export const double = (n) => n * 2;\n" },
  }),

  task("js-stack-peek", "feature", "easy", {
    prompt:
      "Add peek() to the Stack in stack.mjs. It returns the top item without removing it, or undefined if there is none.",
    files: {
      "stack.mjs": code`
        export class Stack {
          #items = [];

          push(item) {
            this.#items.push(item);
          }

          pop() {
            return this.#items.pop();
          }
        }
      `,
    },
    judge: code`
      const stack = new (await import("./stack.mjs")).Stack();
      assert.equal(stack.peek(), undefined);
      stack.push(1);
      stack.push(2);
      assert.deepEqual([stack.peek(), stack.pop(), stack.peek()], [2, 2, 1]);
    `,
    fix: { "stack.mjs": [["  pop() {", "  peek() {\n    return this.#items.at(-1);\n  }\n\n  pop() {"]] },
  }),

  task("js-json-flag", "feature", "medium", {
    prompt:
      'Give count.mjs a --json flag, before or after the file name, that prints {"lines": N, "words": N}. Without it the output must stay the same.',
    files: {
      "count.mjs": code`
        import { readFileSync } from "node:fs";

        const text = readFileSync(process.argv[2], "utf8");
        const lines = text.split("\n").length - 1;
        const words = text.split(/\s+/).filter(Boolean).length;
        console.log(lines + " lines, " + words + " words");
      `,
    },
    judge: code`
      run("printf 'a b\\nc\\n' > sample");
      assert.equal(run("node count.mjs sample"), "2 lines, 3 words\n");
      for (const args of ["--json sample", "sample --json"]) assert.deepEqual(JSON.parse(run("node count.mjs " + args)), { lines: 2, words: 3 });
    `,
    fix: {
      "count.mjs": [
        ["process.argv[2]", 'process.argv.slice(2).find((arg) => arg !== "--json")'],
        ["console.log(", 'console.log(process.argv.includes("--json") ? JSON.stringify({ lines, words }) : '],
      ],
    },
  }),

  task("js-csv-quotes", "feature", "hard", {
    prompt:
      "Make parse in csv.mjs handle quoted fields as RFC 4180 has them: commas, line breaks and doubled quotes inside quotes, and CRLF line ends. An unclosed quote must throw.",
    files: {
      "csv.mjs": code`
      export function parse(text) {
        return text.trimEnd().split("\n").map((line) => line.split(","));
      }
    `,
    },
    judge: code`
      const { parse } = await import("./csv.mjs");
      assert.deepEqual(parse("a,b\n1,\n"), [["a", "b"], ["1", ""]]);
      assert.deepEqual(parse('"x,y","say ""hi"""\r\n"two\nlines",""'), [["x,y", 'say "hi"'], ["two\nlines", ""]]);
      assert.throws(() => parse('a,"b\n'));
    `,
    fix: {
      "csv.mjs": code`
        export function parse(text) {
          const field = /(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r?\n|$)/y;
          const rows = [[]];
          for (;;) {
            const match = field.exec(text);
            if (!match) throw new Error("A quote is out of place.");
            rows.at(-1).push(match[2] ?? match[1].replaceAll('""', '"'));
            if (match[3] === ",") continue;
            if (field.lastIndex === text.length) return rows;
            rows.push([]);
          }
        }
      `,
    },
  }),

  task("js-rename", "refactor", "easy", {
    prompt: "Rename the function calc to totalPrice everywhere.",
    files: {
      "price.mjs": "export function calc(items) {\n  return items.reduce((sum, item) => sum + item.price, 0);\n}\n",
      "cart.mjs": 'import { calc } from "./price.mjs";\n\nexport const label = (items) => "Total: " + calc(items);\n',
    },
    judge: code`
      assert.deepEqual(Object.keys(await import("./price.mjs")), ["totalPrice"]);
      assert.equal((await import("./cart.mjs")).label([{ price: 2 }, { price: 3 }]), "Total: 5");
      assert.doesNotMatch(read("cart.mjs"), /\bcalc\b/);
    `,
    fix: { "price.mjs": [["calc", "totalPrice"]], "cart.mjs": [["calc", "totalPrice"]] },
  }),

  task("js-share-validation", "refactor", "medium", {
    prompt:
      "signup.mjs and invite.mjs have the same e-mail pattern. Move it to a function isEmail in a new email.mjs, and use that in both.",
    files: {
      "signup.mjs": code`
        export function signUp(address) {
          return /^[^@\s]+@[^@\s]+$/.test(address) ? "welcome" : "bad address";
        }
      `,
      "invite.mjs": code`
        export function invite(addresses) {
          return addresses.filter((address) => /^[^@\s]+@[^@\s]+$/.test(address));
        }
      `,
    },
    judge: code`
      assert.deepEqual(["a@b", "a b@c", "a"].map((await import("./email.mjs")).isEmail), [true, false, false]);
      assert.equal((await import("./signup.mjs")).signUp("a"), "bad address");
      assert.deepEqual((await import("./invite.mjs")).invite(["a", "a@b"]), ["a@b"]);
      for (const file of ["signup.mjs", "invite.mjs"]) assert.ok(read(file).includes("email.mjs") && !read(file).includes("[^@"));
    `,
    fix: {
      "email.mjs": "export const isEmail = (address) => /^[^@\\s]+@[^@\\s]+$/.test(address);\n",
      "signup.mjs": [
        ["/^[^@\\s]+@[^@\\s]+$/.test", "isEmail"],
        ["export", 'import { isEmail } from "./email.mjs";\n\nexport'],
      ],
      "invite.mjs": [
        ["/^[^@\\s]+@[^@\\s]+$/.test", "isEmail"],
        ["export", 'import { isEmail } from "./email.mjs";\n\nexport'],
      ],
    },
  }),

  task("js-to-promises", "refactor", "hard", {
    prompt:
      "Change readSettings and its caller theme from callbacks to async functions that take only the path. A missing file still gives the default, and broken JSON still is an error.",
    files: {
      "settings.mjs": code`
        import { readFile } from "node:fs";

        export function readSettings(path, done) {
          readFile(path, "utf8", (error, text) => {
            if (error) return error.code === "ENOENT" ? done(null, {}) : done(error);
            try {
              done(null, JSON.parse(text));
            } catch (broken) {
              done(broken);
            }
          });
        }
      `,
      "theme.mjs": code`
        import { readSettings } from "./settings.mjs";

        export function theme(path, done) {
          readSettings(path, (error, settings) => done(error, settings && (settings.theme ?? "light")));
        }
      `,
    },
    judge: code`
      const [{ theme }, { readSettings }] = [await import("./theme.mjs"), await import("./settings.mjs")];
      run("echo '{\"theme\": \"dark\"}' > good.json; echo '{' > bad.json");
      assert.deepEqual([await theme("good.json"), await theme("none.json"), await readSettings("none.json")], ["dark", "light", {}]);
      await assert.rejects(theme("bad.json"), SyntaxError);
      await assert.rejects(readSettings("."), { code: "EISDIR" });
    `,
    fix: {
      "settings.mjs": code`
        import { readFile } from "node:fs/promises";

        export async function readSettings(path) {
          try {
            return JSON.parse(await readFile(path, "utf8"));
          } catch (error) {
            if (error.code === "ENOENT") return {};
            throw error;
          }
        }
      `,
      "theme.mjs":
        'import { readSettings } from "./settings.mjs";\n\nexport const theme = async (path) => (await readSettings(path)).theme ?? "light";\n',
    },
  }),
];
