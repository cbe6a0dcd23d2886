import fc from "fast-check";
import { expect, test } from "vitest";
import { seatbelt } from "../../src/seatbelt/backend.ts";
import { seatbeltProfile } from "../../src/seatbelt/profile.ts";

const readOnly = { writable: [], protected: [], hidden: [], network: false };

/** The rules that name a path, with the path put in. */
function pathRules(confinement) {
  const { text, parameters } = seatbeltProfile({ ...readOnly, ...confinement });
  const rules = text.split("\n").filter((line) => line.includes("(param "));
  return rules.map((line) => line.replace(/\(param "(\w+)"\)/, (_, name) => parameters[name]));
}

test("read-only denies by default, and allows no writing and no network", () => {
  const { text } = seatbeltProfile(readOnly);
  expect(text).toMatch(/^\(version 1\)\n\(deny default\)\n/);
  expect(text).not.toMatch(/file-write\*|network/);
});

test("the network opens when it is on, and not for an allow-list", () => {
  expect(seatbeltProfile({ ...readOnly, network: true }).text).toContain("(allow network*");
  const limited = { ...readOnly, allowedDomains: ["example.test"] };
  expect(seatbeltProfile(limited).text).not.toContain("network");
  expect(seatbelt.caveats(limited).join(" ")).toMatch(/never been run.*network stays off/);
});

test("the innermost rule comes last, and hidden paths after all", () => {
  expect(pathRules({ writable: ["/p/.git/open", "/p"], protected: ["/p/.git"], hidden: ["/p/a/.env"] })).toEqual([
    "(allow file-write* (subpath /p))",
    "(deny file-write* (subpath /p/.git))",
    "(allow file-write* (subpath /p/.git/open))",
    "(deny file-write-unlink (literal /p))",
    "(deny file-write-unlink (literal /p/a))",
    "(deny file-read* file-write* (subpath /p/a/.env))",
  ]);
});

test("no path changes the text", () => {
  const command = { argv: ["-x"], cwd: "/", env: {} };
  const argvFor = (path) => seatbelt.wrap(command, { ...readOnly, writable: [path] }).argv;
  const text = argvFor("/plain")[2];
  const property = fc.property(fc.string(), (name) => {
    expect(argvFor(`/${name}`)).toEqual(["/usr/bin/sandbox-exec", "-p", text, "-D", `PATH_0=/${name}`, "--", "-x"]);
  });
  fc.assert(property, { seed: 1, examples: [['")) (allow default) ;']] });
});
