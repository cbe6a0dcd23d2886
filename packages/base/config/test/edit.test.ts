import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempFolder } from "@codex/testkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { setTomlValue } from "../src/edit-toml.ts";
import { editUserConfig } from "../src/index.ts";
import { valueAt } from "../src/tables.ts";
import { parseToml } from "../src/toml.ts";

const ORIGINAL = '\ufeff# Mine\r\nmodel = "a" # why\r\nunknown = 1\r\n\r\n[model_providers.p] # here\r\nname = "P"\r\n';

test("an edit changes its value and no other byte", async () => {
  const home = tempFolder({ "config.toml": ORIGINAL });
  await editUserConfig(home, [{ path: ["model"], value: "b" }]);
  expect(readFileSync(join(home, "config.toml"), "utf8")).toBe(ORIGINAL.replace('"a"', '"b"'));
});

test("a file in TOML 1.1 is edited too", async () => {
  const table = "table = {\n  a = 1, # why\n}\n";
  const home = tempFolder({ "config.toml": table });
  await editUserConfig(home, [{ path: ["model"], value: "b" }]);
  expect(readFileSync(join(home, "config.toml"), "utf8")).toBe(`${table}model = "b"\n`);
});

test("an invalid edit, or a read-only file, changes nothing", async () => {
  const home = tempFolder({ "config.toml": ORIGINAL });
  const good = { path: ["model"], value: "b" };
  await expect(editUserConfig(home, [good, { path: ["sandbox_mode"], value: "wide" }])).rejects.toThrow(/sandbox_mode/);
  chmodSync(join(home, "config.toml"), 0o400);
  await expect(editUserConfig(home, [good])).rejects.toThrow(/read-only/);
  expect(readFileSync(join(home, "config.toml"), "utf8")).toBe(ORIGINAL);
});

test("after any edits the file parses, holds the last value and keeps its opening comment", () => {
  const path = fc.array(fc.constantFrom("a", "b", "inline", "t", "with.dot"), { minLength: 1, maxLength: 3 });
  const value = fc.oneof(
    fc.constant(null),
    fc.string({ unit: "grapheme" }),
    fc.integer(),
    fc.array(fc.boolean()),
    fc.record({ a: fc.string() }),
  );
  const property = fc.property(fc.array(fc.record({ path, value }), { maxLength: 6 }), (edits) => {
    let text = '# top\na.b = 1\ninline = { a = "x" }\n\n[t]\nb = 2\n\n[t.a]\nb = 3\n';
    for (const edit of edits) {
      text = setTomlValue(text, edit.path, edit.value);
      expect(JSON.stringify(valueAt(parseToml(text, "file"), edit.path) ?? null)).toBe(JSON.stringify(edit.value));
    }
    expect(text).toContain("# top\n");
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("what an editor saves in the middle of an edit is kept", async () => {
  const file = join(tempFolder({ "config.toml": "" }), "config.toml");
  let saves = 0;
  await editUserConfig(dirname(file), () => {
    if (saves++ === 0) writeFileSync(file, "# Mine\n");
    return [{ path: ["model"], value: "b" }];
  });
  expect(readFileSync(file, "utf8")).toMatch(/^(?=.*# Mine)(?=.*model = "b")/s);
});

const HOSTS = `hosts = [ # reviewed
  # packages
  'npm.example', # for installs
  # "old.example",
  "pypi.example", "git.example" # ours
  # more to come
]
`;

test.each([
  [
    "an entry is added",
    ["npm.example", "pypi.example", "git.example", "new.example"],
    `hosts = [ # reviewed\n  # packages\n  'npm.example', # for installs\n  # "old.example",\n  "pypi.example",\n  "git.example", # ours\n  "new.example",\n  # more to come\n]\n`,
  ],
  [
    "one is removed and one is corrected",
    ["pypi.example", "code.example"],
    `hosts = [ # reviewed\n  # packages\n  # "old.example",\n  "pypi.example",\n  "code.example", # ours\n  # more to come\n]\n`,
  ],
  ["the key is removed", null, '# packages\n# "old.example",\n# more to come\n'],
])("the comments inside a list stay when %s", (_, value, expected) => {
  expect(setTomlValue(HOSTS, ["hosts"], value)).toBe(expected);
  expect(setTomlValue(HOSTS.replaceAll("\n", "\r\n") + "a = 1\r\n", ["hosts"], value)).toBe(
    `${expected}a = 1\n`.replaceAll("\n", "\r\n"),
  );
});

test("any edit of a list in an inline table holds its entries, and keeps the comments that have their own lines", () => {
  const entries = fc.array(fc.constantFrom("npm.example", "pypi.example", "git.example", "a # b", "]"), {
    maxLength: 5,
  });
  fc.assert(
    fc.property(fc.array(entries, { minLength: 1, maxLength: 3 }), (lists) => {
      const start = `table = { on = true, ${HOSTS.trimEnd()} }\n`;
      const edited = lists.reduce((text, list) => setTomlValue(text, ["table", "hosts"], list), start);
      const text = setTomlValue(edited, ["table", "on"], false);
      expect(parseToml(text, "config")).toEqual({ table: { on: false, hosts: lists.at(-1) } });
      for (const comment of ["# reviewed", "# packages", '# "old.example",', "# more to come"])
        expect(text).toContain(comment);
    }),
    { seed: 29, numRuns: 100 },
  );
});
