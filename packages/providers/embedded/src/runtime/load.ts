import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { errorMessage, UserError } from "@codex/protocol";
import type { JinjaModule, Llama, LlamaModule } from "./api.ts";
import { importModule } from "./import-module.ts";
import { ENTRY_FILE, OTHER_WAYS, prebuiltName } from "./install.ts";

export interface Runtime {
  llama: Llama;
  GrammarState: LlamaModule["LlamaGrammarEvaluationState"];
  Template: JinjaModule["Template"];
  /** The last few errors that llama.cpp logged. They say why a model did not load, which its exceptions do not. */
  loggedErrors: string[];
}

/** The native library is loaded once and stays; it holds nothing that keeps the process alive. */
const runtimes = new Map<string, Promise<Runtime>>();

async function start(folder: string): Promise<Runtime> {
  const entry = pathToFileURL(join(folder, ENTRY_FILE)).href;
  const modules = (await importModule(entry)) as { llama: LlamaModule; jinja: JinjaModule };
  const loggedErrors: string[] = [];
  const llama = await modules.llama.getLlama({
    gpu: prebuiltName().endsWith("metal") ? "metal" : false,
    build: "never",
    skipDownload: true,
    progressLogs: false,
    debug: false,
    logLevel: "error",
    logger(_level, message) {
      if (loggedErrors.push(message.trim()) > 3) loggedErrors.shift();
    },
  });
  // Threads spin while they wait for each other, so a core is left for other work. On two busy cores, two threads took
  // about ten times as long as one.
  llama.maxThreads = Math.max(1, Math.min(llama.cpuMathCores, availableParallelism() - 1));
  const { LlamaGrammarEvaluationState: GrammarState } = modules.llama;
  return { llama, GrammarState, Template: modules.jinja.Template, loggedErrors };
}

export async function loadRuntime(folder: string): Promise<Runtime> {
  const runtime = runtimes.get(folder) ?? start(folder);
  runtimes.set(folder, runtime);
  try {
    return await runtime;
  } catch (error) {
    runtimes.delete(folder);
    throw new UserError(
      `The model runtime did not start (${errorMessage(error)}). On Linux it needs glibc. ` +
        `Delete ${folder} to install it afresh. ${OTHER_WAYS}`,
    );
  }
}
