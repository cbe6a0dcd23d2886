// Which helper program, such as a language server, handles a file.
import { extname, resolve } from "node:path";
import type { DapServerConfig, LoadedConfig } from "@codex/config";
import { expandHome, findPrograms, isExecutable, isWithin, programFiles, realPath, withSlashes } from "@codex/host";
import { adviceOn } from "@codex/protocol";
import { ToolError } from "../tool.ts";

export interface BuiltInHelper extends DapServerConfig {
  /** The names that its program goes by, best first. */
  commands: string[];
  /** How to get it. */
  install: string;
  /** For a program that can be on PATH and still be unable to start. */
  canStart?(program: string, env: NodeJS.ProcessEnv): boolean;
}

export interface HelperSpec extends BuiltInHelper {
  id: string;
  extensions: string[];
  isConfigured: boolean;
}

export interface Helper extends HelperSpec {
  /** An absolute path. */
  program: string;
}

export interface HelperPlace {
  loaded: LoadedConfig;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

function normalExtension(written: string): string {
  const name = written
    .trim()
    .toLowerCase()
    .replace(/^\*?\.?/, "");
  return name === "" ? "" : `.${name}`;
}

export class HelperCatalog {
  /** The configured ones come first. */
  readonly specs: HelperSpec[];
  readonly #table: string;
  readonly #noun: string;

  constructor(
    { table, noun }: { table: string; noun: string },
    builtIn: Record<string, BuiltInHelper>,
    configured: Record<string, DapServerConfig> = {},
  ) {
    this.#table = table;
    this.#noun = noun;
    const ids = new Set([...Object.keys(configured), ...Object.keys(builtIn)]);
    this.specs = [...ids].flatMap((id) => {
      const own = configured[id];
      if (own?.enabled === false) return [];
      const known = builtIn[id];
      // Arguments that suit the built-in program may not suit another.
      const base = own?.command ? { extensions: known?.extensions } : known;
      const merged = { commands: [], install: `Install it, or correct ${table}.${id}.command`, ...base, ...own };
      const commands = own?.command ? [own.command] : merged.commands;
      const extensions = (merged.extensions ?? []).map(normalExtension);
      return [{ ...merged, id, commands, extensions, isConfigured: own !== undefined }];
    });
  }

  /** Touches no file. */
  handling(path: string): HelperSpec[] {
    const extension = extname(path).toLowerCase();
    return this.specs.filter(({ extensions }) => extensions.includes(extension));
  }

  /** The helper, or a text that says why it cannot be used. */
  locate(spec: HelperSpec, { loaded, cwd, env }: HelperPlace): Helper | string {
    const key = `${this.#table}.${spec.id}`;
    if (spec.commands.length === 0) return `${key} has no command. Add one.`;
    if (spec.extensions.length === 0) return `${key} has no extensions. List the endings of its files.`;
    const searchPath = spec.env?.PATH ?? env.PATH ?? "";
    const [program] = spec.commands.flatMap((name) =>
      withSlashes(name).includes("/")
        ? programFiles(resolve(cwd, expandHome(name))).filter(isExecutable)
        : [...findPrograms(name, searchPath)],
    );
    if (!program || spec.canStart?.(program, env) === false)
      return `The ${this.#noun} ${spec.commands[0]} was not found. ${spec.install}.`;
    const isUsersChoice = spec.isConfigured && !isWithin(realPath(loaded.project.root), realPath(program));
    if (loaded.trust === "trusted" || isUsersChoice) return { ...spec, program };
    return `${spec.commands[0]} starts only in a trusted project. ${adviceOn("helperTrust")}`;
  }

  /** The first of `specs` that can be used. Throws a `ToolError` that says what to install. */
  choose(specs: HelperSpec[], subject: string, place: HelperPlace): Helper {
    const found = specs.map((spec) => this.locate(spec, place));
    const helper = found.find((each) => typeof each !== "string");
    if (helper) return helper;
    const reasons = found.filter((each) => typeof each === "string").join("\n");
    throw new ToolError(
      reasons ||
        `No ${this.#noun} handles ${subject}. The user can add one under [${this.#table}.NAME] in config.toml.`,
    );
  }
}
