// The namespaces that one sandbox's commands share. Bubblewrap makes them, since some systems let no other program do so.
//
// Its only child is a helper that does nothing but hold them. Our own unconfined helper, the mounter, then joins their
// user namespace from outside. There it builds a mount namespace for each confinement, out of the commands' sight.
import { closeSync, constants, readFileSync } from "node:fs";
import { createServer, type Server, Socket } from "node:net";
import { dirname } from "node:path";
import {
  AF,
  anonymousFile,
  AT_FDCWD,
  installedProgram,
  ints,
  isWithin,
  O_PATH,
  SOCK,
  statsOf,
  SyscallError,
} from "@codex/host";
import type { Confinement } from "@codex/protocol";
import type { Layout, LinuxIsolation, LinuxView, Overlay, TerminalFiles } from "../backend.ts";
import type { Batch } from "../linux/helper/batch.ts";
import { CONTROL, FILES } from "../linux/helper/executable.ts";
import { type Helper, HELPER_NAME, keepChildren, prepareHelper } from "../linux/helper/helper.ts";
import { PersistentHelper, setUpHelper } from "../linux/persistent-helper.ts";
import { enforceRuleset } from "../linux/restrict.ts";
import { landlockVersion, RIGHT, Ruleset, SINCE_ABI } from "../linux/ruleset.ts";
import { connectSocket, loopbackAddress } from "../linux/tcp.ts";
import { MountView, type ViewContext } from "./view.ts";

const UNSHARED = [
  "--unshare-user",
  "--unshare-pid",
  "--unshare-ipc",
  "--unshare-net",
  "--as-pid-1",
  "--cap-drop",
  "ALL",
];
const FILE_SYSTEM = ["--bind", "/", "/", "--dev", "/dev", "--proc", "/proc"];
const [F_SETFD, NS_GET_USERNS, TIOCSPTLCK, TIOCGPTPEER] = [2, 0xb701, 0x40045431, 0x5441];
const [MS_NOSUID, MS_NODEV] = [2, 4];
const BACKLOG = 512;

type Kind = "mnt" | "net" | "pid" | "ipc";

export class Namespaces implements LinuxIsolation {
  readonly mounts = { overlay: (layers: Overlay): Promise<boolean> => this.#overlay(layers) };
  readonly #init: Helper;
  readonly #shared: ViewContext;
  readonly #offline: PersistentHelper;

  private constructor(init: Helper, shared: Omit<ViewContext, "fork" | "hasUnixSockets">, network: number) {
    const hasUnixSockets = landlockVersion() >= SINCE_ABI.unixSockets;
    this.#init = init;
    this.#offline = new PersistentHelper(async () =>
      setUpHelper(await shared.mounter.fork(), (helper) => goOffline(helper, network, hasUnixSockets)),
    );
    this.#shared = {
      ...shared,
      hasUnixSockets,
      fork: (isOnline) => (isOnline ? shared.mounter : this.#offline).fork(),
    };
    this.close = (): void => {
      this.#offline.close();
      init.close();
      for (const file of [shared.baseMounts, shared.mounterProcess, network]) closeSync(file);
    };
  }

  /** Commands end with the namespaces. */
  readonly close: () => void;

  static async open(bwrap: string, mounter: Helper, confinement: Confinement): Promise<Namespaces> {
    const init = await startInit(bwrap, mounter, confinement);
    const files: number[] = [];
    try {
      const [mnt = -1, net = -1, pid = -1, ipc = -1] = await openNamespaces(init, ["mnt", "net", "pid", "ipc"], files);
      const { self, uid, gid } = await mounter.run((batch) => {
        // The sandbox's own /proc does not show the mounter.
        const own = batch.send(batch.call("openat", AT_FDCWD, "/proc/self", O_PATH));
        batch.call("setns", batch.call("ioctl", batch.receive(mnt), NS_GET_USERNS), 0);
        for (const namespace of [pid, ipc]) batch.call("setns", batch.receive(namespace), 0);
        return { self: own, uid: batch.call("getuid"), gid: batch.call("getgid") };
      });
      for (const file of [pid, ipc]) closeSync(file);
      const ids = { uid: uid.value, gid: gid.value };
      return new Namespaces(init, { mounter, mounterProcess: self.descriptor, baseMounts: mnt, ids }, net);
    } catch (error) {
      init.close();
      for (const file of files) closeSync(file);
      throw error;
    }
  }

  view(layout: Layout): Promise<LinuxView> {
    return MountView.open(this.#shared, layout);
  }

  async listen(port: number, onConnection: (socket: Socket) => void): Promise<{ server: Server; port: number }> {
    const { descriptor } = await this.#init.run((batch) => {
      const [socket, address] = [batch.call("socket", AF.inet, SOCK.stream, 0), loopbackAddress(AF.inet, port)];
      batch.call("bind", socket, address, address.length);
      batch.call("listen", socket, BACKLOG);
      return batch.send(socket);
    });
    return { server: createServer({ allowHalfOpen: true }, onConnection).listen({ fd: descriptor }), port };
  }

  /** A server may listen on either family's loopback address. */
  readonly connect = (port: number): Promise<Socket> =>
    this.#connect(AF.inet, port).catch((error: unknown) =>
      this.#connect(AF.inet6, port).catch(() => Promise.reject(error)),
    );

  /** Opens a terminal in the sandbox's own /dev, so that programs there can open it by name. */
  readonly openTerminal = async (): Promise<TerminalFiles> => {
    const flags = constants.O_RDWR | constants.O_NOCTTY;
    const { master, slave } = await this.#init.run((batch) => {
      const terminal = batch.call("openat", AT_FDCWD, "/dev/ptmx", flags | constants.O_NONBLOCK);
      batch.call("ioctl", terminal, TIOCSPTLCK, ints(0));
      return { master: batch.send(terminal), slave: batch.send(batch.call("ioctl", terminal, TIOCGPTPEER, flags)) };
    });
    return { master: master.descriptor, slave: slave.descriptor };
  };

  async #connect(family: number, port: number): Promise<Socket> {
    const { descriptor } = await this.#init.run((batch) =>
      batch.send(batch.call("socket", family, SOCK.stream | SOCK.nonblock, 0)),
    );
    try {
      await connectSocket(descriptor, loopbackAddress(family, port));
    } catch (error) {
      closeSync(descriptor);
      throw error;
    }
    return new Socket({ fd: descriptor, readable: true, writable: true, allowHalfOpen: true });
  }

  /** With `volatile`, the unmount does not wait for all of the disk's unwritten data. */
  async #overlay({ lower, upper, work, merged }: Overlay): Promise<boolean> {
    const escaped = (path: string): string => path.replaceAll(/[\\,:]/g, String.raw`\$&`);
    const folders = `lowerdir=${lower.map(escaped).join(":")},upperdir=${escaped(upper)},workdir=${escaped(work)}`;
    const { mounter, baseMounts } = this.#shared;
    try {
      await mounter.run((batch) => {
        batch.call("setns", batch.receive(baseMounts), 0);
        batch.call("mount", "overlay", merged, "overlay", MS_NOSUID | MS_NODEV, `${folders},userxattr,volatile`);
      });
      return true;
    } catch (error) {
      if (error instanceof SyscallError) return false;
      throw error;
    }
  }
}

async function startInit(bwrap: string, parent: Helper, { writable, stateFolder }: Confinement): Promise<Helper> {
  // The sandbox has a /dev of its own. The agent's home folder holds the caches, and each view hides it.
  const inDevices = [...writable, ...(stateFolder ? [dirname(stateFolder)] : [])].filter(
    (path) => isWithin("/dev/shm", path) && statsOf(path),
  );
  const binds = inDevices.flatMap((path) => ["--bind", path, path]);
  const argv = [bwrap, ...UNSHARED, ...FILE_SYSTEM, ...binds, "--chdir", "/", installedProgram(HELPER_NAME)];
  const errors = anonymousFile();
  const becomeBubblewrap = (batch: Batch): void => {
    batch.call("dup3", batch.receive(errors), 2, 0);
    for (const socket of [CONTROL, FILES]) batch.call("fcntl", socket, F_SETFD, 0);
    keepChildren(batch, true);
    batch.call("execve", bwrap, batch.strings(argv), batch.strings([]));
  };
  try {
    return await setUpHelper(await parent.fork(becomeBubblewrap), (init) => init.run(prepareHelper));
  } catch (error) {
    const words = readFileSync(`/proc/self/fd/${errors}`, "utf8").trim();
    throw words ? new Error(words) : error;
  } finally {
    closeSync(errors);
  }
}

/** Adds the descriptors to `files` too. */
async function openNamespaces(init: Helper, kinds: Kind[], files: number[]): Promise<number[]> {
  const sent = await init.run((batch) =>
    kinds.map((kind) => batch.send(batch.call("openat", AT_FDCWD, `/proc/self/ns/${kind}`, constants.O_RDONLY))),
  );
  files.push(...sent.map(({ descriptor }) => descriptor));
  return files;
}

/**
 * A network namespace does not block Unix sockets that have a path. Landlock does, except for sockets made inside its
 * domain. So all commands with no network descend from this one helper, and can reach each other's sockets.
 */
async function goOffline(helper: Helper, network: number, hasUnixSockets: boolean): Promise<void> {
  const ruleset = hasUnixSockets ? new Ruleset({ files: RIGHT.resolveUnix | RIGHT.refer }) : null;
  try {
    ruleset?.allowMoves();
    await helper.run((batch) => {
      batch.call("setns", batch.receive(network), 0);
      if (ruleset) enforceRuleset(batch, ruleset);
    });
  } finally {
    ruleset?.close();
  }
}
