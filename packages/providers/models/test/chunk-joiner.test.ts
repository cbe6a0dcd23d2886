import { request } from "node:http";
import { Duplex } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { joinChunksOf } from "../src/http/chunk-joiner.ts";
import { readBody, sendRequest } from "../src/http/request.ts";
import { rawServer } from "./support.ts";

const HEAD = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
const chunk = (data, line = data.length.toString(16)) => `${line}\r\n${data}\r\n`;

/** What Node's own parser makes of these reads. */
async function parse(reads, joins) {
  const socket = new Duplex({ read() {}, write: (_bytes, _encoding, done) => done() });
  const outcome = { pieces: [] as string[], isComplete: false };
  const sent = request({ createConnection: () => socket }, (response) => {
    response.on("data", (bytes) => outcome.pieces.push(bytes.toString("latin1")));
    response.on("error", () => {}).on("end", () => (outcome.isComplete = true));
  });
  if (joins) sent.on("socket", joinChunksOf);
  sent.on("error", () => {}).end();
  for (const read of [...reads, null]) {
    await nextTurn();
    socket.push(read === null ? null : Buffer.from(read, "latin1"));
  }
  await nextTurn();
  return { ...outcome, body: outcome.pieces.join(""), isHooked: Object.hasOwn(socket, "push") };
}

test("chunks that arrive together are parsed as one, and the socket is then left alone", async () => {
  const reads = [`${HEAD}${chunk("a")}${chunk("b")}1`, `\r\nc\r\n${chunk("d")}0\r\n\r\n`];
  expect(await parse(reads, true)).toMatchObject({ pieces: ["ab", "cd"], isComplete: true, isHooked: false });
});

test("a socket that is kept alive serves the next response whole", async () => {
  const ports = new Set();
  const origin = await rawServer((sent, response) => {
    ports.add(sent.socket.remotePort);
    for (const letter of "abc") response.write(letter);
    response.end(sent.url);
  });
  for (const path of ["/first", "/second"]) {
    expect(await readBody(await sendRequest(origin + path), 100)).toBe(`abc${path}`);
    await nextTurn();
  }
  expect(ports.size).toBe(1);
});

test("any response, cut anywhere, has the outcome that it has without joining", async () => {
  const data = fc.string({ unit: fc.constantFrom("a", "0", "1", "\r", "\n", "\u00ff"), minLength: 1, maxLength: 30 });
  const part = fc.oneof(
    { weight: 20, arbitrary: data.map((text) => chunk(text)) },
    { weight: 4, arbitrary: data.map((text) => chunk(text, `00${text.length.toString(16).toUpperCase()}`)) },
    { weight: 1, arbitrary: data.map((text) => chunk(text, `${text.length.toString(16)};name=value`)) },
    { weight: 1, arbitrary: data },
  );
  const head = fc.constantFrom(HEAD, HEAD, HEAD, "HTTP/1.1 200 OK\r\n\r\n", `HTTP/1.1 100 Continue\r\n\r\n${HEAD}`);
  const end = fc.constantFrom("0\r\n\r\n", "0\r\n\r\n", "0\r\nTrailer: x\r\n\r\n", "");
  const cuts = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1 });
  const property = fc.asyncProperty(head, fc.array(part), end, cuts, async (first, parts, last, sizes) => {
    const reads: string[] = [];
    for (let rest = first + parts.join("") + last, index = 0; rest !== ""; index++) {
      // The first read ends shortly before the end of the head, at it, or after it.
      reads.push(rest.slice(0, (index === 0 ? first.length - 4 : 0) + sizes[index % sizes.length]!));
      rest = rest.slice(reads.at(-1)!.length);
    }
    const [plain, joined] = [await parse(reads, false), await parse(reads, true)];
    expect([joined.body, joined.isComplete]).toEqual([plain.body, plain.isComplete]);
  });
  await fc.assert(property, { seed: 20_240_607, numRuns: 500 });
});
