import { relative } from "node:path";
import { tempFolder } from "@codex/testkit";
import { expect, test } from "vitest";
import { NamedCode } from "../src/named-code.ts";

const FILES = {
  ".git/HEAD": "",
  ".npmrc": "",
  "package.json": '{"scripts": {"lint": "node tools/a.js"}}',
  "node_modules/.bin/serve": "",
  Makefile: "",
  "data.json": "",
  "my run": '#!/bin/bash\n# it\'s ./data.json\nDIR="$(cd "$(dirname "$0")" && pwd)"\nsource "$DIR/tools/c.sh"',
  "tools/a.js": 'const b = require("./b"); require("node:fs")',
  "tools/b.js": "",
  "tools/c.sh": "sh tools/c.sh",
  "tools/d.py": "import os, e",
  "tools/e.py": "",
  "tools/tests.py": 'subprocess.run(["pytest", "-q"], check=True)',
  "tools/uses-package.js": 'require("left-pad")',
  ".venv/pyvenv.cfg": "",
};
const named = (command, cwd) =>
  [...new NamedCode(command, cwd, { ROOT: cwd }).files]
    .filter((file) => file !== "/bin/bash")
    .map((file) => relative(cwd, file));

test.for([
  ["jq . data.json >> tools/a.js; cat tools/c.sh", []],
  ['"$ROOT"/my\\ run data.json', ["my run", "tools/c.sh"]],
  ["cd tools && A=1 timeout 5 node --no-warnings a.js ../data.json", ["tools/a.js", "tools/b.js"]],
  ["echo \"$(bash -lc './tools/c.sh')\"", ["tools/c.sh"]],
  [
    ["uv", "--directory", "tools", "run", "d.py"],
    ["tools/d.py", "tools/e.py"],
  ],
  ["python3 -m tools.e", ["tools/e.py"]],
  [
    ["npx", "-y", "serve@1", "."],
    [".npmrc", "node_modules/.bin/serve"],
  ],
  ["npm run lint", [".npmrc", "package.json", "tools/a.js", "tools/b.js"]],
  ["make check", ["Makefile"]],
])("%j takes its code from %j", ([command, files]) => {
  expect(named(command, tempFolder(FILES))).toEqual(files);
});

test.for([
  ["npm test", "npm"],
  ["cd tools && CI=1 timeout 60 python3 -m pytest -q", "python3"],
  ["jq -r .path | xargs npx prettier@3 --write", "npx"],
  ["npx serve", "serve"],
  ["sh -c 'go test ./... || exit 2'", "go"],
  [".venv/bin/python -c pass", "python"],
  ["python3 tools/tests.py", "pytest"],
  ["node tools/uses-package.js", "node"],
  ["node tools/a.js; python3 tools/d.py; go version; npx -y notifier", undefined],
  ["grep -q 'npm publish' && command -v make", undefined],
  ['case "$1" in npm | make) exit 2 ;; pytest) exit 1 ;; esac', undefined],
  ["case $1 in a) make ;; esac", "make"],
  ["codex sandbox -- npm test", undefined],
])("in %j, the project is searched for code by %s", ([command, program]) => {
  expect(new NamedCode(command, tempFolder(FILES), {}).searcher).toBe(program);
});

test("any text is read without a fault, and yields only files that exist", () => {
  const cwd = tempFolder(FILES);
  const parts = [
    "sh",
    "-c",
    " ",
    " ",
    "'",
    '"',
    "$(",
    ")",
    "`",
    "\\",
    "\0",
    ";",
    ">",
    "cd",
    "tools/c.sh",
    "${",
    "npm",
    "#",
    "\n",
  ];
  let seed = 1;
  const next = () => parts[(seed = (seed * 48_271) % 2_147_483_647) % parts.length];
  for (let round = 0; round < 2000; round++)
    expect(Object.keys(FILES)).toEqual(expect.arrayContaining(named(Array.from({ length: 12 }, next).join(""), cwd)));
});

test.for([
  ["cargo run -q", ["."]],
  ["cargo run --manifest-path=tools/server/Cargo.toml", ["tools/server"]],
  ["sh -c 'cd web && go run ./cmd/serve'", ["web"]],
  ["uv --directory py run serve", ["py"]],
  ["go -C web run example.com/serve@latest", []],
  ["uv --directory py run --no-project serve.py", []],
  ["uvx serve", []],
  ["dotnet run", []],
])("`%s` builds the source in %j", ([command, folders]) => {
  const cwd = tempFolder({
    "Cargo.toml": "",
    "tools/server/Cargo.toml": "",
    "web/go.mod": "",
    "py/pyproject.toml": "",
  });
  expect([...new NamedCode(command, cwd, {}).builtProjects].map((folder) => relative(cwd, folder) || ".")).toEqual(
    folders,
  );
});
