// How a project is built and tested, as far as its manifests say. Nothing is run to find out.
import { findProject } from "@codex/config";
import { isRecord, parseJson } from "@codex/protocol";
import { type ProjectFiles, projectFiles } from "./project-files.ts";

export interface ProjectCommand {
  purpose: "test" | "build" | "check" | "install";
  command: string;
  /** What the project's manifest says that the command runs. */
  script?: string;
}

const PURPOSES = new Map<string, ProjectCommand["purpose"]>([
  ["test", "test"],
  ["build", "build"],
  ["lint", "check"],
  ["typecheck", "check"],
  ["check", "check"],
]);
const LOCK_FILES = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };

/** A manifest, its test command and its build command. */
const BY_MANIFEST: [RegExp, string, string?][] = [
  [/^Cargo\.toml$/, "cargo test", "cargo build"],
  [/^go\.(mod|work)$/, "go test ./...", "go build ./..."],
  [/^pom\.xml$/, "mvn test", "mvn package"],
  [/^(build|settings)\.gradle(\.kts)?$/, "gradle test", "gradle build"],
  [/\.(slnx?|[cf]sproj)$/, "dotnet test", "dotnet build"],
  [/^CMakeLists\.txt$/, "cmake -B build && cmake --build build && ctest --test-dir build --output-on-failure"],
  [/^meson\.build$/, "meson setup build && meson test -C build"],
  [/^Package\.swift$/, "swift test", "swift build"],
  [/^build\.zig$/, "zig build test", "zig build"],
  [/^mix\.exs$/, "mix test", "mix compile"],
  [/^build\.sbt$/, "sbt test", "sbt compile"],
  [/^MODULE\.bazel$/, "bazel test //...", "bazel build //..."],
  [/^deno\.jsonc?$/, "deno test"],
  [/^\.rspec$/, "bundle exec rspec"],
  [/^phpunit\.xml(\.dist)?$/, "vendor/bin/phpunit"],
];

function nodeCommands(files: ProjectFiles, root: ProjectFiles): ProjectCommand[] {
  const manifest = parseJson(files.read("package.json"));
  if (!isRecord(manifest)) return [];
  const named = /^(pnpm|yarn|bun)@/.exec(String(manifest.packageManager))?.[1];
  const manager = named ?? Object.entries(LOCK_FILES).find(([name]) => files.has(name) || root.has(name))?.[1] ?? "npm";
  const scripts = isRecord(manifest.scripts) ? manifest.scripts : {};
  const commands = [...PURPOSES].flatMap(([name, purpose]): ProjectCommand[] => {
    const script = scripts[name];
    if (typeof script !== "string" || script.includes("no test specified")) return [];
    // `bun test` is Bun's own runner, not the script.
    return [
      { purpose, script, command: name === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${name}` },
    ];
  });
  const hasDependencies = [manifest.dependencies, manifest.devDependencies].some(
    (each) => isRecord(each) && Object.keys(each).length > 0,
  );
  const isInstalled = [files, root].some((each) => each.has("node_modules/", "node_modules", ".pnp.cjs"));
  return hasDependencies && !isInstalled
    ? [...commands, { purpose: "install", command: `${manager} install` }]
    : commands;
}

function pythonCommands(files: ProjectFiles): ProjectCommand[] {
  const manifests = ["pyproject.toml", "setup.cfg", "setup.py", "tox.ini", "requirements.txt", "requirements-dev.txt"];
  const hasTestFiles = files.names.some((name) => /^(test_.*|.*_test|tests)\.py$/.test(name));
  const hasPytest =
    files.has("pytest.ini", "conftest.py") || manifests.some((name) => files.read(name).includes("pytest"));
  const hasTests = hasTestFiles || (files.has(...manifests) && files.has("tests/", "test/"));
  if (!hasPytest && !hasTests && !files.has("manage.py")) return [];
  const environment = [".venv/", "venv/"].find((name) => files.has(name));
  const manager = ["uv", "poetry"].find((name) => files.has(`${name}.lock`));
  const runner = manager ? `${manager} run python` : "python3";
  const python = environment ? `${environment}bin/python` : runner;
  const unittest = files.has("manage.py") ? "manage.py test" : "-m unittest";
  return [{ purpose: "test", command: `${python} ${hasPytest ? "-m pytest" : unittest}` }];
}

function recipeCommands(files: ProjectFiles, program: string, names: string[]): ProjectCommand[] {
  const text = names.map((name) => files.read(name)).join("\n");
  return [...PURPOSES].flatMap(([name, purpose]) =>
    new RegExp(`^${name} *:(?!=)`, "m").test(text) ? [{ purpose, command: `${program} ${name}` }] : [],
  );
}

function manifestCommands(files: ProjectFiles): ProjectCommand[] {
  const wrapped = (command: string): string =>
    command.replace(/^(mvn|gradle)\b/, (program) => (files.has(`${program}w`) ? `./${program}w` : program));
  return BY_MANIFEST.filter(([pattern]) => files.names.some((name) => pattern.test(name))).flatMap(
    ([, test, build]) => [
      { purpose: "test" as const, command: wrapped(test) },
      ...(build ? [{ purpose: "build" as const, command: wrapped(build) }] : []),
    ],
  );
}

/** The commands of the nearest folder that defines some, from `cwd` up to the project's root. */
export function projectCommands(
  cwd: string,
  isHidden: (path: string) => boolean,
): { folder: string; commands: ProjectCommand[] } {
  const { root, folders } = findProject(cwd);
  const rootFiles = projectFiles(root, isHidden);
  for (const folder of folders.toReversed()) {
    const files = folder === root ? rootFiles : projectFiles(folder, isHidden);
    const commands = [
      ...nodeCommands(files, rootFiles),
      ...pythonCommands(files),
      ...manifestCommands(files),
      ...recipeCommands(files, "make", ["Makefile", "makefile", "GNUmakefile"]),
      ...recipeCommands(files, "just", ["justfile", "Justfile"]),
    ];
    if (commands.length > 0) return { folder, commands };
  }
  return { folder: cwd, commands: [] };
}
