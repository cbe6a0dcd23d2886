import { extname, join } from "node:path";
import { realPath } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import { type Helper, HelperFolder, type Link, startHelper, withTimeLimit } from "@codex/tools";
import { Connection } from "./connection.ts";
import { CHANGE, DiskWatch, type FileChange } from "./disk-watch.ts";
import { Documents } from "./documents.ts";
import { readText, uriOf } from "./text.ts";

const START_MS = 30_000;
/** A server that watches the disk by itself may be late, so this many changed files are opened as well. */
const MAX_OPENED_CHANGES = 20;

export interface Launch {
  helper: Helper;
  cwd: string;
  env: NodeJS.ProcessEnv;
  confinement: Confinement | null;
}

/**
 * A server runs the project's build scripts and plugins without approval. So in a sandbox it gets at most the thread's
 * rights, and writes only to its own folder.
 */
async function startConfined({ helper, cwd, env, confinement }: Launch): Promise<Link> {
  const argv = [helper.program, ...(helper.args ?? [])];
  if (!confinement) return startHelper({ argv, cwd, env: { ...env, ...helper.env }, confinement });
  const folder = new HelperFolder();
  const scratch = folder.path();
  const caches = {
    TMPDIR: scratch,
    XDG_CACHE_HOME: scratch,
    GOCACHE: join(scratch, "go"),
    CARGO_TARGET_DIR: join(scratch, "cargo"),
    // Cargo could not keep a download, and would spend half a minute on retries.
    CARGO_NET_OFFLINE: "true",
  };
  try {
    const readable = [...(confinement.readable ?? []), scratch];
    const readOnly = { ...confinement, readable, writable: [scratch], protected: [] };
    const link = await startHelper({ argv, cwd, env: { ...env, ...caches, ...helper.env }, confinement: readOnly });
    const removed = link.ended.then(() => folder.remove());
    return { ...link, stop: () => link.stop().then(() => removed) };
  } catch (error) {
    await folder.remove();
    throw error;
  }
}

/** One process of a language server. */
export class LanguageServer {
  readonly connection: Connection;
  readonly documents: Documents;
  /** The connection's last problem that was reported to the model. */
  reportedProblem: string | null = null;
  readonly #helper: Helper;
  readonly #link: Link;
  readonly #disk: DiskWatch;
  readonly #ready: Promise<unknown>;
  #queue: Promise<unknown> = Promise.resolve();

  static async start(launch: Launch): Promise<LanguageServer> {
    return new LanguageServer(launch, await startConfined(launch));
  }

  private constructor({ helper, cwd }: Launch, link: Link) {
    const root = realPath(cwd);
    this.#helper = helper;
    this.#link = link;
    this.connection = new Connection(helper, link);
    this.documents = new Documents(this.connection);
    this.#disk = new DiskWatch(root, helper.extensions);
    this.#ready = withTimeLimit({ ms: START_MS, who: this.connection.name }, (signal) =>
      Promise.all([this.connection.initialize(root, signal), this.#disk.changes(signal)]),
    );
    this.#ready.catch((error: Error) => this.stop(error.message));
  }

  /** Runs `work` once the server is up and earlier work is over, so that no other call changes its documents. */
  use<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    const earlier = this.#queue;
    const result = earlier.then(async () => {
      await this.#ready;
      signal.throwIfAborted();
      return work();
    });
    const abandoned = new Promise((done) => signal.addEventListener("abort", done));
    this.#queue = earlier.then(() => Promise.race([result.catch(() => {}), abandoned]));
    return result;
  }

  /** Syncs the server with the disk, except for the documents that the caller sets itself. */
  async catchUp(isHidden: (path: string) => boolean, signal: AbortSignal, except: string[] = []): Promise<void> {
    const changes = (await this.#disk.changes(signal)).filter(({ path }) => !isHidden(path));
    const sources = changes
      .filter(({ path, type }) => type !== CHANGE.deleted && this.#helper.extensions.includes(extname(path)))
      .slice(0, MAX_OPENED_CHANGES);
    for (const path of [...this.documents.paths, ...sources.map((change) => change.path)]) {
      if (!except.includes(path)) this.documents.set(path, isHidden(path) ? null : readText(path));
    }
    this.announce(changes);
  }

  announce(changes: FileChange[]): void {
    if (changes.length === 0) return;
    const events = changes.map(({ path, type }) => ({ uri: uriOf(path), type }));
    this.connection.notify("workspace/didChangeWatchedFiles", { changes: events });
  }

  stop(reason = "The language server was stopped."): Promise<void> {
    this.connection.ending ??= reason;
    return this.#link.stop();
  }
}
