// The one place that knows every capability by name.
import { Checkpoints } from "@codex/checkpoints";
import { withCurrentAddOns } from "@codex/config";
import type { Services } from "@codex/core";
import type { CurrentConfig, Extension } from "@codex/extension";
import { Hooks } from "@codex/hooks";
import { Mcp } from "@codex/mcp";
import { Memories } from "@codex/memory";
import { Plugins } from "@codex/plugins";
import { Skills } from "@codex/skills";

export class Capabilities {
  readonly checkpoints: Checkpoints;
  readonly mcp: Mcp;
  readonly memories: Memories;
  readonly plugins: Plugins;
  readonly skills: Skills;
  readonly hooks: Hooks;

  constructor({ codexHome, store, env, flags }: Services) {
    // While the user's file is broken, a thread goes on with what it was opened with.
    const currentConfig: CurrentConfig = async (loaded) =>
      flags.ignoreUserConfig ? loaded : withCurrentAddOns(loaded, codexHome).catch(() => loaded);
    this.plugins = new Plugins(codexHome, currentConfig);
    this.skills = new Skills({
      codexHome,
      env,
      currentConfig,
      fromPlugins: (loaded) => this.plugins.contributions("skills", loaded),
    });
    this.hooks = new Hooks({
      codexHome,
      currentConfig,
      fromPlugins: (loaded) => this.plugins.contributions("hooks", loaded),
    });
    this.checkpoints = new Checkpoints(codexHome);
    this.mcp = new Mcp({ codexHome, env, extraServers: (loaded) => this.plugins.mcpServers(loaded) });
    this.memories = new Memories(codexHome, store);
  }

  /** In the order in which they act. */
  get extensions(): Extension[] {
    return [this.hooks, this.plugins, this.skills, this.memories, this.checkpoints, this.mcp];
  }

  forgetThread(threadId: string): void {
    this.checkpoints.forgetThread(threadId);
    this.memories.store.forgetThread(threadId);
  }

  /** Call once every thread has closed. */
  close(): void {
    this.checkpoints.close();
    this.mcp.close();
    this.memories.close();
    this.skills.close();
  }
}
