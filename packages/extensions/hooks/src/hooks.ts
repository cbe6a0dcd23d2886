import type { LoadedConfig } from "@codex/config";
import type { Contributions, CurrentConfig, Extension, Participant, ThreadPort } from "@codex/extension";
import { adviceOn } from "@codex/protocol";
import { findHooks, type FoundHooks, type Hook } from "./discover.ts";
import { ThreadHooks } from "./thread-hooks.ts";
import { bypassesTrust } from "./trust.ts";

export interface HooksOptions {
  codexHome: string;
  currentConfig: CurrentConfig;
  fromPlugins: Contributions;
}

export class Hooks implements Extension {
  readonly name = "Hooks";
  readonly #options: HooksOptions;

  constructor(options: HooksOptions) {
    this.#options = options;
  }

  async find(opened: LoadedConfig): Promise<FoundHooks> {
    const { codexHome, currentConfig, fromPlugins } = this.#options;
    const loaded = await currentConfig(opened);
    return findHooks(loaded, codexHome, fromPlugins(loaded));
  }

  join(thread: ThreadPort): Participant {
    return new ThreadHooks(thread, () => this.#runnable(thread));
  }

  /** Warns of each enabled hook that cannot run. */
  async #runnable(thread: ThreadPort): Promise<Hook[]> {
    const { hooks, warnings, errors } = await this.find(thread.loaded);
    for (const message of [...warnings, ...errors.map((error) => error.message)]) thread.warn(message);
    const enabled = hooks.filter((hook) => hook.enabled);
    if (bypassesTrust(thread.loaded)) return enabled;
    if (thread.loaded.config.bypass_hook_trust)
      thread.warn("bypass_hook_trust has no effect in a file. Trust each hook instead.");
    const unread = enabled.filter(({ trustStatus }) => trustStatus === "untrusted" || trustStatus === "modified");
    for (const file of new Set(unread.map(({ sourcePath }) => sourcePath))) {
      thread.warn(`New or changed hooks in ${file} do not run until you ${adviceOn("hookTrust")}`);
    }
    return enabled.filter((hook) => !unread.includes(hook));
  }
}
