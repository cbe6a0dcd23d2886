import { PassThrough } from "node:stream";
import { MAX_MESSAGE_BYTES, MAX_MESSAGE_MB, MessageRate } from "@codex/protocol";

const HEADER_END = "\r\n\r\n";
const MAX_HEADER_BYTES = 64 * 1024;

/**
 * Passes on messages that are framed with `Content-Length`, whose reader would buffer an unfinished one without limit.
 * Past a limit, it drops the rest and calls `onExcess` once, with a phrase to put after the sender's name.
 */
export function boundedFrames(
  incoming: NodeJS.ReadableStream,
  onExcess: (what: string) => void,
  rate?: MessageRate,
): PassThrough {
  const passed = new PassThrough();
  let header = "";
  let bodyLeft = 0;

  function excessIn(chunk: Buffer): string | null {
    let at = 0;
    while (at + bodyLeft < chunk.length) {
      at += bodyLeft;
      const lineEnd = chunk.indexOf("\n", at) + 1 || chunk.length;
      header += chunk.toString("latin1", at, lineEnd);
      [at, bodyLeft] = [lineEnd, 0];
      if (header.length > MAX_HEADER_BYTES) return "sent text that is not a message.";
      if (!header.endsWith(HEADER_END)) continue;
      bodyLeft = Number(/^content-length:\s*(\d+)/im.exec(header)?.[1] ?? 0);
      header = "";
      if (bodyLeft > MAX_MESSAGE_BYTES) return `sent a message of more than ${MAX_MESSAGE_MB} MB.`;
      if (rate && !rate.admits()) return `sent ${MessageRate.EXCESS}.`;
    }
    bodyLeft -= chunk.length - at;
    return null;
  }

  const pass = (chunk: Buffer): void => {
    const excess = excessIn(chunk);
    if (excess === null) return void passed.write(chunk);
    incoming.off("data", pass);
    onExcess(excess);
  };
  incoming.on("data", pass);
  return passed;
}
