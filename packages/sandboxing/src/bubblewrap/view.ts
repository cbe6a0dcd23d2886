// One confinement's mount namespace, and the helper that lives in it.
import { closeSync, constants } from "node:fs";
import { dirname } from "node:path";
import { AT_FDCWD, identityOf, realPath, statsOf, SyscallError } from "@codex/host";
import type { Confinement } from "@codex/protocol";
import type { Command, Layout, LinuxView, SandboxJob, Streams } from "../backend.ts";
import { ConfinedJob } from "../linux/confined-job.ts";
import type { Batch } from "../linux/helper/batch.ts";
import { allowTracing, type Helper } from "../linux/helper/helper.ts";
import { pauseWrites } from "../linux/pause-writes.ts";
import { PersistentHelper, setUpHelper } from "../linux/persistent-helper.ts";
import { dropPrivileges, installFilter } from "../linux/restrict.ts";
import { seccompFilter } from "../linux/seccomp.ts";
import { canWrite } from "../access.ts";
import { buildView, tightenView } from "./mount-calls.ts";
import { type MountPlan, planMounts, restrictedPaths } from "./mount-plan.ts";

/** What the views of one sandbox have in common. */
export interface ViewContext {
  /** An unconfined helper that may mount in the sandbox's user namespace. */
  mounter: Helper;
  /** The mounter's folder in the machine's /proc. */
  mounterProcess: number;
  /** The mount namespace that views start from. */
  baseMounts: number;
  /** Our user and group, as the sandbox's user namespace numbers them. */
  ids: { uid: number; gid: number };
  hasUnixSockets: boolean;
  /** A helper among the sandbox's processes, with all of the mounter's rights. */
  fork(isOnline: boolean): Promise<Helper>;
}

const [CLONE_NEWNS, CLONE_NEWUSER] = [0x20000, 0x10000000];
const MAX_ATTEMPTS = 3;

const identities = (paths: string[]): string => paths.map(identityOf).join();
const grantedPaths = ({ writable, readable = [] }: Confinement): string[] => [...writable, ...readable];

export class MountView implements LinuxView {
  unenforced: string[] = [];
  readonly #shared: ViewContext;
  readonly #layout: Layout;
  readonly #granted: string;
  readonly #server = new PersistentHelper(() => this.#enter());
  /** The identity of each mount point. When the user replaces that file, the kernel detaches its mount. */
  readonly #guarded = new Map<string, string>();
  #restricted = "";
  #namespace = -1;

  private constructor(shared: ViewContext, layout: Layout) {
    this.#shared = shared;
    this.#layout = layout;
    this.#granted = identities(grantedPaths(layout.confinement));
  }

  static async open(shared: ViewContext, layout: Layout): Promise<MountView> {
    const view = new MountView(shared, layout);
    const sent = await view.#mount(layout.confinement, (batch, plan) => {
      batch.call("setns", batch.receive(shared.baseMounts), 0);
      batch.call("unshare", CLONE_NEWNS);
      buildView(batch, plan);
      return batch.send(batch.call("openat", batch.receive(shared.mounterProcess), "ns/mnt", constants.O_RDONLY));
    });
    view.#namespace = sent.descriptor;
    return view;
  }

  isCurrent(): boolean {
    return this.#granted === identities(grantedPaths(this.#layout.confinement));
  }

  async refresh(confinement: Confinement): Promise<void> {
    if (this.#restricted === identities(restrictedPaths(confinement))) return;
    const isNew = (path: string): boolean => this.#guarded.get(path) !== identityOf(path);
    await this.#mount(confinement, (batch, plan) => {
      const mounts = plan.mounts.filter(({ path, source, access }) => !source && access !== "writable" && isNew(path));
      batch.call("setns", batch.receive(this.#namespace), 0);
      tightenView(batch, mounts, plan.pinned.filter(isNew));
    });
  }

  async start(command: Command, streams: Streams): Promise<SandboxJob> {
    const { beforeWrite } = command;
    const parent = await this.fork(streams);
    let stopPausing = (): void => {};
    if (beforeWrite) await setUpHelper(parent, async () => (stopPausing = await pauseWrites(parent, beforeWrite)));
    const job = await ConfinedJob.start(parent, command, streams);
    void job.gone.then((isSure) => isSure && stopPausing());
    return job;
  }

  async fork({ terminal }: Streams): Promise<Helper> {
    const helper = await this.#server.fork();
    if (terminal !== "inherited" || !this.#layout.confinement.network) return helper;
    // The seccomp filter stops 32-bit programs. So with the network on, it is installed only to guard the user's
    // terminal.
    const filter = seccompFilter({ sockets: "all", unixSockets: true, metadata: "all" });
    return setUpHelper(helper, () => helper.run((batch) => installFilter(batch, filter)));
  }

  close(): void {
    this.#server.close();
    closeSync(this.#namespace);
  }

  /** Plans anew if a path changed between the plan and its mount. */
  async #mount<Result>(confinement: Confinement, build: (batch: Batch, plan: MountPlan) => Result): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      const paths = restrictedPaths(confinement);
      const before = new Map(paths.map((path) => [path, identityOf(path)]));
      const plan = planMounts(confinement, this.#layout.binds);
      try {
        const result = await this.#shared.mounter.run((batch) => build(batch, plan));
        this.#restricted = [...before.values()].join();
        for (const path of [...plan.mounts.map((mount) => mount.path), ...plan.pinned]) {
          this.#guarded.set(path, before.get(path) ?? identityOf(path));
        }
        this.unenforced = confinement.protected.filter((path) => cannotBeMountedOn(path, confinement));
        return result;
      } catch (error) {
        if (!(error instanceof SyscallError) || attempt === MAX_ATTEMPTS) throw error;
      }
    }
  }

  /** In a user namespace of its own, a view's processes cannot reach into those of a wider view. */
  async #enter(): Promise<Helper> {
    const { network } = this.#layout.confinement;
    const { ids, hasUnixSockets } = this.#shared;
    return setUpHelper(await this.#shared.fork(network), (helper) =>
      helper.run((batch) => {
        const write = (name: string, text: string): void => {
          const file = batch.call("openat", AT_FDCWD, `/proc/self/${name}`, constants.O_WRONLY);
          batch.call("write", file, text, text.length);
        };
        batch.call("setns", batch.receive(this.#namespace), 0);
        batch.call("unshare", CLONE_NEWUSER);
        // Otherwise these files belong to the machine's root.
        allowTracing(batch, true);
        write("setgroups", "deny");
        write("uid_map", `${process.getuid?.()} ${ids.uid} 1`);
        write("gid_map", `${process.getgid?.()} ${ids.gid} 1`);
        allowTracing(batch, false);
        dropPrivileges(batch);
        if (network) return;
        installFilter(batch, seccompFilter({ sockets: "isolated", unixSockets: hasUnixSockets, metadata: "all" }));
      }),
    );
  }
}

/** A mount point has to exist, and cannot be a symbolic link. */
function cannotBeMountedOn(path: string, confinement: Confinement): boolean {
  const stats = statsOf(path);
  if (stats && !stats.isSymbolicLink()) return false;
  return canWrite(confinement, realPath(dirname(path)));
}
