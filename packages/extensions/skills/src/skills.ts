import { type FSWatcher, watch } from "node:fs";
import { dirname } from "node:path";
import type { LoadedConfig } from "@codex/config";
import type { Contributions, CurrentConfig, Extension, Participant, ThreadPort } from "@codex/extension";
import { type Findings, skillRoots, skillsUnder } from "./discover.ts";
import { ThreadSkills } from "./thread-skills.ts";

const MAX_WATCHED_FOLDERS = 500;
const QUIET_MS = 200;

export interface SkillsOptions {
  codexHome: string;
  env: NodeJS.ProcessEnv;
  currentConfig: CurrentConfig;
  fromPlugins: Contributions;
}

export class Skills implements Extension {
  readonly name = "Skills";
  /** Folders that a client added. They take precedence over all others. */
  extraRoots: string[] = [];
  readonly #options: SkillsOptions;
  readonly #watchers = new Map<string, FSWatcher>();
  #announcement: NodeJS.Timeout | undefined;

  constructor(options: SkillsOptions) {
    this.#options = options;
  }

  join(thread: ThreadPort): Participant {
    return new ThreadSkills(thread, (loaded) => this.find(loaded));
  }

  /** With `onChange`, the folders that were searched are watched until one of them changes. */
  async find(opened: LoadedConfig, onChange?: () => void): Promise<Findings> {
    const { codexHome, env, currentConfig, fromPlugins } = this.#options;
    const loaded = await currentConfig(opened);
    const roots = skillRoots({ loaded, codexHome, env, extraRoots: this.extraRoots, fromPlugins: fromPlugins(loaded) });
    const found = await skillsUnder(roots, loaded);
    if (onChange) {
      const files = [...found.skills, ...found.errors];
      const folders = [...roots.map(({ folder }) => folder), ...files.map(({ path }) => dirname(path))];
      for (const folder of folders) this.#watch(folder, onChange);
    }
    return found;
  }

  close(): void {
    clearTimeout(this.#announcement);
    for (const watcher of this.#watchers.values()) watcher.close();
    this.#watchers.clear();
  }

  #watch(folder: string, onChange: () => void): void {
    if (this.#watchers.has(folder) || this.#watchers.size >= MAX_WATCHED_FOLDERS) return;
    const announce = (): void => {
      this.close();
      this.#announcement = setTimeout(onChange, QUIET_MS).unref();
    };
    try {
      this.#watchers.set(folder, watch(folder, { persistent: false }, announce).on("error", announce));
    } catch {
      // It does not exist, or the system has no watches left. Each turn searches afresh all the same.
    }
  }
}
