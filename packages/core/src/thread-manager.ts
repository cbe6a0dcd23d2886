import type { Extension } from "@codex/extension";
import { readGitInfo } from "@codex/git";
import {
  newId,
  type NewThreadOptions,
  type PlacedNotice,
  type SessionSource,
  type ThreadOptions,
  type Turn,
  UserError,
} from "@codex/protocol";
import {
  type Cut,
  RECORDED_VERSION,
  type StoredSettings,
  type StoredThread,
  type ThreadMeta,
  type ThreadRecorder,
  type ThreadSummary,
} from "@codex/state";
import { finishInterruptedWrites, journalIn } from "@codex/tools";
import { changedSetup, copiedSetup } from "./changed-setup.ts";
import { childHost } from "./child-host.ts";
import { childSetup, type ChildSpec } from "./child-setup.ts";
import { historyTokens } from "./context/tokens.ts";
import { currentTurns } from "./current-turns.ts";
import { maskedPast } from "./history.ts";
import type { ThreadHost } from "./thread-host.ts";
import type { Services } from "./services.ts";
import { settingsToStore, withOverrides } from "./settings.ts";
import { ThreadChannel } from "./thread-channel.ts";
import { clientSettings, setUpThread, type ThreadSetup } from "./thread-setup.ts";
import { CodexThread, type ThreadParts } from "./thread.ts";

/** The front end that opens a thread. */
export interface ClientOrigin {
  source: SessionSource;
  originator: string;
}

export interface StoredThreadOptions extends ThreadOptions, Cut {
  threadId: string;
  excludeTurns?: boolean | null;
  /** For a fork of a loaded thread. */
  keepSettings?: boolean | null;
}

export interface OpenResult {
  thread: CodexThread;
  turns: Turn[];
  notices: PlacedNotice[];
  configWarnings: string[];
  warnings: string[];
}

function storedSettings({ settings, summary: { meta } }: StoredThread): StoredSettings {
  // In some rollouts of `exec`, `never` means only that nobody was there to ask.
  const mayBeForced = meta.source === "exec" && settings.approvalPolicy === "never";
  return {
    ...settings,
    cwd: settings.cwd ?? meta.cwd,
    modelProvider: settings.modelProvider ?? meta.modelProvider,
    approvalPolicy: mayBeForced ? undefined : settings.approvalPolicy,
  };
}

function openResult(thread: CodexThread, stored: StoredThread | undefined, { codexHome }: Services): OpenResult {
  const notices = thread.recorder?.notices ?? [];
  const warnings = finishInterruptedWrites(journalIn(codexHome));
  if (stored && stored.damagedLines > 0) {
    const message = `Skipped ${stored.damagedLines} damaged line(s) in ${stored.summary.path}. The rest is intact.`;
    warnings.push(message);
    thread.recorder?.notice({ level: "warning", message });
  }
  return { thread, turns: stored?.turns ?? [], notices, configWarnings: thread.setup.loaded.warnings, warnings };
}

function newSummary(meta: ThreadMeta, model: string, recorder: ThreadRecorder | null): ThreadSummary {
  return {
    meta,
    model,
    preview: null,
    path: recorder?.path ?? null,
    name: null,
    archived: false,
    updatedAtMs: meta.createdAtMs,
  };
}

/** Starts, resumes and forks threads, and keeps those that are loaded. */
export class ThreadManager {
  readonly #services: Services;
  #extensions: Extension[] = [];
  readonly #hostFor: (threadId: string) => ThreadHost;
  readonly #threads = new Map<string, CodexThread>();
  readonly #closing = new Map<string, Promise<void>>();

  constructor(services: Services, hostFor: (threadId: string) => ThreadHost) {
    this.#services = services;
    this.#hostFor = hostFor;
  }

  /**
   * Sets the extensions of threads that open from now on. It is separate from the constructor, since some extensions
   * need the manager.
   */
  extend(extensions: Extension[]): void {
    this.#extensions = extensions;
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

  async start(options: NewThreadOptions, client: ClientOrigin): Promise<OpenResult> {
    const setup = await setUpThread(options, {}, this.#services);
    if (options.settings)
      setup.settings = await withOverrides(setup.settings, options.settings, setup.loaded, this.#services);
    return this.#create(options, client, setup);
  }

  /** A thread that works for `parent`. Its questions go to the parent's user, and its spending counts as the parent's. */
  async startChild(parent: CodexThread, spec: ChildSpec): Promise<CodexThread> {
    const setup = await childSetup(parent.setup, spec, this.#services);
    const { cwd, provider, model } = setup.settings;
    const above = parent.summary.meta;
    const parentage = {
      threadId: parent.id,
      depth: (above.parent?.depth ?? 0) + 1,
      name: spec.name,
      role: spec.role ?? null,
    };
    const meta = {
      ...above,
      id: newId(),
      createdAtMs: Date.now(),
      cwd,
      modelProvider: provider.id,
      threadSource: "subagent",
      forkedFromId: null,
      parent: parentage,
    };
    const ephemeral = spec.isBare || parent.recorder === null;
    const channel = new ThreadChannel(
      meta.id,
      childHost(this.#hostFor(meta.id), parent, spec),
      ephemeral ? null : this.#services.log,
    );
    // A bare sub-agent, such as an advisor, does none of the work that the user asked for.
    if (!spec.isBare) channel.parent = parent.channel;
    const recorder = ephemeral ? null : this.#services.store.create(meta, (message) => channel.warn(message));
    const summary = newSummary(meta, model, recorder);
    const parts = { setup, channel, recorder, summary, past: undefined, origin: "start" as const };
    const child = await this.#add(
      parts,
      { developerInstructions: setup.developerInstructions },
      spec.isBare ? [] : this.#extensions,
    );
    child.secrets.inherit(parent.secrets);
    child.inject([...(spec.history ?? [])]);
    child.usage.onUsage = (delta) => {
      const usage = parent.usage.add(delta);
      parent.activeTurn?.noteChildUsage(usage);
    };
    return child;
  }

  /** Gives a sub-agent the setup that it would get now, since its parent may have lost rights. */
  async renewChild(parent: CodexThread, child: CodexThread, spec: ChildSpec): Promise<void> {
    child.reconfigure(await childSetup(parent.setup, spec, this.#services));
  }

  async fork(options: StoredThreadOptions, client: ClientOrigin): Promise<OpenResult> {
    const services = this.#services;
    const copied = options.keepSettings && (await copiedSetup(this.get(options.threadId).setup, options, services));
    const source = this.find(options.threadId);
    // Moving an empty thread starts a new one, so that neither leaves a file. Plan mode must survive the move.
    if (options.cwd && source?.recorder?.isEmpty) {
      const { mode, modeInstructions } = source.settings;
      return this.#create(options, client, await setUpThread(options, { mode, modeInstructions }, services));
    }
    source?.recorder?.flush();
    const stored = await services.store.read(options.threadId, { ...options, turns: !options.excludeTurns });
    const setup = copied || (await setUpThread(options, storedSettings(stored), services));
    const isSide = Boolean(options.ephemeral && options.keepSettings);
    return this.#create(options, client, setup, { stored, cut: options, isSide });
  }

  /** A thread as it is now, loaded or not, with the running turn as far as it has come. */
  async read(threadId: string, withTurns: boolean): Promise<Pick<StoredThread, "summary" | "turns" | "notices">> {
    const { store } = this.#services;
    const thread = this.find(threadId);
    if (!withTurns) return { summary: thread?.summary ?? (await store.summary(threadId)), turns: [], notices: [] };
    if (!thread) return store.read(threadId, { turns: true });
    const turns = await currentTurns(thread, store);
    return { summary: thread.summary, turns, notices: thread.recorder?.notices ?? [] };
  }

  /** Loads a thread that is not loaded. */
  async resume(options: StoredThreadOptions): Promise<OpenResult> {
    const { store } = this.#services;
    const threadId = options.threadId.toLowerCase();
    await this.#closing.get(threadId);
    const channel = this.#channel(threadId, options);
    const reading = { turns: !options.excludeTurns };
    const stored = options.ephemeral
      ? { ...(await store.read(threadId, reading)), recorder: null }
      : await store.resume(threadId, reading, (message) => channel.warn(message));
    try {
      const setup = await setUpThread(options, storedSettings(stored), this.#services);
      const { recorder } = stored;
      const summary = { ...stored.summary, path: recorder?.path ?? null };
      const thread = await this.#add({ setup, channel, recorder, summary, past: stored, origin: "resume" }, options);
      return openResult(thread, stored, this.#services);
    } catch (error) {
      stored.recorder?.close();
      throw error;
    }
  }

  /** Gives a loaded thread the options that it would get if it were resumed with them. */
  async reopen(thread: CodexThread, options: ThreadOptions): Promise<void> {
    thread.reconfigure(await changedSetup(thread.setup, options, this.#services));
    this.#recordOptions(thread, options);
  }

  /** Interrupts the running turn, then drops a turn and all after it. */
  async revert(threadId: string, beforeTurnId: string): Promise<void> {
    const { store } = this.#services;
    const thread = this.get(threadId);
    if (!thread.recorder) throw new UserError("An ephemeral thread keeps no earlier states, so it cannot be reverted.");
    const turns = await currentTurns(thread, store);
    if (!turns.some((turn) => turn.id === beforeTurnId)) throw new UserError(`The thread has no turn ${beforeTurnId}.`);
    await thread.stopTurn();
    const past = await store.read(thread.id, { turns: false, beforeTurnId });
    thread.history.revert(beforeTurnId, maskedPast(past, thread));
    thread.usage.restart(historyTokens(past.history));
  }

  async unload(threadId: string): Promise<void> {
    const thread = this.find(threadId);
    if (!thread) return this.#closing.get(threadId.toLowerCase());
    const closed = thread.close().finally(() => this.#closing.delete(thread.id));
    this.#threads.delete(thread.id);
    this.#closing.set(thread.id, closed);
    await closed;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#closing.values(), ...this.loaded().map((thread) => this.unload(thread.id))]);
  }

  async #create(
    options: NewThreadOptions,
    client: ClientOrigin,
    setup: ThreadSetup,
    source?: { stored: StoredThread; cut: Cut; isSide: boolean },
  ): Promise<OpenResult> {
    const { store } = this.#services;
    const stored = source?.stored;
    const { project } = setup.loaded;
    const meta: ThreadMeta = {
      ...client,
      id: newId(),
      createdAtMs: Date.now(),
      cwd: setup.settings.cwd,
      cliVersion: RECORDED_VERSION,
      threadSource: options.threadSource ?? null,
      modelProvider: setup.settings.provider.id,
      forkedFromId: stored?.summary.meta.id ?? null,
      parent: null,
      isMasked: setup.loaded.config.secrets?.mask !== false && (!stored || stored.summary.meta.isMasked),
      git: project.isRepository ? readGitInfo(project.root) : null,
    };
    const channel = this.#channel(meta.id, options);
    const recorder = options.ephemeral ? null : store.create(meta, (message) => channel.warn(message));
    if (source && recorder) {
      await store.copy(source.stored.summary.meta.id, source.cut, recorder, meta.id);
      recorder.settingsChanged(settingsToStore(setup));
    }
    const { name = null, preview = null } = stored?.summary ?? {};
    if (name !== null && recorder) store.setName(meta.id, name);
    const summary = { ...newSummary(meta, setup.settings.model, recorder), name: recorder && name, preview };
    const beginning = options.sessionStartSource === "clear" ? "clear" : "start";
    const mainThreadId = source?.isSide ? meta.forkedFromId : null;
    const thread = await this.#add(
      { past: stored, setup, channel, recorder, summary, origin: stored ? "fork" : beginning, mainThreadId },
      options,
    );
    return openResult(thread, stored, this.#services);
  }

  #channel(threadId: string, { ephemeral }: ThreadOptions): ThreadChannel {
    return new ThreadChannel(threadId, this.#hostFor(threadId), ephemeral ? null : this.#services.log);
  }

  async #add(
    parts: Omit<ThreadParts, "services" | "extensions">,
    options: ThreadOptions,
    extensions = this.#extensions,
  ): Promise<CodexThread> {
    const thread = new CodexThread({ ...parts, services: this.#services, extensions });
    this.#threads.set(thread.id, thread);
    this.#recordOptions(thread, options);
    try {
      await thread.participants.ready();
      return thread;
    } catch (error) {
      await this.unload(thread.id);
      throw error;
    }
  }

  #recordOptions({ recorder }: CodexThread, options: ThreadOptions): void {
    const settings = clientSettings(options);
    if (settings) recorder?.clientSettings(settings);
  }
}
