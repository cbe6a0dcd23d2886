import { once } from "node:events";
import { serve, until } from "@codex/testkit";
import { expect, test } from "vitest";
import { readBody, sendRequest } from "../src/index.ts";

test("an abort after a whole response has arrived unread throws nothing in the background", async () => {
  const { url } = await serve((_, response) => void response.end("unread"));
  const aborter = new AbortController();
  const response = await sendRequest(url, { signal: aborter.signal });
  await until(() => response.complete, "the body");
  const closed = once(response.socket, "close");
  aborter.abort();
  await expect(closed).resolves.toEqual([false]);
});

test("an abort fails the reading of a body that is still arriving", async () => {
  const { url } = await serve((_, response) => void response.write("start"));
  const aborter = new AbortController();
  const reading = readBody(await sendRequest(url, { signal: aborter.signal }), 1000);
  aborter.abort();
  await expect(reading).rejects.toThrow("aborted");
});
