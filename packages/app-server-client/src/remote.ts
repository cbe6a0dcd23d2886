// A server elsewhere has neither this machine's files nor its command line, so both travel in the requests.
import { readFileSync, statSync } from "node:fs";
import { fileErrorReason, imageDataUrl, isRecord, MAX_IMAGE_MIB, type RpcMessage, UserError } from "@codex/protocol";
import type { OpenTransport } from "./transport.ts";

type Table = Record<string, unknown>;

/** What `-c` and its like have set. */
export interface ConfigOverrides {
  /** By dotted key. */
  values: Table;
  /** A config with the values laid over it. */
  layOver: (config: Table) => Table;
}

const OPENS_THREAD = ["thread/start", "thread/resume", "thread/fork"];

function readImage(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("it is not a regular file");
    if (stats.size > MAX_IMAGE_MIB * 1024 * 1024) throw new Error(`it is larger than ${MAX_IMAGE_MIB} MiB`);
    const url = imageDataUrl(readFileSync(path));
    if (url === null) throw new Error("it is not a PNG, JPEG, GIF or WebP image");
    return url;
  } catch (error) {
    throw new UserError(`Cannot send the image ${path}: ${fileErrorReason(error)}.`);
  }
}

function inlined(part: unknown): unknown {
  if (!isRecord(part) || part.type !== "localImage" || typeof part.path !== "string") return part;
  return { type: "image", url: readImage(part.path), detail: part.detail };
}

function adapted(message: RpcMessage, { values }: ConfigOverrides): RpcMessage {
  if (!("method" in message) || !isRecord(message.params)) return message;
  const { method, params } = message;
  if (Array.isArray(params.input)) return { ...message, params: { ...params, input: params.input.map(inlined) } };
  if (!OPENS_THREAD.includes(method) || Object.keys(values).length === 0) return message;
  const config = { ...values, ...(isRecord(params.config) ? params.config : {}) };
  return { ...message, params: { ...params, config } };
}

/** Makes a server elsewhere behave as one's own: images go as data, and `overrides` hold for each thread and `config/read`. */
export function asRemote(open: OpenTransport, overrides: ConfigOverrides): OpenTransport {
  return async (events) => {
    const configReads = new Set<unknown>();
    const transport = await open({
      lost: (reason) => events.lost(reason),
      message(message) {
        const isConfig = isRecord(message) && !("method" in message) && configReads.delete(message.id);
        if (isConfig && isRecord(message.result) && isRecord(message.result.config)) {
          message.result.config = overrides.layOver(message.result.config);
        }
        events.message(message);
      },
    });
    return {
      inProcess: false,
      send(message) {
        if ("method" in message && message.method === "config/read") configReads.add(message.id);
        transport.send(adapted(message, overrides));
      },
      close: () => transport.close(),
    };
  };
}
