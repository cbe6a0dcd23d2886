import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Files, tempFolder, writeFiles } from "./folders.ts";
import { type Replies, type ScriptedModel, scriptedModel } from "./model/index.ts";

export interface ProjectOptions {
  /** The model's replies. */
  replies?: Replies;
  files?: Files;
  /** Files in the codex home folder. */
  homeFiles?: Files;
  model?: string;
  wire?: string;
  /** TOML for the top of config.toml, where dotted keys reach any table. */
  config?: string;
  /** TOML for the provider's table. */
  provider?: string;
  /** The id of a built-in provider, whose address is moved to the scripted model. Its default model is used unless one is named. */
  builtIn?: string;
  /** The default is true. */
  trusted?: boolean;
}

/** Programs need these in order to start, and codex to find a shell. */
function windowsVariables(): NodeJS.ProcessEnv {
  const names = ["SystemRoot", "ComSpec", "PATHEXT", "ProgramFiles", "TEMP", "TMP"];
  return Object.fromEntries(names.map((name) => [name, process.env[name]]));
}

/** A Git repository, and a home folder whose config points at a scripted model. All of it ends with the test. */
export class TestProject {
  readonly model: ScriptedModel;
  readonly home: string;
  readonly codexHome: string;
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;

  static async create(options: ProjectOptions = {}): Promise<TestProject> {
    return new TestProject(await scriptedModel(options.replies ?? [], { provider: options.builtIn }), options);
  }

  private constructor(model: ScriptedModel, options: ProjectOptions) {
    const root = tempFolder();
    this.model = model;
    this.home = join(root, "home");
    this.codexHome = join(this.home, ".codex");
    this.cwd = join(root, "project");
    this.env = {
      PATH: process.env.PATH,
      HOME: this.home,
      SHELL: "/bin/bash",
      LANG: "C.UTF-8",
      TEST_MODEL_KEY: "test-model-key",
      ...(process.platform === "win32" && { ...windowsVariables(), USERPROFILE: this.home }),
    };
    const {
      builtIn,
      model: name = builtIn ? undefined : "gpt-5.5",
      wire = builtIn ? undefined : "responses",
    } = options;
    const config = [
      `${name ? `model = "${name}"\n` : ""}model_provider = "${builtIn ?? "test"}"\n${options.config ?? ""}`,
      `[model_providers.${builtIn ?? "test"}]\nbase_url = "${model.url}"\nenv_key = "TEST_MODEL_KEY"`,
      wire ? `wire_api = "${wire}"` : "",
      options.provider ?? "",
      options.trusted === false ? "" : `[projects.${JSON.stringify(this.cwd)}]\ntrust_level = "trusted"\n`,
    ];
    writeFiles(this.codexHome, { "config.toml": config.join("\n"), ...options.homeFiles });
    mkdirSync(this.cwd);
    this.write(options.files ?? {});
    this.git("init", "--quiet", "--initial-branch=main", "--template=");
  }

  path(name: string): string {
    return resolve(this.cwd, name);
  }

  write(files: Files): void {
    writeFiles(this.cwd, files);
  }

  /** Null if there is no such file. */
  read(name: string): string | null {
    return existsSync(this.path(name)) ? readFileSync(this.path(name), "utf8") : null;
  }

  git(...args: string[]): string {
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
    return execFileSync("git", [...identity, ...args], {
      cwd: this.cwd,
      env: this.env,
      encoding: "utf8",
      stdio: "pipe",
    });
  }

  commitAll(message = "Add files"): void {
    this.git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "--message", message);
  }

  /** The paths of the stored threads. */
  rollouts(): string[] {
    const folder = join(this.codexHome, "sessions");
    const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
    return names.filter((name) => name.endsWith(".jsonl")).map((name) => join(folder, name));
  }
}
