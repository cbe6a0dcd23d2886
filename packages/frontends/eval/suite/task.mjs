/** A template whose lines lose their common indent. Backslashes stay as they are written. */
export function code(parts) {
  const lines = parts.raw.join("").replaceAll("\\`", "`").replaceAll("\\${", "${").split("\n").slice(1, -1);
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return `${lines.map((line) => line.slice(indent)).join("\n")}\n`;
}

/** Printed last, so that code which only exits with 0 does not pass. */
const PASSED = "all checks passed";

const JUDGES = {
  javascript: {
    file: "judge.mjs",
    command: "node judge.mjs",
    head: code`
      import assert from "node:assert/strict";
      import { execSync } from "node:child_process";
      import { readFileSync } from "node:fs";
      const read = (path) => readFileSync(path, "utf8");
      const run = (command) => execSync(command, { encoding: "utf8", timeout: 20000 });
    `,
    tail: `console.log("${PASSED}");\n`,
  },
  python: {
    file: "judge.py",
    command: "python3 -B judge.py",
    head: code`
      import subprocess, sys
      def read(path): return open(path).read()
      def run(*args): return subprocess.run([sys.executable, "-B", *args], capture_output=True, text=True, timeout=20)
      def raises(kind, call):
          try: call()
          except kind: return True
          return False
    `,
    tail: `print("${PASSED}")\n`,
  },
};

/** `fix` has a file's new text, or pairs of old and new parts of it. */
function solved(files, fix) {
  const edited = (path, pairs) => pairs.reduce((text, [from, to]) => text.replaceAll(from, () => to), files[path]);
  return Object.fromEntries(
    Object.entries(fix).map(([path, change]) => [path, Array.isArray(change) ? edited(path, change) : change]),
  );
}

export function taskIn(language) {
  const { file, command, head, tail } = JUDGES[language];
  return (id, kind, level, { prompt, files, judge, fix }) => ({
    version: 1,
    id,
    tags: [language, kind, level],
    prompt,
    files,
    expected: {
      judge_files: { [file]: head + judge + tail },
      post_run_commands: [{ command, stdout_contains: [PASSED] }],
    },
    solution: { files: solved(files, fix) },
  });
}
