// Takes a provider through what a working day asks of it, in a real thread that can only read one file of our own.
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type CodexThread, type Services, type ThreadHost, ThreadManager } from "@codex/core";
import type { ModelChoice } from "@codex/models";
import { type DoctorCheck, partsOf, textInput, type UserInput } from "@codex/protocol";
import { fault, ok, skipped, warning } from "./check.ts";

export const CONVERSATION_CHECKS = ["tool call", "image", "cache", "compaction"];

const LIMITS = { maxSteps: 4, timeoutMs: 120_000 };
const GREEN_SQUARE =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAEAAAABACAIAAAAlC+aJAAAATElEQVR42u3PQQkAAAgAseufwqhG8C0MVmA1/SYgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgICAgcFlT0gCXrcLQywAAAABJRU5ErkJggg==";
/** Providers cache only a long start: Gemini's has to have 4,096 tokens. */
const PADDING = Array.from({ length: 450 }, (_, line) => `Line ${line} is here to fill the cache. Ignore it.`).join(
  "\n",
);
const REPORT_FIX = "Try another model. If the provider's own tools work with this one, report the message above.";

class Conversation {
  readonly #thread: CodexThread;
  readonly #warnings: string[];
  readonly #word: string;

  constructor(thread: CodexThread, warnings: string[], word: string) {
    this.#thread = thread;
    this.#warnings = warnings;
    this.#word = word;
  }

  async toolCall(): Promise<DoctorCheck> {
    const { reply, error } = await this.#ask(
      textInput("Read word.txt with your tool, and answer with the word in it."),
    );
    if (error) return fault("tool call", error, REPORT_FIX);
    if (reply.includes(this.#word)) return ok("tool call", "The model called a tool, and read its result.");
    return fault(
      "tool call",
      `The model did not report what the tool read. It said: ${reply}`,
      "Choose a model that can call tools.",
    );
  }

  async image(): Promise<DoctorCheck> {
    const { profile } = await this.#thread.idleContext();
    if (!profile.supportsVision) return skipped("image", "The model takes no images.");
    const { reply, error } = await this.#ask(
      { type: "image", url: GREEN_SQUARE },
      textInput("Name this image's colour, in one word."),
    );
    const wasTaken = this.#thread.history.items.flatMap(partsOf).some(({ type }) => type === "input_image");
    const fix = `If the model takes no images, set supports_vision = false under [models."${this.#thread.settings.model}"].`;
    if (error ?? !wasTaken) return fault("image", error ?? this.#warnings.at(-1) ?? "The image was refused.", fix);
    return /green/i.test(reply)
      ? ok("image", "The model saw an image.")
      : fault("image", `The model called a green square: ${reply}`, fix);
  }

  async cache(): Promise<DoctorCheck> {
    const { error } = await this.#ask(textInput("Answer with the word OK."));
    if (error) return fault("cache", error, REPORT_FIX);
    const { inputTokens = 0, cachedInputTokens = 0 } = this.#thread.usage.current?.total ?? {};
    if (cachedInputTokens > 0)
      return ok("cache", `${cachedInputTokens} of ${inputTokens} input tokens came from the cache.`);
    const fix = "Some providers cache only at times, or do not say. If yours bills cached input for less, ask it why.";
    return warning(
      "cache",
      "The provider reported no cached tokens, though each request began with the one before.",
      fix,
    );
  }

  async compaction(): Promise<DoctorCheck> {
    await this.#thread.compact();
    const failure = (await this.#thread.lastTurn())?.error?.message;
    if (failure) return fault("compaction", `The request for a summary failed. ${failure}`, REPORT_FIX);
    const { error } = await this.#ask(textInput("Answer with the word OK."));
    if (error) return fault("compaction", `The request after the summary failed. ${error}`, REPORT_FIX);
    return ok("compaction", "The model wrote a summary, and went on from it.");
  }

  async #ask(...input: UserInput[]): Promise<{ reply: string; error: string | undefined }> {
    const start = this.#thread.history.items.length;
    await this.#thread.send({ input, limits: LIMITS });
    const error = (await this.#thread.lastTurn())?.error?.message;
    return { reply: this.#thread.history.lastReply(start).slice(0, 200) || "nothing", error };
  }
}

/** It has no extensions and stores nothing. */
export async function checkConversation({ provider, model }: ModelChoice, services: Services): Promise<DoctorCheck[]> {
  const cwd = mkdtempSync(join(tmpdir(), "codex-doctor-"));
  const word = randomBytes(4).toString("hex");
  const warnings: string[] = [];
  const host: ThreadHost = {
    notify({ method, params }) {
      if (method === "warning") warnings.push(params.message);
    },
    isHeard: () => false,
    request: () => Promise.resolve(null),
  };
  const threads = new ThreadManager(services, () => host);
  try {
    writeFileSync(join(cwd, "word.txt"), word);
    const config = { fallback_models: [], compact_model: "", web_search: "disabled", wait_for_rate_limit: false };
    const options = { cwd, model, modelProvider: provider.id, config, developerInstructions: PADDING, ephemeral: true };
    const { thread } = await threads.start(
      { ...options, sandbox: "read-only", unattended: true },
      { source: "exec", originator: "doctor" },
    );
    thread.reconfigure({ ...thread.setup, allowsTool: (name) => name === "read_file" });
    const conversation = new Conversation(thread, warnings, word);
    return [
      await conversation.toolCall(),
      await conversation.image(),
      await conversation.cache(),
      await conversation.compaction(),
    ];
  } finally {
    await threads.close();
    rmSync(cwd, { recursive: true, force: true });
  }
}
