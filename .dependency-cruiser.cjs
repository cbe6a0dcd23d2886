// The layers, from the top. A package imports only from rows below its own. `*` stands for the rest of a group's folder.
const { readdirSync } = require("node:fs");

const ROWS = [
  ["cli"],
  ["tui", "exec", "frontends/*"],
  ["frontends/ui-model"],
  ["app-server-client"],
  ["app-server"],
  ["extensions/agents"],
  ["core"],
  ["extensions/*"],
  ["extensions/extension"],
  ["tools", "state"],
  ["base/policy"],
  ["sandboxing"],
  ["base/apply-patch"],
  ["providers/embedded"],
  ["providers/models"],
  ["providers/auth"],
  ["base/git"],
  ["base/config"],
  ["base/host"],
  ["protocol"],
];

function packagesOf(entry) {
  if (!entry.endsWith("/*")) return [entry];
  const group = entry.slice(0, -2);
  return readdirSync(`${__dirname}/packages/${group}`)
    .map((name) => `${group}/${name}`)
    .filter((name) => !ROWS.flat().includes(name));
}

const LAYERS = ROWS.map((row) => row.flatMap(packagesOf));
const FRONT_ENDS = LAYERS[1];
const CAPABILITIES = packagesOf("extensions/*");
const PACKAGE =
  "^packages/((?:frontends/|extensions/|providers/|base/)[^/]+|(?!frontends/|extensions/|providers/|base/)[^/]+)/";

const anyOf = (names) => `^packages/(${names.join("|")})/`;

function importsOnly(name, allowed) {
  return {
    name: `layer-of-${name}`,
    severity: "error",
    from: { path: `${anyOf([name])}src/` },
    to: { path: "^packages/", pathNot: anyOf([name, ...allowed]) },
  };
}

function allowedFor(name, below) {
  if (name === "frontends/ui-model") return ["app-server-client", "protocol"];
  if (FRONT_ENDS.includes(name)) return ["frontends/ui-model", "app-server-client", "base/host", "protocol"];
  return name === "core" ? below.filter((other) => !CAPABILITIES.includes(other)) : below;
}

module.exports = {
  forbidden: [
    ...LAYERS.flatMap((row, index) =>
      row.map((name) => importsOnly(name, allowedFor(name, LAYERS.slice(index + 1).flat()))),
    ),
    {
      name: "package-has-no-layer",
      severity: "error",
      from: { path: "^packages/", pathNot: anyOf([...LAYERS.flat(), "testkit"]) },
      to: {},
    },
    {
      name: "only-through-the-entry-point",
      severity: "error",
      from: { path: PACKAGE },
      to: { path: "^packages/", pathNot: ["^packages/$1/", `${PACKAGE}src/[a-z-]*index\\.ts$`] },
    },
    {
      // Tests too: they name another package like any importer, and keep shared fixtures in testkit.
      name: "no-path-into-another-package",
      severity: "error",
      from: { path: PACKAGE },
      to: { path: "^packages/", pathNot: "^packages/$1/", dependencyTypes: ["local"] },
    },
    // Type-only imports count too.
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    { name: "resolvable", severity: "error", from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["import", "require", "node", "default", "types"],
    },
  },
};
