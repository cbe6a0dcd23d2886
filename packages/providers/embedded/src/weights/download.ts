import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { appendFile, mkdir, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { errorMessage, UserError } from "@codex/protocol";
import { type Hub, type HubFile, TransferError } from "./hub.ts";

/** Only attempts that bring no new bytes count. */
const MAX_FAILED_ATTEMPTS = 3;
const RETRY_DELAY_MS = 250;

interface Transfer {
  hub: Hub;
  file: HubFile;
  target: string;
  signal: AbortSignal;
  /** Takes the number of this file's bytes that are here. */
  onProgress(bytes: number): void;
}

/** Named after the content, so that the start of one version is never continued with the end of another. */
function partialPath(file: HubFile, target: string): string {
  return `${target}.${file.sha256?.slice(0, 16) ?? file.size}.part`;
}

async function sizeOf(path: string): Promise<number | undefined> {
  return (await stat(path).catch(() => undefined))?.size;
}

/** How much of `file` is still to be fetched. */
export async function missingBytes(file: HubFile, target: string): Promise<number> {
  if ((await sizeOf(target)) === file.size) return 0;
  return Math.max(0, file.size - ((await sizeOf(partialPath(file, target))) ?? 0));
}

async function fetchRest(transfer: Transfer, partial: string, offset: number): Promise<void> {
  const { hub, file, signal } = transfer;
  const response = await hub.openFile(file, offset, signal);
  const start = response.statusCode === 206 ? offset : 0;
  async function* receive(): AsyncGenerator<Buffer> {
    let received = start;
    try {
      for await (const chunk of response as AsyncIterable<Buffer>) {
        received += chunk.length;
        transfer.onProgress(Math.min(received, file.size));
        yield chunk;
        // The check that follows rejects it; there is no need to fill the disk first.
        if (received > file.size) return;
      }
      if (received < file.size) throw new Error("the file ended early");
    } catch (error) {
      throw new TransferError(
        `The download of ${file.path} broke off (${errorMessage(error)}). Run the command again to resume it.`,
      );
    }
  }
  // Writing at a position, not appending, is harmless should a suspended run wake up and write the same bytes.
  await pipeline(receive, createWriteStream(partial, { flags: "r+", start, flush: true }));
}

async function fetchWithRetries(transfer: Transfer, partial: string): Promise<void> {
  let failures = 0;
  let size = (await sizeOf(partial)) ?? 0;
  while (size < transfer.file.size) {
    try {
      return await fetchRest(transfer, partial, size);
    } catch (error) {
      const sizeBefore = size;
      size = (await sizeOf(partial)) ?? 0;
      failures = size > sizeBefore ? 0 : failures + 1;
      if (!(error instanceof TransferError) || failures === MAX_FAILED_ATTEMPTS) throw error;
      await sleep(RETRY_DELAY_MS * 2 ** failures, undefined, { signal: transfer.signal });
    }
  }
}

async function isIntact({ file, signal }: Transfer, path: string): Promise<boolean> {
  if ((await sizeOf(path)) !== file.size) return false;
  if (file.sha256 === undefined) return true;
  const hash = createHash("sha256");
  await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash, { signal });
  return hash.digest("hex") === file.sha256;
}

/** Fetches a file, resuming an earlier attempt. `target` appears only once it is checked. The caller holds a lock. */
export async function download(transfer: Transfer): Promise<void> {
  const { hub, file, target } = transfer;
  if ((await sizeOf(target)) === file.size) return;
  const partial = partialPath(file, target);
  await mkdir(dirname(target), { recursive: true });
  await appendFile(partial, "");
  await fetchWithRetries(transfer, partial);
  if (!(await isIntact(transfer, partial))) {
    await rm(partial);
    throw new UserError(
      `${file.path} does not match the size and checksum that ${hub.host} gave, so it was deleted. Try again.`,
    );
  }
  await rename(partial, target);
}
