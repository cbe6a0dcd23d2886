import { timingSafeEqual } from "node:crypto";
import type { Socket } from "node:net";
import { errorMessage, lazy, Timeout, UserError } from "@codex/protocol";
import * as z from "zod";
import { act } from "./actions.ts";
import type { Answer } from "./messages.ts";
import { type SignerPlace, UserSetup } from "./user-setup.ts";

const MAX_REQUEST_BYTES = 8 * 1024 * 1024;
/** Long enough to find and touch a security key. */
const TIME_LIMIT_MS = 120_000;

const Request = lazy(() => {
  const text = z.string();
  const format = z.enum(["openpgp", "ssh", "x509"]);
  const question = z.discriminatedUnion("action", [
    z.object({ action: z.literal("sign"), format, key: text, keyring: text, payload: text }),
    z.object({ action: z.literal("verify"), keyring: text, signature: text, payload: text }),
    z.object({ action: z.literal("defaultKey") }),
    z.object({ action: z.literal("allowedSigners"), path: text }),
  ]);
  return z.object({ token: text, cwd: text, question });
});

/** Answers one request. It never rejects, and a closed connection stops the program that works on it. */
export async function serve(socket: Socket, token: string, place: SignerPlace): Promise<void> {
  if (socket.destroyed) return;
  const stop = new AbortController();
  const timer = new Timeout(() => stop.abort(), TIME_LIMIT_MS).unref();
  socket.once("close", () => stop.abort()).once("end", () => stop.abort());
  let answer: Answer;
  try {
    const request = Request().safeParse(JSON.parse(await readLine(socket, stop.signal))).data;
    if (!request || !isSame(request.token, token)) throw new UserError("the request is not from this sandbox's Git");
    answer = await act(request.question, await UserSetup.read(place, request.cwd, stop.signal));
  } catch (error) {
    answer = { refused: stop.signal.aborted ? "the signing program gave no answer in time" : errorMessage(error) };
  }
  timer.clear();
  socket.end(`${JSON.stringify(answer)}\n`);
}

function readLine(socket: Socket, signal: AbortSignal): Promise<string> {
  return new Promise((done, fail) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const take = (chunk: Buffer): void => {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= MAX_REQUEST_BYTES && !chunk.includes("\n")) return;
      socket.off("data", take);
      if (size > MAX_REQUEST_BYTES) fail(new UserError("a commit or tag of more than 6 MB is not signed"));
      else done(Buffer.concat(chunks).toString());
    };
    socket.on("data", take).resume();
    signal.addEventListener("abort", () => fail(new Error("stopped")));
  });
}

function isSame(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}
