import { createRequire } from "node:module";
import { join } from "node:path";
import { errorCode, errorMessage, UserError } from "@codex/protocol";
import type * as Bull from "bullmq";

export const QUEUE_NAME = "codex-eval";
const CONNECT_TIMEOUT_MS = 5000;

export interface QueueConnection {
  url: string;
  codexHome: string;
}

/** Few users need BullMQ, so it is not part of the install. */
export function loadBullMq({ codexHome }: QueueConnection): typeof Bull {
  const folder = join(codexHome, "queue");
  for (const from of [folder, import.meta.dirname]) {
    try {
      return createRequire(join(from, "index.js"))("bullmq") as typeof Bull;
    } catch (error) {
      if (errorCode(error) !== "MODULE_NOT_FOUND") throw error;
    }
  }
  throw new UserError(`--queue needs BullMQ. Install it with: npm install --prefix ${JSON.stringify(folder)} bullmq@5`);
}

export function connectionTo({ url }: QueueConnection): { connection: Bull.ConnectionOptions } {
  if (!/^rediss?:\/\//i.test(url) || !URL.canParse(url))
    throw new UserError("--queue takes an address such as redis://localhost:6379.");
  return { connection: { url } };
}

/** The client would go on trying for ever. The message leaves the address's password out. */
export async function whenConnected(client: Bull.QueueBase, { url }: QueueConnection): Promise<void> {
  let cause = "it does not answer";
  client.on("error", (error: Error) => (cause = errorMessage(error) || cause));
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((_, reject) => (timer = setTimeout(reject, CONNECT_TIMEOUT_MS)));
  try {
    await Promise.race([client.waitUntilReady(), late]);
  } catch {
    throw new UserError(`Cannot use Redis at ${new URL(url).host}: ${cause}.`);
  } finally {
    clearTimeout(timer);
  }
}
