// The layers, from the top. A package imports only from rows below its own.
const FRONT_ENDS = ["tui", "exec", "web", "sdk", "eval", "bridges", "commands"];
const CAPABILITIES = [
  "mcp",
  "skills",
  "plugins",
  "hooks",
  "memory",
  "checkpoints",
  "lsp",
  "dap",
  "monitors",
  "browser",
  "desktop",
  "code-mode",
];
const LAYERS = [
  ["cli"],
  FRONT_ENDS,
  ["app-server-client"],
  ["app-server"],
  ["agents"],
  ["core"],
  CAPABILITIES,
  ["extension"],
  ["tools"],
  ["policy"],
  ["sandboxing"],
  ["apply-patch"],
  ["models"],
  ["auth"],
  ["git"],
  ["config"],
  ["state"],
  ["protocol"],
];

const anyOf = (names) => `^packages/(${names.join("|")})/`;

function importsOnly(name, allowed) {
  return {
    name: `layer-of-${name}`,
    severity: "error",
    from: { path: anyOf([name]) },
    to: { path: "^packages/", pathNot: anyOf([name, ...allowed]) },
  };
}

function allowedFor(name, below) {
  if (FRONT_ENDS.includes(name)) return ["app-server-client", "protocol"];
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
      from: { path: "^packages/([^/]+)/" },
      to: { path: "^packages/", pathNot: ["^packages/$1/", "^packages/[^/]+/src/[a-z-]*index\\.ts$"] },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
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
