import { isAbsolute } from "node:path";
import { ModelError } from "@codex/models";
import { adviceOn } from "@codex/protocol";
import type { Job } from "../job.ts";
import { chooseDefaultModel } from "./default-model.ts";
import { formatHubName, parseHubName } from "./hub-name.ts";
import { HubStore } from "./hub-store.ts";
import { prepareLocalWeights } from "./local.ts";

export interface Weights {
  /** What to call the model in a message. */
  name: string;
  /** A GGUF file. */
  path: string;
}

/** Gets the weights for `model`: `auto`, an absolute path, or a Hugging Face name. They are kept under `root`. */
export async function obtainWeights(model: string, root: string, env: NodeJS.ProcessEnv, job: Job): Promise<Weights> {
  if (isAbsolute(model)) return { name: model, path: await prepareLocalWeights(root, model, job) };
  const store = new HubStore(root, env);
  const name = model === "auto" ? await chooseDefaultModel(root, store, job) : parseHubName(model);
  if (name) return { name: formatHubName(name), path: await store.obtain(name, job) };
  throw new ModelError(
    `The embedded runtime has no model ${JSON.stringify(model)}. ${adviceOn("weightsName")} a folder of safetensors ` +
      "weights, or a Hugging Face name: owner/repo, owner/repo:QUANT or owner/repo/file.gguf.",
    { info: "modelNotFound" },
  );
}
