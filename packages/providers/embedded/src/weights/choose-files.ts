// Which of a repository's files a name stands for.
import { isWeightsFile } from "../convert/source.ts";
import { formatHubName, type HubName } from "./hub-name.ts";
import { type HubFile, UnavailableError } from "./hub.ts";

/** Four bits is the usual balance of size and quality; the others are in order of nearness to it. */
const PREFERRED_QUANTS = ["Q4_K_M", "Q4_K_S", "Q4_0", "Q5_K_M", "Q6_K", "Q8_0"];
const SHARD = /-(\d{5})-of-\d{5}(?=\.gguf$)/i;
const MAX_LISTED_FILES = 8;

export type Choice =
  /** `first` is the file to load; llama.cpp finds the other shards beside it. */
  { format: "gguf"; first: HubFile; files: HubFile[] } | { format: "safetensors"; files: HubFile[] };

/** Not a later shard, and not the vision part of a multimodal model. */
function isLoadable({ path }: HubFile): boolean {
  return /\.gguf$/i.test(path) && !/mmproj/i.test(path) && Number(SHARD.exec(path)?.[1] ?? 1) === 1;
}

function hasQuant({ path }: HubFile, quant: string): boolean {
  return new RegExp(`(^|[-._/])${quant}\\.gguf$`, "i").test(path.replace(SHARD, ""));
}

function pickModel({ file, quant }: HubName, models: readonly HubFile[]): HubFile | undefined {
  if (file !== undefined) return models.find(({ path }) => path === file);
  for (const wanted of quant === undefined ? PREFERRED_QUANTS : [quant]) {
    const match = models.find((model) => hasQuant(model, wanted));
    if (match) return match;
  }
  return quant === undefined && models.length === 1 ? models[0] : undefined;
}

export function chooseFiles(name: HubName, files: readonly HubFile[]): Choice {
  const models = files.filter(isLoadable);
  const first = pickModel(name, models);
  if (first) {
    const stem = first.path.replace(SHARD, "");
    const shards = files.filter(({ path }) => SHARD.test(path) && path.replace(SHARD, "") === stem);
    return { format: "gguf", first, files: SHARD.test(first.path) ? shards : [first] };
  }

  const label = formatHubName(name);
  if (models.length > 0) {
    const paths = models.slice(0, MAX_LISTED_FILES).map(({ path }) => path);
    const remedy = `Name one as ${name.repo}/FILE. They include ${paths.join(", ")}.`;
    throw new UnavailableError(label, "that name does not pick one of its GGUF files", remedy);
  }
  const weights = files.filter(({ path }) => isWeightsFile(path));
  if (weights.length === 0) {
    throw new UnavailableError(label, "it has neither GGUF nor safetensors weights", "Choose another model.");
  }
  if (label === name.repo) return { format: "safetensors", files: weights };
  throw new UnavailableError(label, "it has no GGUF files", `Pass ${name.repo} alone to have its weights converted.`);
}
