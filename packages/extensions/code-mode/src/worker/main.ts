// `dist/script-worker.js`. It runs one script and is then terminated, so it frees only what a long script would pile up.
import { parentPort } from "node:worker_threads";
import imported from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
} from "quickjs-emscripten-core";
import type { Answer, Job, WorkerEvent } from "../messages.ts";
import { installGlobals } from "./globals.ts";
import { Host } from "./host.ts";

const PAGES_PER_MIB = 16;
/** What the engine was built to start with. */
const INITIAL_MIB = 16;
const STACK_BYTES = 1024 * 1024;
const MAX_ERROR_LENGTH = 8000;
const FILE_NAME = "script.js";

/** In the bundle a default import is all of the module, and `newVariant` would drop its options in silence. */
function unwrapped(variant: QuickJSSyncVariant | { default: QuickJSSyncVariant }): QuickJSSyncVariant {
  return "default" in variant ? variant.default : variant;
}

function post(event: WorkerEvent): void {
  parentPort?.postMessage(event, []);
}

/** The engine's own count of its memory is not exact in this build, so the limit is that of its address space. */
async function newContext(memoryMib: number): Promise<QuickJSContext> {
  const wasmMemory = new WebAssembly.Memory({
    initial: INITIAL_MIB * PAGES_PER_MIB,
    maximum: memoryMib * PAGES_PER_MIB,
  });
  const engine = await newQuickJSWASMModuleFromVariant(newVariant(unwrapped(imported), { wasmMemory }));
  const context = engine.newContext();
  context.runtime.setMaxStackSize(STACK_BYTES);
  return context;
}

class Run {
  readonly #vm: QuickJSContext;
  readonly #host: Host;
  readonly #memoryMib: number;
  readonly #settle: QuickJSHandle;
  #module: QuickJSHandle | undefined;

  constructor(vm: QuickJSContext, { stored, tools, memoryMib }: Job) {
    this.#vm = vm;
    this.#memoryMib = memoryMib;
    this.#host = new Host(stored, post, (id) => this.#resume(id, "null", false));
    // As JSON, since the engine's strings would end at a NUL on their way out.
    const bridge = vm.newFunction("bridge", (request) => {
      const words: unknown = JSON.parse(vm.getString(request));
      const [name = "", first, second] = Array.isArray(words) ? words.map(String) : [];
      const answer = this.#host.serve(name, first, second);
      return answer === undefined ? vm.undefined : vm.newString(answer);
    });
    const install = vm.unwrapResult(vm.evalCode(`(${installGlobals.toString()})`, "globals"));
    const allTools = vm.unwrapResult(vm.evalCode(JSON.stringify(tools), "tools"));
    this.#settle = vm.unwrapResult(vm.callFunction(install, vm.undefined, bridge, allTools));
  }

  start(source: string): void {
    const result = this.#vm.evalCode(source, FILE_NAME, { type: "module" });
    if (result.error) return this.#fail(result.error);
    this.#module = result.value;
    this.#advance();
  }

  answer({ id, json, isError }: Answer): void {
    this.#host.noteAnswer();
    this.#resume(id, json, isError);
  }

  #resume(id: number, json: string, isError: boolean): void {
    if (this.#host.isOver) return;
    const vm = this.#vm;
    const texts = [vm.newString(String(id)), vm.newString(json)];
    const result = vm.callFunction(this.#settle, vm.undefined, ...texts, isError ? vm.true : vm.false);
    if (result.error) return this.#fail(result.error);
    for (const handle of [...texts, result.value]) handle.dispose();
    this.#advance();
  }

  /** Runs all that can run, and ends the script if it is done or stuck. */
  #advance(): void {
    const jobs = this.#vm.runtime.executePendingJobs();
    if (jobs.error) return this.#fail(jobs.error);
    const state = this.#module && this.#vm.getPromiseState(this.#module);
    if (state?.type === "rejected") return this.#fail(state.error);
    if (state?.type === "fulfilled") return this.#host.end(null);
    if (this.#host.isIdle) return this.#host.end("The script waits for a promise that nothing will settle.");
    this.#host.sendChanges();
  }

  #fail(thrown: QuickJSHandle): void {
    this.#host.end(this.#describe(this.#vm.dump(thrown)).slice(0, MAX_ERROR_LENGTH));
  }

  #describe(error: unknown): string {
    const limit = `A script has ${this.#memoryMib} MiB of memory.`;
    // With no memory left, the engine cannot even make an error.
    if (error === null || error === "") return `It threw nothing readable, as when it is out of memory. ${limit}`;
    if (typeof error === "string") return error;
    if (typeof error !== "object" || !("message" in error && "name" in error)) return String(JSON.stringify(error));
    const title = `${String(error.name)}: ${String(error.message)}`;
    const frames = "stack" in error ? String(error.stack).split("\n") : [];
    const ownFrames = frames.filter((frame) => frame.includes(FILE_NAME)).slice(0, 5);
    return [title, ...ownFrames, ...(error.message === "out of memory" ? [limit] : [])].join("\n");
  }
}

let run: Run | undefined;

async function receive(message: Job | Answer): Promise<void> {
  if (message.type === "answer") return run?.answer(message);
  run = new Run(await newContext(message.memoryMib), message);
  run.start(message.source);
}

parentPort?.on("message", (message: Job | Answer) => {
  receive(message).catch((error: unknown) =>
    post({ type: "end", error: `The script's engine stopped: ${String(error)}` }),
  );
});
