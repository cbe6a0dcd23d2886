import { MAX_MESSAGE_BYTES, MAX_MESSAGE_MB, MessageRate } from "@codex/protocol";
import { ConnectionLost } from "../errors.ts";

const [LF, CR] = [0x0a, 0x0d];

/** A response's chunks. Throws `ConnectionLost` if a message has no end, or the events of a stream come without pause. */
export async function* boundedBody(chunks: AsyncIterable<Buffer>, isEventStream: boolean): AsyncGenerator<Buffer> {
  const rate = new MessageRate();
  let messageBytes = 0;
  let lineBytes = 0;
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = isEventStream ? chunk.indexOf(LF) : -1; end !== -1; end = chunk.indexOf(LF, start)) {
      lineBytes += end - start;
      const endsEvent = lineBytes === 0 || (lineBytes === 1 && (end === 0 || chunk[end - 1] === CR));
      messageBytes = endsEvent ? 0 : messageBytes + end - start;
      [start, lineBytes] = [end + 1, 0];
      if (endsEvent && !rate.admits()) throw new ConnectionLost(`It sent ${MessageRate.EXCESS}.`);
    }
    lineBytes += chunk.length - start;
    messageBytes += chunk.length - start;
    if (messageBytes > MAX_MESSAGE_BYTES)
      throw new ConnectionLost(`It sent a message of more than ${MAX_MESSAGE_MB} MB.`);
    yield chunk;
  }
}
