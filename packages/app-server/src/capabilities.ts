// The one place that knows every capability by name.
import { advisor, Goals, subAgents, Teams, AgentSpawner } from "@codex/agents";
import { browser } from "@codex/browser";
import { Checkpoints } from "@codex/checkpoints";
import { codeMode } from "@codex/code-mode";
import { withCurrentAddOns } from "@codex/config";
import type { Services, ThreadManager } from "@codex/core";
import { dap } from "@codex/dap";
import { desktop } from "@codex/desktop";
import type { CurrentConfig, Extension } from "@codex/extension";
import { Hooks } from "@codex/hooks";
import { lsp } from "@codex/lsp";
import { Mcp } from "@codex/mcp";
import { Memories } from "@codex/memory";
import { monitors } from "@codex/monitors";
import { Plugins } from "@codex/plugins";
import type { Notification } from "@codex/protocol";
import { PromptCalls, Skills } from "@codex/skills";
import { clientReview } from "./client-review.ts";
import { Ports } from "./ports.ts";

export class Capabilities {
  readonly checkpoints: Checkpoints;
  readonly mcp: Mcp;
  readonly memories: Memories;
  readonly plugins: Plugins;
  readonly skills: Skills;
  readonly hooks: Hooks;
  readonly spawner: AgentSpawner;
  readonly teams: Teams;
  readonly goals: Goals;
  readonly promptCalls = new PromptCalls();
  readonly ports = new Ports();

  constructor(
    { codexHome, store, env, flags }: Services,
    threads: ThreadManager,
    broadcast: (notification: Notification) => void,
  ) {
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
    this.mcp = new Mcp({
      codexHome,
      env,
      extraServers: (loaded) => this.plugins.mcpServers(loaded, env),
      onChange: () => broadcast({ method: "mcpServer/changed", params: {} }),
    });
    this.memories = new Memories(codexHome, store);
    this.spawner = new AgentSpawner(threads, {
      codexHome,
      currentConfig,
      pluginFiles: (loaded) => this.plugins.agentFiles(loaded),
    });
    this.teams = new Teams(this.spawner, codexHome, ({ settings, setup }) =>
      this.checkpoints.in(settings.cwd, setup.loaded.config).undoneByTurn(),
    );
    this.goals = new Goals(codexHome, threads, broadcast);
  }

  /** In the order in which they act. */
  get extensions(): Extension[] {
    return [
      // First, so that a script has stopped before the others close their turn.
      codeMode,
      subAgents(this.spawner),
      advisor(this.spawner),
      this.hooks,
      clientReview,
      this.goals,
      this.teams,
      this.plugins,
      this.skills,
      this.promptCalls,
      this.memories,
      this.checkpoints,
      lsp,
      dap,
      monitors,
      this.ports,
      browser,
      desktop,
      this.mcp,
    ];
  }

  forgetThread(threadId: string): void {
    this.checkpoints.forgetThread(threadId);
    this.memories.store.forgetThread(threadId);
    this.goals.store.forgetThread(threadId);
    this.teams.store.forgetThread(threadId);
  }

  /** Call once every thread has closed. */
  close(): void {
    this.checkpoints.close();
    this.goals.store.close();
    this.teams.store.close();
    this.mcp.close();
    this.memories.close();
    this.skills.close();
  }
}
