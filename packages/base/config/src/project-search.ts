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
