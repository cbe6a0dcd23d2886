// Programs that find code in the project by themselves: tests, build scripts, installed packages, or settings that are code.
import { isBuiltin } from "node:module";

const ALWAYS = new Set(
  [
    "npm pnpm yarn bun turbo nx lerna gulp grunt jest vitest mocha ava playwright cypress vite webpack rollup next",
    "eslint prettier stylelint commitlint lint-staged",
    "uv poetry pdm hatch pipenv pixi pytest py.test unittest doctest tox nox coverage behave invoke mypy pylint flake8",
    "sphinx-build mkdocs pre-commit prek lefthook",
    "make gmake just task mage cmake ctest ninja meson scons bazel bazelisk cargo golangci-lint gotestsum",
    "mvn mvnw gradle gradlew ant sbt lein dotnet msbuild xcodebuild",
    "bundle rake rspec rails rubocop composer phpunit pest phpstan mix rebar3 cabal stack dune flutter bats prove",
  ].flatMap((line) => line.split(" ")),
);

/** Those that do so only with one of these words. */
const WITH_WORD = new Map([
  ["go", ["test", "run", "generate", "tool", "build", "vet"]],
  ["node", ["--test", "--run"]],
  ["tsx", ["--test"]],
  ["deno", ["test", "task", "bench", "lint"]],
  ["swift", ["test", "run", "build"]],
  ["dart", ["test", "run"]],
  ["zig", ["test", "build"]],
  ["mise", ["run", "exec", "x"]],
]);

/** Each runs the program that one of its words names. */
const RUNS_NAMED = /^(npx|pnpx|bunx|uvx|pipx|corepack|(python|pypy)[\d.]*)$/;

export function searchesProject(name: string, args: string[]): boolean {
  if (ALWAYS.has(name)) return true;
  if (RUNS_NAMED.test(name)) return args.some((word) => ALWAYS.has(word.replace(/(?<=.)(@|==).*/, "")));
  return WITH_WORD.get(name)?.some((word) => args.includes(word)) ?? false;
}

/** Programs that build what they run from a project's source, each with the file that marks such a project. */
const BUILDERS: [RegExp, RegExp][] = [
  [/^cargo$/, /^Cargo\.toml$/],
  [/^go$/, /^go\.(mod|work)$/],
  [/^(uv|poetry|pdm|hatch|pipenv|pixi)$/, /^(pyproject\.toml|Pipfile|pixi\.toml)$/],
  [/^dotnet$/, /\.(cs|fs|vb)proj$|\.slnx?$/],
  [/^(mvnw?|gradlew?|sbt|lein)$/, /^(pom\.xml|(build|settings)\.(gradle(\.kts)?|sbt)|project\.clj)$/],
  [
    /^(g?make|just|task|mage|bazel|bazelisk)$/,
    /^(\.?justfile|(gnu)?makefile|taskfile\..*|magefile\.go|module\.bazel)$/i,
  ],
  [/^(bundle|rake|rails|composer|mix)$/, /^(Gemfile|Rakefile|composer\.json|mix\.exs)$/],
  [/^(swift|dart|zig|cabal|stack|dune)$/, /^(Package\.swift|pubspec\.yaml|build\.zig|dune-project)$|\.cabal$/],
];

/** Arguments with which a builder runs something that is already built, or that comes from a registry. */
function takesNoSource(name: string, args: string[]): boolean {
  const first = args.find((arg) => !arg.startsWith("-")) ?? "";
  if (name === "uv") return first === "tool" || args.includes("--no-project");
  if (name === "go") return args[args.indexOf("run") + 1]?.includes("@") === true;
  return name === "dotnet" && /^exec$|\.dll$/.test(first);
}

/** If the command builds the project that it is run in, the names of the files that mark such a project. */
export function projectMarker(name: string, args: string[]): RegExp | undefined {
  if (!searchesProject(name, args) || takesNoSource(name, args)) return undefined;
  return BUILDERS.find(([program]) => program.test(name))?.[1];
}

/** Whether JavaScript imports a package, which Node looks for in the `node_modules` folders above it. */
export function importsPackage(source: string): boolean {
  const imports = source.matchAll(/\b(?:from|import|require)[ (]{0,3}["']([\w@][\w@./:-]*)["']/g);
  return [...imports].some(([, name = ""]) => !isBuiltin(name));
}

/** The command lines that a Python, JavaScript or Ruby script spells out in its calls to start a program. */
export function startedCommands(source: string): string[] {
  const calls = /\b(?:subprocess\.\w+|system|(?:exec|execFile|spawn)(?:Sync)?)\([\s[]{0,80}(["'`][^)\]{]{0,400})/g;
  return [...source.matchAll(calls)].map(([, args = ""]) =>
    [...args.matchAll(/(["'`])(.*?)\1/g)].map(([, , word]) => word).join(" "),
  );
}
