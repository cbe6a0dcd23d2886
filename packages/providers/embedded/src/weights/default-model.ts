// The model that runs when the user names none. The first choice is remembered, so that it never changes by itself.
import { join } from "node:path";
import { adviceOn, lazy, UserError } from "@codex/protocol";
import * as z from "zod";
import { readOptionalJson, writeJson } from "../files.ts";
import { type Job, notify, withLock } from "../job.ts";
import { formatHubName, type HubName, parseHubName } from "./hub-name.ts";
import type { HubStore } from "./hub-store.ts";
import { TransferError, UnavailableError } from "./hub.ts";

const BEST_MODEL = { repo: "Qwen/Qwen3-4B-GGUF", quant: "Q4_K_M" };
export const RECOMMENDED_MODEL = `${BEST_MODEL.repo}:${BEST_MODEL.quant}`;

/** Best first. All are under the Apache 2.0 licence, and come from their publishers. */
const DEFAULT_MODELS: readonly HubName[] = [
  BEST_MODEL,
  { repo: "HuggingFaceTB/SmolLM3-3B" },
  { repo: "Qwen/Qwen3-1.7B-GGUF", quant: "Q8_0" },
  { repo: "HuggingFaceTB/SmolLM2-1.7B-Instruct" },
  { repo: "HuggingFaceTB/SmolLM2-360M-Instruct" },
  { repo: "HuggingFaceTB/SmolLM2-135M-Instruct" },
];

const SavedDefault = lazy(() =>
  z.object({
    version: z.literal(1),
    model: z.string().transform((text, context) => {
      const name = parseHubName(text);
      if (!name) context.addIssue("not a Hugging Face name");
      return name ?? z.NEVER;
    }),
  }),
);

/** A fault of the network is no reason to settle on a worse model for good, so only a refusal moves down the list. */
async function fetchBestAvailable(store: HubStore, job: Job): Promise<HubName> {
  for (const [index, name] of DEFAULT_MODELS.entries()) {
    try {
      await store.obtain(name, job);
      return name;
    } catch (error) {
      if (!(error instanceof UnavailableError)) throw error;
      const next = DEFAULT_MODELS[index + 1];
      const plan = next ? ` Trying ${formatHubName(next)}.` : "";
      notify(job, `Cannot fetch ${formatHubName(name)}: ${error.reason}.${plan}`);
    }
  }
  throw new UserError(
    `None of the default models could be fetched. ${adviceOn("otherWeights")} ` +
      "set HF_ENDPOINT to a mirror, or check HF_TOKEN if it is set.",
  );
}

/** Without the hub, a listed model that is already here will do for this run. */
async function offlineFallback(store: HubStore, error: TransferError, job: Job): Promise<HubName> {
  for (const name of DEFAULT_MODELS) {
    if (!(await store.find(name))) continue;
    notify(job, `${error.message} This run uses ${formatHubName(name)}, which is already here.`);
    return name;
  }
  throw error;
}

export async function chooseDefaultModel(root: string, store: HubStore, job: Job): Promise<HubName> {
  const path = join(root, "default-model.json");
  const remembered = await readOptionalJson(path, SavedDefault(), "Delete it to choose the default model again.");
  if (remembered) {
    const label = formatHubName(remembered.model);
    if (label !== RECOMMENDED_MODEL) {
      notify(job, `Using ${label}, as chosen earlier. Delete ${path} to try for ${RECOMMENDED_MODEL} again.`);
    }
    return remembered.model;
  }
  try {
    const name = await fetchBestAvailable(store, job);
    const record = { version: 1, model: formatHubName(name) };
    await withLock(root, "the default model", job, () => writeJson(path, record));
    return name;
  } catch (error) {
    if (error instanceof TransferError && !job.signal.aborted) return offlineFallback(store, error, job);
    throw error;
  }
}
