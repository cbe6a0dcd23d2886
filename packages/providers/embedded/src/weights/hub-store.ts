// Weights from the hub, kept in `models/OWNER/REPO`. Its `index.json` maps each name that was asked for to a GGUF file.
import { existsSync } from "node:fs";
import { rm, statfs } from "node:fs/promises";
import { join } from "node:path";
import { lazy } from "@codex/protocol";
import * as z from "zod";
import { convertToGguf, describeModel } from "../convert/convert.ts";
import { DESCRIPTION_FILES } from "../convert/source.ts";
import { readOptionalJson, writeJson } from "../files.ts";
import { formatSize, type Job, notify, trackProgress, withLock } from "../job.ts";
import { type Choice, chooseFiles } from "./choose-files.ts";
import { download, missingBytes } from "./download.ts";
import { formatHubName, type HubName, isSafePath } from "./hub-name.ts";
import { Hub, type HubFile, UnavailableError } from "./hub.ts";

const CONVERTED_FILE = "converted-Q8_0.gguf";
/** The size of 8-bit weights over that of the 16-bit weights they come from. */
const CONVERTED_SHARE = 17 / 32;

const Index = lazy(() =>
  z.object({ version: z.literal(1), files: z.record(z.string(), z.string().refine(isSafePath)) }),
);

function totalSize(files: readonly HubFile[]): number {
  return files.reduce((sum, file) => sum + file.size, 0);
}

export class HubStore {
  readonly #root: string;
  readonly #hub: () => Hub;

  constructor(root: string, env: NodeJS.ProcessEnv) {
    this.#root = root;
    this.#hub = lazy(() => new Hub(env));
  }

  /** The GGUF file for `name` if it is here. It uses no network. */
  async find(name: HubName): Promise<string | undefined> {
    const file = (await this.#readIndex(name))[formatHubName(name)];
    const path = file && join(this.#folder(name), file);
    return path && existsSync(path) ? path : undefined;
  }

  /** The GGUF file for `name`, fetched and converted if need be. */
  async obtain(name: HubName, job: Job): Promise<string> {
    const found = await this.find(name);
    if (found) return found;
    const listing = await this.#hub().listFiles(name.repo, job.signal);
    const choice = chooseFiles(name, listing);
    const folder = this.#folder(name);
    return withLock(folder, name.repo, job, async () => {
      const file = choice.format === "gguf" ? choice.first.path : CONVERTED_FILE;
      if (choice.format === "gguf") await this.#fetchWeights(name, choice, folder, job);
      else if (!existsSync(join(folder, file))) await this.#fetchAndConvert(name, choice, listing, job);
      const files = { ...(await this.#readIndex(name)), [formatHubName(name)]: file };
      writeJson(join(folder, "index.json"), { version: 1, files });
      return join(folder, file);
    });
  }

  #folder({ repo }: HubName): string {
    return join(this.#root, "models", repo);
  }

  async #readIndex(name: HubName): Promise<Record<string, string>> {
    const path = join(this.#folder(name), "index.json");
    return (await readOptionalJson(path, Index(), "Delete it; the weights beside it are kept."))?.files ?? {};
  }

  async #fetchAndConvert(name: HubName, choice: Choice, listing: readonly HubFile[], job: Job): Promise<void> {
    const source = { name: name.repo, folder: join(this.#folder(name), ".source") };
    for (const file of listing.filter(({ path }) => DESCRIPTION_FILES.includes(path))) {
      const target = join(source.folder, file.path);
      await download({ hub: this.#hub(), file, target, signal: job.signal, onProgress() {} });
    }
    await describeModel(source);
    await this.#fetchWeights(name, choice, source.folder, job);
    await convertToGguf(source, join(this.#folder(name), CONVERTED_FILE), job);
    await rm(source.folder, { recursive: true });
  }

  async #fetchWeights(name: HubName, { format, files }: Choice, folder: string, job: Job): Promise<void> {
    const hub = this.#hub();
    const label = formatHubName(name);
    const total = totalSize(files);
    const converted = format === "safetensors" ? total * CONVERTED_SHARE : 0;
    let missing = 0;
    for (const file of files) missing += await missingBytes(file, join(folder, file.path));
    await this.#requireSpace(label, missing + converted);

    if (missing > 0) {
      const size = missing < total ? `${formatSize(missing)} left of ${formatSize(total)}` : formatSize(total);
      const kept = converted > 0 ? ` It is then converted, and about ${formatSize(converted)} is kept.` : "";
      notify(job, `Downloading ${label} (${size}) from ${hub.host} into ${this.#folder(name)}.${kept}`);
    }
    const progress = missing > 0 ? trackProgress(job, `Downloading ${label}`, total, "bytes") : undefined;
    let finished = 0;
    for (const file of files) {
      const onProgress = (bytes: number): void => progress?.(finished + bytes);
      await download({ hub, file, target: join(folder, file.path), signal: job.signal, onProgress });
      onProgress(file.size);
      finished += file.size;
    }
  }

  async #requireSpace(label: string, bytes: number): Promise<void> {
    const { bavail, bsize, blocks } = await statfs(this.#root);
    const free = bavail * bsize;
    // Some network and user-space file systems report no sizes at all.
    if (blocks === 0 || bytes <= free) return;
    const reason = `it needs ${formatSize(bytes)} and ${this.#root} has ${formatSize(free)} free`;
    throw new UnavailableError(label, reason, "Make room, or choose a smaller model.");
  }
}
