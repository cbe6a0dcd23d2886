// The agent's handle on one helper process. See executable.ts for what a helper is.
import { spawn } from "node:child_process";
import { closeSync } from "node:fs";
import { Socket } from "node:net";
import { constants } from "node:os";
import { installedProgram, O_CLOEXEC, sendSignal, SOCK, words } from "@codex/host";
import { Batch } from "./batch.ts";
import { CONTROL, FILES, MAX_BATCH_BYTES } from "./executable.ts";
import { filesSocketPair, receiveMessage, sendFiles, socketPair } from "./pass-files.ts";

export const HELPER_NAME = "codex-sandbox";

const [PR_SET_DUMPABLE, SIG_SETMASK, SIGNAL_SET_BYTES] = [4, 2, 8];
const [SIG_DFL, SIG_IGN] = [0, 1];

/** The helper has ended. A command may have killed it. */
export class HelperGone extends Error {
  constructor() {
    super("the sandbox's helper has ended");
  }
}

interface PendingBatch {
  bytes: number;
  isBackground: boolean;
  resolve(reply: Buffer): void;
  reject(error: Error): void;
}

export class Helper {
  /** The pid in the agent's own namespace. */
  pid = -1;
  readonly #control: Socket;
  readonly #files: number;
  readonly #pending: PendingBatch[] = [];
  #unread: Buffer = Buffer.alloc(0);
  #isAlive = true;

  private constructor(control: number, files: number) {
    this.#files = files;
    this.#control = new Socket({ fd: control, readable: true, writable: true })
      .on("data", (chunk: Buffer) => this.#take(chunk))
      .on("error", () => this.close())
      .on("end", () => this.close());
  }

  /** Spawns the helper program. Forking a running helper costs a tenth as much. */
  static async spawn(): Promise<Helper> {
    const helper = await Helper.#connect((control, files) => {
      const stdio = ["ignore", "ignore", "ignore", control, files] as const;
      const child = spawn(installedProgram(HELPER_NAME), { cwd: "/", env: {}, stdio: [...stdio] });
      child.unref();
      return new Promise((resolve, reject) => child.on("spawn", resolve).on("error", reject));
    });
    await helper.run(prepareHelper);
    return helper;
  }

  static async #connect(start: (control: number, files: number) => Promise<unknown>): Promise<Helper> {
    const [control, files] = [socketPair(SOCK.stream), filesSocketPair()];
    const helper = new Helper(control[0], files[0]);
    try {
      const greeted = helper.#expect(1, false);
      greeted.catch(() => {});
      await start(control[1], files[1]).finally(() => [control[1], files[1]].forEach((end) => closeSync(end)));
      await greeted;
    } catch (error) {
      helper.close();
      throw error;
    }
    helper.pid = receiveMessage(files[0])?.pid ?? -1;
    return helper;
  }

  get isAlive(): boolean {
    return this.#isAlive;
  }

  /**
   * Has the helper make the calls that `build` adds, and gives what `build` returns, whose cells then hold the results.
   * Rejects with a `SyscallError` or `HelperGone`. A batch in the background does not keep the agent from exiting.
   */
  async run<Result>(build: (batch: Batch) => Result, { isBackground = false } = {}): Promise<Result> {
    if (!this.#isAlive) throw new HelperGone();
    const batch = new Batch();
    const result = build(batch);
    const { request, replyBytes } = batch.encode();
    if (replyBytes > MAX_BATCH_BYTES) throw new Error("the sandbox has too many paths to guard");
    try {
      if (batch.files.length > 0) sendFiles(this.#files, batch.files);
    } catch (error) {
      if (error instanceof Error && /EPIPE|ECONNRESET/.test(error.message)) this.close();
      throw this.#isAlive ? error : new HelperGone();
    }
    const reply = this.#expect(replyBytes, isBackground);
    this.#control.write(request);
    const failure = batch.settle(await reply);
    if (!this.#isAlive && batch.sent.length > 0) throw new HelperGone();
    for (const sent of batch.sent) {
      if (!sent.wasSent()) continue;
      sent.descriptor = receiveMessage(this.#files)?.file ?? -1;
      if (failure) closeSync(sent.descriptor);
    }
    if (failure) throw failure;
    return result;
  }

  /**
   * A copy of this helper, with its namespaces and restrictions. The copy first makes the calls that `first` adds, which
   * may execute a program that starts the helper in turn.
   */
  fork(first?: (batch: Batch) => void): Promise<Helper> {
    return Helper.#connect((control, files) =>
      this.run((batch) => {
        const sockets = [batch.receive(control), batch.receive(files)] as const;
        batch.fork(() => {
          batch.call("dup3", sockets[0], CONTROL, O_CLOEXEC);
          batch.call("dup3", sockets[1], FILES, O_CLOEXEC);
          first?.(batch);
          batch.closeFiles();
        });
      }),
    );
  }

  /** Hangs up. The helper exits once it has finished its batch. */
  close(): void {
    if (!this.#isAlive) return;
    this.#isAlive = false;
    this.#control.destroy();
    closeSync(this.#files);
    for (const pending of this.#pending.splice(0)) pending.reject(new HelperGone());
  }

  /** Ends a helper that waits in a call. */
  kill(): void {
    if (this.#isAlive && this.pid > 1) sendSignal(this.pid, "SIGKILL");
    this.close();
  }

  #expect(bytes: number, isBackground: boolean): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      this.#pending.push({ bytes, isBackground, resolve, reject });
      this.#holdEventLoop();
    });
  }

  #take(chunk: Buffer): void {
    this.#unread = this.#unread.length > 0 ? Buffer.concat([this.#unread, chunk]) : chunk;
    for (let next = this.#pending[0]; next && this.#unread.length >= next.bytes; next = this.#pending[0]) {
      this.#pending.shift();
      next.resolve(this.#unread.subarray(0, next.bytes));
      this.#unread = this.#unread.subarray(next.bytes);
    }
    this.#holdEventLoop();
  }

  #holdEventLoop(): void {
    if (this.#pending.some(({ isBackground }) => !isBackground)) this.#control.ref();
    else this.#control.unref();
  }
}

/** What a helper does once after it was executed. Its copies inherit all of it. */
export function prepareHelper(batch: Batch): void {
  blockSignals(batch, true);
  keepChildren(batch, false);
  allowTracing(batch, false);
}

export function blockSignals(batch: Batch, isBlocked: boolean): void {
  batch.call("rt_sigprocmask", SIG_SETMASK, words(isBlocked ? -1 : 0), 0, SIGNAL_SET_BYTES);
}

/** Whether children that have ended stay until they are waited for. */
export function keepChildren(batch: Batch, areKept: boolean): void {
  const action = words(areKept ? SIG_DFL : SIG_IGN, 0, 0, 0);
  batch.call("rt_sigaction", constants.signals.SIGCHLD, action, 0, SIGNAL_SET_BYTES);
}

/** Whether processes of the same user may read the helper's memory and files. */
export function allowTracing(batch: Batch, isAllowed: boolean): void {
  batch.call("prctl", PR_SET_DUMPABLE, Number(isAllowed));
}
