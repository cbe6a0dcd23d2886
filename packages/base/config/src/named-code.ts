// Which files a command line takes its code from, as far as reading it and its scripts can tell.
import { basename, dirname, join, resolve } from "node:path";
import { isFile, isFolder, isWithin, namesIn, readTextOrEmpty, withSlashes } from "@codex/host";
import { isRecord, parseJson } from "@codex/protocol";
import { importsPackage, projectMarker, searchesProject, startedCommands } from "./project-search.ts";
import { findProject } from "./project.ts";
import { simpleCommands } from "./shell-words.ts";
import { programName, programPaths, readingsOf, windowsScript } from "./windows-words.ts";

const MAX_FILES = 500;
const MAX_SCRIPT_BYTES = 256 * 1024;
const MAX_DEPTH = 16;

/** Words after which the program is still to come. */
const LEADING =
  /^(\w+=.*|-.*|\d\S*|[!{]|if|then|elif|else|while|until|do|exec|command|env|time|timeout|nice|nohup|setsid|sudo|xargs)$/s;
const SHELL = /^((ba|z|da|k|fi)?sh|source|\.)$/;
const PYTHON = /^(python|pypy|py)[\d.]*$/;
const INTERPRETER =
  /^(node|deno|bun|tsx|ts-node|ruby|perl|php|lua|pwsh|powershell|java|dotnet|go|Rscript|osascript|g?awk)$/;
const SCRIPT_NAME = /\.([cm]?[jt]s|tsx|py|(ba|z)?sh|rb|pl|php|lua|ps1|jar|dll|go|awk)$/;
const FOLDER_FLAG = /^(-C|--directory|--project|--prefix|--cwd|--dir)$/;
const PROJECT_FLAG = /^(-C|-f|--directory|--project|--project-dir|--manifest-path|--package-path|--justfile)$/;

const NODE_SETTINGS = [".npmrc", ".yarnrc", ".yarnrc.yml", ".pnpmfile.cjs", "bunfig.toml"];
const NODE_LAUNCHER = /^(npx|pnpx|bunx|npm|pnpm|yarn|bun)$/;
/** Programs that take what they run from a file of the project, which no argument names. */
const LAUNCHERS: [RegExp, string[]][] = [
  [NODE_LAUNCHER, NODE_SETTINGS],
  [/^(uvx|pipx)$/, ["uv.toml"]],
  [/^(uv|poetry|pdm|hatch)$/, ["uv.toml", "pyproject.toml", ".python-version", ".venv/bin/python"]],
  [/^g?make$/, ["GNUmakefile", "makefile", "Makefile"]],
  [/^just$/, ["justfile", "Justfile", ".justfile"]],
  [/^pre-commit$/, [".pre-commit-config.yaml"]],
  [/^cargo$/, ["Cargo.toml", "build.rs", ".cargo/config.toml"]],
  [/^bundle$/, ["Gemfile"]],
];

/** True for a program whose job is to run other code. */
export function runsOtherCode(name: string): boolean {
  return [SHELL, PYTHON, INTERPRETER, ...LAUNCHERS.map(([pattern]) => pattern)].some((pattern) => pattern.test(name));
}

export class NamedCode {
  /** Absolute paths of files that exist. */
  readonly files = new Set<string>();
  /** The programs that are named without a folder. */
  readonly programs = new Set<string>();
  /** True if Python would look for modules in the working folder, where it needs none. */
  hasNeedlessPythonPath = false;
  /** The first program that runs more of the project's code than `files`, which it finds by itself. */
  searcher: string | undefined;
  /** Those of `files` that only such a program leads to, as `make` does to a Makefile. */
  readonly searchedFiles = new Set<string>();
  /** The projects whose source it builds, as `cargo run` does. Any file there may count. */
  readonly builtProjects = new Set<string>();
  readonly #env: NodeJS.ProcessEnv;
  readonly #root: string;
  #depth = 0;

  /** `command` is shell text, or a program and its arguments. */
  constructor(command: string | string[], cwd: string, env: NodeJS.ProcessEnv) {
    this.#env = env;
    this.#root = findProject(cwd).root;
    if (typeof command === "string") this.#readShell(command, cwd, cwd);
    else this.#readCommand(command, cwd);
    if ([...this.files].some((file) => file.endsWith(".py"))) this.hasNeedlessPythonPath = false;
  }

  #readShell(text: string, start: string, folder: string): void {
    if (this.#depth === MAX_DEPTH) return;
    this.#depth++;
    for (const reading of readingsOf(text)) {
      let cwd = start;
      for (const words of simpleCommands(reading, { env: this.#env, root: findProject(cwd).root, cwd, folder })) {
        if (words[0] === "cd" || words[0] === "pushd") cwd = resolve(cwd, words[1] ?? ".");
        else this.#readCommand(words, cwd);
      }
    }
    this.#depth--;
  }

  #readCommand(words: string[], start: string): void {
    const index = words.findIndex((word) => !LEADING.test(word.replace(/^\/usr\/bin\//, "")));
    const [program, ...rest] = index < 0 ? [] : words.slice(index);
    if (program === undefined) return;
    const name = programName(program);
    const paths = withSlashes(program).includes("/") ? programPaths(resolve(start, program)) : [];
    const isLookUp = words[0] === "command" && /^-[vV]$/.test(words[1] ?? "");
    const isInstalled = paths.some((path) => this.#isInstalled(path));
    const searches = !isLookUp && (isInstalled || searchesProject(name, rest));
    const known = this.files.size;
    if (searches) this.searcher ??= name;
    for (const path of paths) this.#add(path, start);
    if (paths.length === 0) this.programs.add(program);
    if (searches) this.#readBuilder(name, rest, start);
    this.#readArguments(name, rest, start);
    if (searches) for (const file of [...this.files].slice(known)) this.searchedFiles.add(file);
  }

  #readBuilder(name: string, rest: string[], start: string): void {
    const marker = projectMarker(name, rest);
    if (!marker) return;
    const named = resolve(start, valueOf(splitOptions(rest), PROJECT_FLAG) ?? ".");
    const { folders } = findProject([named, dirname(named)].find(isFolder) ?? start);
    // The outermost one, since a member of a workspace builds the others too.
    const top = folders.find((folder) => namesIn(folder).some((each) => marker.test(each)));
    if (top) this.builtProjects.add(top);
  }

  /** Whether a program loads the packages that are installed in the project. Codex protects its own. */
  #isInstalled(path: string): boolean {
    if (!isWithin(this.#root, path) || programName(path) === "codex") return false;
    const isVenvPython = PYTHON.test(programName(path)) && isFile(join(path, "../../pyvenv.cfg"));
    return isVenvPython || (withSlashes(path).includes("/node_modules/", this.#root.length) && isFile(path));
  }

  #readArguments(name: string, rest: string[], start: string): void {
    const windows = windowsScript(name, rest);
    if (windows !== undefined) return this.#readShell(windows, start, start);
    if (!runsOtherCode(name)) return;

    const args = splitOptions(rest);
    const after = (flag: RegExp): string | undefined => valueOf(args, flag);
    const cwd = resolve(start, after(FOLDER_FLAG) ?? ".");
    const inline = SHELL.test(name) ? after(/^-\w*c$/) : undefined;
    if (inline !== undefined) return this.#readShell(inline, cwd, cwd);
    if (PYTHON.test(name)) this.#readPythonOptions(after(/^-c$/), after(/^-m$/), cwd);
    if (INTERPRETER.test(name)) this.#readImports(after(/^(-e|-p|--eval)$/) ?? "", cwd, cwd);

    const operands = args.filter((arg) => !arg.startsWith("-"));
    for (const arg of operands.filter((each) => SCRIPT_NAME.test(each))) this.#add(resolve(cwd, arg), cwd);
    const settings = LAUNCHERS.find(([pattern]) => pattern.test(name))?.[1];
    if (settings) return this.#readLauncher(name, settings, operands, cwd);
    const script = operands[0] && resolve(cwd, operands[0]);
    if (script && !this.#add(script, cwd, SHELL.test(name))) this.#addModule(script, cwd);
  }

  #readLauncher(name: string, settings: string[], operands: string[], cwd: string): void {
    const { folders } = findProject(cwd);
    for (const folder of folders) for (const file of settings) this.#add(join(folder, file), cwd);
    const launched = operands.findIndex((word) => PYTHON.test(word) || INTERPRETER.test(word));
    if (launched >= 0) this.#readCommand(operands.slice(launched), cwd);
    if (!NODE_LAUNCHER.test(name)) return;

    const target = operands.find((word) => !/^(run|run-script|exec|dlx|x)$/.test(word))?.replace(/(?<=.)@.*/, "");
    for (const folder of target ? folders : []) {
      const manifest = join(folder, "package.json");
      const { scripts, bin, name: own } = readManifest(manifest);
      const script = isRecord(scripts) && !name.endsWith("x") ? scripts[target ?? ""] : undefined;
      // A package of the project's own, or an installed one, is preferred to the registry's.
      const isOwnProgram = own === target || (isRecord(bin) && String(target) in bin);
      if (isOwnProgram || !name.endsWith("x")) this.#add(manifest, cwd);
      if (typeof script === "string") this.#readShell(script, folder, folder);
      for (const file of [`.bin/${basename(target ?? "")}`, `${target}/package.json`])
        this.#add(join(folder, "node_modules", file), cwd);
    }
  }

  #readPythonOptions(code: string | undefined, module: string | undefined, cwd: string): void {
    if (code === undefined && module === undefined) return;
    this.#readImports(code ?? `import ${module}`, cwd, cwd);
    if (module) this.#add(join(cwd, ...module.split("."), "__main__.py"), cwd);
    this.hasNeedlessPythonPath = !/^(pytest|unittest)$/.test(module ?? "");
  }

  /** Those of JavaScript, Ruby and Python that lead to a file beside the script. */
  #readImports(text: string, folder: string, cwd: string): void {
    if (isWithin(this.#root, folder) && importsPackage(text)) this.searcher ??= "node";
    for (const command of startedCommands(text)) this.#readShell(command, cwd, folder);
    const relative = /(?:\b(?:from|import|require)\s*\(?\s*["'](?=\.)|\brequire_relative\s*\(?["'])([^"'\n]+)/g;
    for (const [, path = ""] of text.matchAll(relative)) this.#addModule(resolve(folder, path), cwd);
    for (const [, from, names = ""] of text.matchAll(/(?:^|;)[ \t]*(?:from +([\w.]+) +)?import +([\w., ]+)/gm)) {
      for (const name of names.split(",")) {
        const parts = `${from ?? ""}.${name.trim().split(" ")[0]}`.split(".").filter(Boolean);
        for (const path of parts.map((_, at) => join(folder, ...parts.slice(0, at + 1))))
          for (const ending of [".py", "/__init__.py"]) this.#add(path + ending, cwd);
      }
    }
  }

  #addModule(path: string, cwd: string): void {
    const { main } = readManifest(join(path, "package.json"));
    const inside = [typeof main === "string" ? main : "index.js", "__main__.py"].map((name) => join(path, name));
    const candidates = [path, `${path}.js`, `${path}.ts`, `${path}.rb`, path.replace(/js$/, "ts"), ...inside];
    if (typeof main === "string") this.#add(join(path, "package.json"), cwd);
    candidates.some((candidate) => this.#add(candidate, cwd));
  }

  /** False if there is no such file. */
  #add(path: string, cwd: string, isShellScript = false): boolean {
    if (this.files.has(path)) return true;
    if (this.files.size === MAX_FILES || !isFile(path)) return false;
    this.files.add(path);
    if (this.#isInstalled(path)) this.searcher ??= basename(path);
    const text = /^\/(usr|bin|nix)\/|\/node_modules\//.test(withSlashes(path))
      ? ""
      : readTextOrEmpty(path, MAX_SCRIPT_BYTES);
    const interpreter = /^#! *(?:\S*\/env +(?:-S +)?)?(\S+)/.exec(text)?.[1];
    if (interpreter) this.#readCommand([interpreter], cwd);
    if (isShellScript || /\.((ba|z)?sh|cmd|bat|ps1)$/i.test(path) || SHELL.test(basename(interpreter ?? "")))
      this.#readShell(text, cwd, dirname(path));
    else if (interpreter || SCRIPT_NAME.test(path)) this.#readImports(text, dirname(path), cwd);
    return true;
  }
}

/** Makes two words of each `--name=value`. */
function splitOptions(args: string[]): string[] {
  return args.flatMap((arg) => /^(--[\w-]+)=(.*)/s.exec(arg)?.slice(1) ?? arg);
}

function valueOf(args: string[], flag: RegExp): string | undefined {
  return args.find((_, at) => flag.test(args[at - 1] ?? ""));
}

function readManifest(path: string): Record<string, unknown> {
  const manifest = parseJson(readTextOrEmpty(path, MAX_SCRIPT_BYTES));
  return isRecord(manifest) ? manifest : {};
}
