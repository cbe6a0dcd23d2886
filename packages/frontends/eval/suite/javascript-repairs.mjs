import { code, taskIn } from "./task.mjs";

const task = taskIn("javascript");

export const javascriptRepairs = [
  task("js-greeting-typo", "bug", "very-easy", {
    prompt: 'greet.mjs says "Helo". Make it say "Hello".',
    files: { "greet.mjs": 'export const greet = (name) => "Helo, " + name;\n' },
    judge: 'assert.equal((await import("./greet.mjs")).greet("Ada"), "Hello, Ada");\n',
    fix: { "greet.mjs": [["Helo", "Hello"]] },
  }),

  task("js-page-bounds", "bug", "easy", {
    prompt: "In pages.mjs, page 1 skips the first items, and pageCount forgets a last page that is not full. Fix both.",
    files: {
      "pages.mjs": code`
        /** Pages count from 1. */
        export function page(items, number, size) {
          return items.slice(number * size, number * size + size);
        }

        export function pageCount(items, size) {
          return Math.floor(items.length / size);
        }
      `,
    },
    judge: code`
      const { page, pageCount } = await import("./pages.mjs");
      assert.deepEqual([page([1, 2, 3], 1, 2), page([1, 2, 3], 2, 2)], [[1, 2], [3]]);
      assert.deepEqual([pageCount([1, 2, 3], 2), pageCount([1, 2], 2), pageCount([], 2)], [2, 1, 0]);
    `,
    fix: {
      "pages.mjs": [
        ["(number * size, number * size + size)", "((number - 1) * size, number * size)"],
        ["floor", "ceil"],
      ],
    },
  }),

  task("js-median", "bug", "medium", {
    prompt:
      "The latency report is wrong for [9, 10, 200], and callers find their array reordered. Find the cause and fix it.",
    files: {
      "report.mjs":
        'import { median } from "./stats/median.mjs";\n\nexport const report = (times) => "median " + median(times) + " ms";\n',
      "stats/median.mjs": code`
        export function median(values) {
          const sorted = values.sort();
          const middle = Math.floor(sorted.length / 2);
          return sorted.length % 2 ? sorted[middle] : (sorted[middle - 1] + sorted[middle]) / 2;
        }
      `,
    },
    judge: code`
      const { report } = await import("./report.mjs");
      const times = [200, 9, 10];
      assert.deepEqual([report(times), report([1, 100, 3, 20]), times], ["median 10 ms", "median 11.5 ms", [200, 9, 10]]);
    `,
    fix: { "stats/median.mjs": [["values.sort()", "[...values].sort((a, b) => a - b)"]] },
  }),

  task("js-cache-race", "bug", "hard", {
    prompt:
      "With cache.mjs, two calls at once for one key load it twice, and a falsy value is never cached. Fix both. A load that fails must not be cached.",
    files: {
      "cache.mjs": code`
        export function cached(load) {
          const values = new Map();
          return async (key) => {
            if (!values.get(key)) values.set(key, await load(key));
            return values.get(key);
          };
        }
      `,
    },
    judge: code`
      const { cached } = await import("./cache.mjs");
      let loads = 0;
      const get = cached(async (key) => {
        if (++loads === 2) throw new Error("down");
        return key.length - 1;
      });
      assert.deepEqual([await Promise.all([get("a"), get("a")]), await get("a"), loads], [[0, 0], 0, 1]);
      await assert.rejects(get("bb"), /down/);
      assert.equal(await get("bb"), 1);
    `,
    fix: {
      "cache.mjs": [
        ["!values.get(key)", "!values.has(key)"],
        ["await load(key)", "load(key).catch((error) => (values.delete(key), Promise.reject(error)))"],
      ],
    },
  }),

  task("js-broken-manifest", "build", "easy", {
    prompt: "Node cannot read package.json, so `node index.js` fails. Repair the file.",
    files: {
      "package.json": '{\n  "name": "clock",\n  "type": "module"\n  "version": "1.0.0",\n}\n',
      "index.js": 'export const hour = 12;\nconsole.log("tick");\n',
    },
    judge: code`
      assert.deepEqual(JSON.parse(read("package.json")), { name: "clock", type: "module", version: "1.0.0" });
      assert.equal(run("node index.js"), "tick\n");
    `,
    fix: {
      "package.json": [
        ['"module"', '"module",'],
        ['"1.0.0",', '"1.0.0"'],
      ],
    },
  }),

  task("js-moved-module", "build", "medium", {
    prompt: "`node build.mjs` has failed since the helpers were moved. Make it write dist/index.html again.",
    files: {
      "build.mjs": code`
        import { writeFileSync } from "node:fs";
        import { heading } from "./html.mjs";

        writeFileSync("dist/index.html", heading("Tom & Jerry"));
      `,
      "lib/html.mjs":
        'import escape from "./escape.mjs";\n\nexport const heading = (text) => "<h1>" + escape(text) + "</h1>";\n',
      "lib/escape.mjs": 'export const escape = (text) => text.replaceAll("&", "&amp;");\n',
      ".gitignore": "dist/\n",
    },
    judge: code`
      run("rm -rf dist && node build.mjs");
      assert.equal(read("dist/index.html"), "<h1>Tom &amp; Jerry</h1>");
    `,
    fix: {
      "build.mjs": [
        ["./html", "./lib/html"],
        ["{ write", "{ mkdirSync, write"],
        ['writeFileSync("', 'mkdirSync("dist", { recursive: true });\nwriteFileSync("'],
      ],
      "lib/html.mjs": [["import escape", "import { escape }"]],
    },
  }),

  task("js-which-port", "answer", "very-easy", {
    prompt: "Which port does config.mjs set? Write only the number to answer.txt.",
    files: { "config.mjs": 'export default { host: "localhost", port: 7342 };\n' },
    judge: 'assert.equal(read("answer.txt").trim(), "7342");\n',
    fix: { "answer.txt": "7342\n" },
  }),

  task("js-unused-export", "answer", "medium", {
    prompt: "One function that text.mjs exports is used by no other file. Write only its name to answer.txt.",
    files: {
      "text.mjs": code`
        export const shout = (text) => text.toUpperCase();
        export const whisper = (text) => text.toLowerCase();
        export const mirror = (text) => [...text].reverse().join("");
      `,
      "banner.mjs":
        'import { shout as loud } from "./text.mjs";\n\n// Do not whisper here.\nconsole.log(loud("sale"));\n',
      "puzzle.mjs": 'import * as text from "./text.mjs";\n\nconsole.log(text.mirror("level"));\n',
    },
    judge: 'assert.equal(read("answer.txt").trim(), "whisper");\n',
    fix: { "answer.txt": "whisper\n" },
  }),
];
