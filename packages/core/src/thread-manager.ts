import { loadConfig, type LoadedConfig, resolvePath } from "@codex/config";
import { readGitInfo } from "@codex/git";
import { newId, type SessionSource, type ThreadOptions, type Turn, UserError } from "@codex/protocol";
import {
  RECORDED_VERSION,
  type StoredSettings,
  type StoredThread,
  type ThreadMeta,
  type ThreadRecorder,
  type ThreadSummary,
} from "@codex/state";
import { currentTurns } from "./current-turns.ts";
import type { ThreadHost } from "./host.ts";
import { customInstructions } from "./prompt/base-instructions.ts";
import { ruleWarnings } from "./rule-files.ts";
import type { Services } from "./services.ts";
import { checkFolder, resolveSettings } from "./settings.ts";
import { ThreadChannel } from "./thread-channel.ts";
import { CodexThread, type ThreadParts } from "./thread.ts";

/** The front end that opens a thread. */
export interface Opener {
  source: SessionSource;
  originator: string;
}

export interface StoredThreadOptions extends ThreadOptions {
  threadId: string;
  excludeTurns?: boolean | null;
  lastTurnId?: string | null;
}

export interface Opening {
  thread: CodexThread;
  turns: Turn[];
  configWarnings: string[];
  warnings: string[];
}

type Setup = Pick<ThreadParts, "config" | "settings" | "baseInstructions" | "developerInstructions"> & {
  loaded: LoadedConfig;
};

function storedSettings({ settings, summary }: StoredThread): StoredSettings {
  return {
    ...settings,
    cwd: settings.cwd ?? summary.meta.cwd,
    modelProvider: settings.modelProvider ?? summary.meta.modelProvider,
  };
}

function damageWarnings({ damagedLines, summary }: StoredThread): string[] {
  return damagedLines > 0 ? [`Skipped ${damagedLines} damaged line(s) in ${summary.path}. The rest is intact.`] : [];
}

function recordClientSettings(recorder: ThreadRecorder | null, options: ThreadOptions): void {
  const baseInstructions = options.baseInstructions ?? undefined;
  const developerInstructions = options.developerInstructions ?? undefined;
  if (baseInstructions === undefined && developerInstructions === undefined) return;
  recorder?.clientSettings({ baseInstructions, developerInstructions });
}

/** Starts, resumes and forks threads, and keeps those that are loaded. */
export class ThreadManager {
  readonly #services: Services;
  readonly #hostFor: (threadId: string) => ThreadHost;
  readonly #threads = new Map<string, CodexThread>();

  constructor(services: Services, hostFor: (threadId: string) => ThreadHost) {
    this.#services = services;
    this.#hostFor = hostFor;
  }

  find(threadId: string): CodexThread | undefined {
    return this.#threads.get(threadId.toLowerCase());
  }

  get(threadId: string): CodexThread {
    const thread = this.find(threadId);
    if (!thread) throw new UserError(`thread not found: ${threadId}. Start or resume it first.`);
    return thread;
  }

  loaded(): CodexThread[] {
    return [...this.#threads.values()];
  }

  start(options: ThreadOptions, opener: Opener): Promise<Opening> {
    return this.#create(options, opener, null);
  }

  async fork(options: StoredThreadOptions, opener: Opener): Promise<Opening> {
    const { threadId, excludeTurns, lastTurnId } = options;
    const source = await this.#services.store.read(threadId, { turns: !excludeTurns, lastTurnId });
    return this.#create(options, opener, { ...source, lastTurnId });
  }

  /** A thread as it is now, loaded or not, with the running turn as far as it has come. */
  async read(threadId: string, withTurns: boolean): Promise<{ summary: ThreadSummary; turns: Turn[] }> {
    const { store } = this.#services;
    const thread = this.find(threadId);
    if (!thread)
      return withTurns ? store.read(threadId, { turns: true }) : { summary: await store.summary(threadId), turns: [] };
    return { summary: thread.summary, turns: withTurns ? await currentTurns(thread, store) : [] };
  }

  /** Loads a thread, or joins it as it is if it is loaded. */
  async resume(options: StoredThreadOptions): Promise<Opening> {
    const running = this.find(options.threadId);
    if (running) {
      const { turns } = await this.read(running.id, !options.excludeTurns);
      return { thread: running, turns, configWarnings: [], warnings: [] };
    }
    const { store } = this.#services;
    const threadId = options.threadId.toLowerCase();
    const channel = this.#channel(threadId, options);
    const reading = { turns: !options.excludeTurns };
    const stored = options.ephemeral
      ? { ...(await store.read(threadId, reading)), recorder: null }
      : await store.resume(threadId, reading, (message) => channel.warn(message));
    try {
      const { loaded, ...setup } = await this.#setUp(options, storedSettings(stored));
      const { recorder, history, usage, turns } = stored;
      const summary = { ...stored.summary, path: recorder?.path ?? null };
      recordClientSettings(recorder, options);
      const thread = this.#add({ ...setup, channel, recorder, summary, history, usage });
      return { thread, turns, configWarnings: loaded.warnings, warnings: damageWarnings(stored) };
    } catch (error) {
      stored.recorder?.close();
      throw error;
    }
  }

  async unload(threadId: string): Promise<void> {
    const thread = this.find(threadId);
    if (!thread) return;
    await thread.close();
    this.#threads.delete(thread.id);
    const { meta, preview, path } = thread.summary;
    if (path && preview) this.#services.store.index({ meta, preview, model: thread.settings.model });
  }

  async close(): Promise<void> {
    await Promise.all(this.loaded().map((thread) => this.unload(thread.id)));
  }

  async #create(
    options: ThreadOptions,
    opener: Opener,
    source: (StoredThread & { lastTurnId?: string | null }) | null,
  ): Promise<Opening> {
    const { store } = this.#services;
    const { loaded, ...setup } = await this.#setUp(options, source ? storedSettings(source) : {});
    const meta: ThreadMeta = {
      ...opener,
      id: newId(),
      createdAtMs: Date.now(),
      cwd: setup.settings.cwd,
      cliVersion: RECORDED_VERSION,
      threadSource: options.threadSource ?? null,
      modelProvider: setup.settings.provider.id,
      forkedFromId: source?.summary.meta.id ?? null,
      git: loaded.project.isRepository ? readGitInfo(loaded.project.root) : null,
    };
    const channel = this.#channel(meta.id, options);
    const recorder = options.ephemeral ? null : store.create(meta, (message) => channel.warn(message));
    if (source && recorder) await store.copy(source.summary.meta.id, source.lastTurnId, recorder, meta.id);
    recordClientSettings(recorder, options);
    const summary = {
      meta,
      preview: source?.summary.preview ?? null,
      model: setup.settings.model,
      path: recorder?.path ?? null,
      name: null,
      archived: false,
      updatedAtMs: meta.createdAtMs,
    };
    const thread = this.#add({
      ...setup,
      channel,
      recorder,
      summary,
      history: source?.history ?? [],
      usage: source?.usage ?? null,
    });
    return {
      thread,
      turns: source?.turns ?? [],
      configWarnings: loaded.warnings,
      warnings: source ? damageWarnings(source) : [],
    };
  }

  /** A stored thread opens even if its folder is gone. Its next turn then has to name another. */
  async #setUp(options: ThreadOptions, stored: StoredSettings): Promise<Setup> {
    const { codexHome, env, flags } = this.#services;
    const cwd = options.cwd ? checkFolder(resolvePath(process.cwd(), options.cwd)) : (stored.cwd ?? process.cwd());
    const loaded = await loadConfig({ codexHome, cwd, flags, overrides: options.config });
    const { config } = loaded;
    if (!flags.ignoreRules) loaded.warnings.push(...ruleWarnings(codexHome, loaded));
    return {
      loaded,
      config,
      baseInstructions: options.baseInstructions ?? stored.baseInstructions ?? customInstructions(config, env),
      developerInstructions:
        options.developerInstructions ?? stored.developerInstructions ?? config.developer_instructions ?? null,
      settings: await resolveSettings({ cwd, options, stored, loaded }, { codexHome, env }),
    };
  }

  #channel(threadId: string, { ephemeral }: ThreadOptions): ThreadChannel {
    return new ThreadChannel(threadId, this.#hostFor(threadId), ephemeral ? null : this.#services.log);
  }

  #add(parts: Omit<ThreadParts, "services">): CodexThread {
    const thread = new CodexThread({ ...parts, services: this.#services });
    this.#threads.set(thread.id, thread);
    return thread;
  }
}
