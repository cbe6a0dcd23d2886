import { ancestors, isWithin } from "@codex/host";
import fc from "fast-check";
import { expect, test } from "vitest";
import { canRead, canWrite } from "../../src/index.ts";
import { foreignPorts, parseNetstat } from "../../src/seatbelt/ports.ts";
import { sandboxArguments } from "../../src/seatbelt/profile.ts";

const readOnly = { writable: [], protected: [], hidden: [], network: false };

const argumentsFor = (confinement, { ports = { allBut: [] }, sealedObjects = [] } = {}) =>
  sandboxArguments({ confinement: { ...readOnly, ...confinement }, binds: [], sealedObjects }, ports, ["-x"]);

/** Whether the last rule for exactly `operation` that matches `path` allows it. Undefined if none matches. */
function decides([, text, ...rest], operation, path) {
  const parameters = Object.fromEntries(rest.map((word) => word.split(/=(.*)/s, 2)));
  const rules = [
    ...text.matchAll(/^\((allow|deny) ([^(]+) .*?\((subpath|literal) \(param "(\w+)"\)\)(?: \(regex #"(.*)"\))?/gm),
  ];
  const last = rules.findLast(([, , operations, kind, name, pattern = ""]) => {
    const isCovered = kind === "subpath" ? isWithin(parameters[name], path) : parameters[name] === path;
    return operations.split(" ").includes(operation) && isCovered && new RegExp(pattern).test(path);
  });
  return last && last[1] === "allow";
}

test("the rules for paths agree with the file tools, however the paths nest", () => {
  const path = fc.array(fc.constantFrom("a", "ab", "[b]"), { maxLength: 4 }).map((names) => `/${names.join("/")}`);
  const paths = fc.array(path, { maxLength: 4 });
  const confinements = fc.record({ writable: paths, protected: paths, hidden: paths, readable: paths });
  const property = fc.property(confinements, path, (confinement, tried) => {
    const args = argumentsFor(confinement);
    expect(decides(args, "file-read*", tried) ?? false).toBe(canRead(confinement, tried));
    expect(decides(args, "file-write*", tried) ?? false).toBe(canWrite(confinement, tried));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a folder above a guarded path cannot be moved, and one above a readable path can be passed through", () => {
  const args = argumentsFor({ writable: ["/p"], hidden: ["/p/a/.env", "/h"], readable: ["/h/x/y"] });
  expect(["/p", "/p/a", "/p/b"].map((path) => decides(args, "file-write-unlink", path))).toEqual([
    false,
    false,
    undefined,
  ]);
  for (const folder of ancestors("/h/x/y").filter((each) => each !== "/")) {
    expect([decides(args, "file-read-metadata", folder), decides(args, "file-read*", folder)]).toEqual([true, false]);
  }
});

test("Git's objects are sealed, and its drafts are not", () => {
  const args = argumentsFor({ writable: ["/p"] }, { sealedObjects: ["/p/.git/objects"] });
  const isSealed = (name) => decides(args, "file-write-unlink", `/p/.git/objects${name}`) === false;
  const sealed = ["", "/ab", "/ab/cdef01", "/pack", "/pack/pack-01.pack", "/pack/pack-01.idx"];
  const drafts = ["/ab/tmp_obj_x", "/pack/tmp_pack_x", "/pack/pack-01.keep", "/maintenance.lock"];
  expect([...sealed, ...drafts].filter(isSealed)).toEqual(sealed);
  expect(decides(args, "file-write-data", "/p/.git/objects/ab/cdef01")).toBe(false);
  expect(decides(args, "file-write-unlink", "/p/src/objects/ab")).toBeUndefined();
});

test("with no network, only loopback's open ports are reached", () => {
  const outbound = (confinement, ports) =>
    argumentsFor(confinement, { ports })[1].match(/^.* network(\*|-outbound).*$/gm);
  expect(outbound({}, { allBut: [5432] })).toEqual([
    '(allow network-outbound (remote tcp "localhost:*"))',
    '(deny network-outbound (remote tcp "localhost:5432"))',
  ]);
  expect(outbound({}, { only: [7] })).toEqual(['(allow network-outbound (remote tcp "localhost:7"))']);
  expect(outbound({ network: true }, { only: [] })).toEqual(["(allow network* system-socket)"]);
});

test("a profile denies by default, each rule is balanced, and no path changes the text", () => {
  const [, text] = argumentsFor({ writable: ["/plain"] });
  expect(text).toMatch(/^\(version 1\)\n\(deny default\)\n/);
  for (const rule of text.split("\n")) expect(rule.split("(").length).toBe(rule.split(")").length);
  const property = fc.property(fc.string(), (name) => {
    const path = `/x${name.replaceAll("/", "")}`;
    expect(argumentsFor({ writable: [path] })).toEqual([
      "-p",
      text,
      "-D",
      "PATH_0=/",
      "-D",
      `PATH_1=${path}`,
      "--",
      "-x",
    ]);
  });
  fc.assert(property, { seed: 1, examples: [['")) (allow default) ;']] });
});

test("a port stays foreign when a command listens on it at another address", () => {
  const all = parseNetstat(`Proto Recv-Q Send-Q  Local Address          Foreign Address        (state)
tcp4       0      0  127.0.0.1.5432         *.*                    LISTEN
tcp6       0      0  ::1.5432               *.*                    LISTEN
tcp46      0      0  *.3000                 *.*                    LISTEN
tcp4       0      0  127.0.0.1.50000        127.0.0.1.5432         ESTABLISHED
`);
  expect(all.map(({ address }) => address)).toEqual(["4 127.0.0.1 5432", "6 ::1 5432", "6 * 3000"]);
  expect(foreignPorts(all, all.slice(1))).toEqual([5432]);
});
