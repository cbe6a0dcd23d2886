import { type ConnectOpts, Socket, type SocketConstructorOpts } from "node:net";
import { widenPipe } from "@codex/host";
import { lazy } from "@codex/protocol";
import { skim } from "./skim.ts";

/** A stream that has carried this much is a flood, and gets a wider pipe. */
const FLOOD_BYTES = 4 * 1024 * 1024;
/** A skim that finds nothing costs a pause, so a flood that has slowed down is tried only this often. */
const BYTES_BETWEEN_SKIMS = 256 * 1024;

/** All reads share it, so a flood of output allocates nothing. */
const readBuffer = lazy(() => Buffer.allocUnsafeSlow(256 * 1024));

/** Reads to the end, and then closes `pipe`. With `onGap`, parts of a flood may be counted and not read. */
export function readPipe(pipe: number, onChunk: (chunk: Buffer) => void, onGap?: (bytes: number) => void): Socket {
  const buffer = readBuffer();
  let total = 0;
  let isWide = false;
  let nextSkimAt = FLOOD_BYTES;

  const skimWhileFast = (): void => {
    // A closed socket's descriptor may be another file's by now.
    if (!onGap || socket.destroyed) return;
    const taken = skim(pipe, buffer, onChunk, onGap);
    total += taken;
    nextSkimAt = total + BYTES_BETWEEN_SKIMS;
    if (taken >= BYTES_BETWEEN_SKIMS) setImmediate(skimWhileFast);
    else socket.resume();
  };

  const callback = (length: number): boolean => {
    if (total < FLOOD_BYTES && total + length >= FLOOD_BYTES) isWide = widenPipe(pipe);
    total += length;
    onChunk(buffer.subarray(0, length));
    if (!onGap || !isWide || total < nextSkimAt) return true;
    setImmediate(skimWhileFast);
    // This pauses the socket. While Node watches a pipe, each write to it costs the command more.
    return false;
  };

  const options: SocketConstructorOpts & ConnectOpts = {
    fd: pipe,
    writable: false,
    onread: { buffer, callback },
  };
  const socket = new Socket(options).resume();
  return socket;
}
