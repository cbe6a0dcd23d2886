// Proxies and certificates. `model.test` is a name that only the test's own proxy knows.
import dns from "node:dns";
import { copyFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { proxyFor } from "@codex/host";
import { listen, makeCertificate, say, scriptedModel, tempFolder } from "@codex/testkit";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { askOnce, open, providerAt } from "./support.ts";

const { lookup } = dns;

beforeEach(() => {
  vi.stubEnv("SSL_CERT_FILE", undefined);
  // A request that misses the proxy must not leave the machine.
  vi.spyOn(dns, "lookup").mockImplementation((host, ...rest) =>
    host === "127.0.0.1" ? lookup(host, ...rest) : process.nextTick(rest.at(-1), new Error(`Looked up ${host}`)),
  );
});

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

async function secureModel(context) {
  const { key, cert, caFile } = makeCertificate(context);
  return { model: await scriptedModel(() => say("ok"), { tls: { key, cert } }), caFile };
}

/** A proxy that takes everything to the model, and notes what it was asked for. */
async function proxyTo(model) {
  const target = { host: "127.0.0.1", port: Number(new URL(model.url).port) };
  const seen = [];
  const note = ({ method, url, headers }) => seen.push({ method, url, login: headers["proxy-authorization"] });
  const server = createServer((request, response) => {
    note(request);
    const options = { ...target, method: request.method, path: new URL(request.url).pathname };
    request.pipe(forward(options, (reply) => reply.pipe(response)));
  });
  server.on("connect", (request, socket) => {
    note(request);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(target).on("error", () => {})).pipe(socket);
  });
  return { url: await listen(server), seen };
}

test("an unknown certificate is refused, with the way to trust it", async (context) => {
  const { model } = await secureModel(context);
  const { error } = await askOnce(model.url, { supports_websockets: true });
  expect(error.message).toContain("SSL_CERT_FILE");
  expect(error.details.retry).toBeUndefined();
  expect(model.requests).toEqual([]);
});

test.for(["SSL_CERT_FILE", "CODEX_CA_CERTIFICATE"])("%s is trusted on both transports", async (variable, context) => {
  const { model, caFile } = await secureModel(context);
  vi.stubEnv(variable, caFile);
  await askOnce(model.url);
  await askOnce(model.url, { supports_websockets: true });
  expect(model.requests.map((request) => request.transport)).toEqual(["http", "websocket"]);
});

test.for([
  ["missing.pem", "no such file"],
  ["notes.txt", "holds no PEM certificate"],
])("a CA file such as %s is named as the fault", async ([name, words], context) => {
  const { model } = await secureModel(context);
  vi.stubEnv("CODEX_CA_CERTIFICATE", join(tempFolder({ "notes.txt": "hello" }), name));
  const { error } = await askOnce(model.url);
  expect(error.message).toMatch(new RegExp(`${words}.*CODEX_CA_CERTIFICATE`));
  expect(error.details.retry).toBeUndefined();
});

test("HTTPS and WebSockets tunnel through HTTPS_PROXY, with its login", async (context) => {
  const { model, caFile } = await secureModel(context);
  const proxy = await proxyTo(model);
  vi.stubEnv("SSL_CERT_FILE", caFile);
  vi.stubEnv("HTTPS_PROXY", proxy.url.replace("//", "//me:p%40ss@"));
  await askOnce("https://model.test/v1", { supports_websockets: true });
  await askOnce("https://model.test/v1");
  expect(model.requests.map((request) => request.transport)).toEqual(["websocket", "http"]);
  const tunnel = { method: "CONNECT", url: "model.test:443", login: `Basic ${btoa("me:p@ss")}` };
  expect(proxy.seen).toEqual([tunnel, tunnel]);
});

test("a CA file that was missing is read again for the proxy", async (context) => {
  const { model, caFile } = await secureModel(context);
  vi.stubEnv("HTTPS_PROXY", (await proxyTo(model)).url);
  vi.stubEnv("SSL_CERT_FILE", `${caFile}.late`);
  expect((await askOnce("https://model.test/v1")).error.message).toContain("no such file");
  copyFileSync(caFile, `${caFile}.late`);
  await askOnce("https://model.test/v1");
  expect(model.requests).toHaveLength(1);
});

test("plain HTTP goes through http_proxy, request after request", async () => {
  const proxy = await proxyTo(await scriptedModel([say("one"), say("two")]));
  vi.stubEnv("http_proxy", proxy.url);
  const { ask } = await open(providerAt("http://model.test/v1"));
  expect([(await ask()).streamed, (await ask()).streamed]).toEqual(["one", "two"]);
  expect(proxy.seen.map(({ url }) => url)).toEqual(Array(2).fill("http://model.test/v1/responses"));
});

test("a proxy with no scheme speaks plain HTTP, as it does for curl", () => {
  vi.stubEnv("HTTPS_PROXY", "proxy.test:3128");
  expect(proxyFor(new URL("https://model.test"))).toBe("http://proxy.test:3128");
  vi.stubEnv("HTTPS_PROXY", "https://proxy.test:3128");
  expect(proxyFor(new URL("https://model.test"))).toBe("https://proxy.test:3128");
});

test("this machine and the hosts in NO_PROXY are reached directly", () => {
  vi.stubEnv("ALL_PROXY", "http://proxy.test");
  vi.stubEnv("NO_PROXY", ".inside.test");
  const hosts = ["localhost", "127.0.0.1", "[::1]", "a.inside.test", "model.test"];
  expect(hosts.filter((host) => proxyFor(new URL(`https://${host}`)))).toEqual(["model.test"]);
});

test("a proxy that never answers holds up neither an abort nor the idle limit", async () => {
  vi.stubEnv("HTTPS_PROXY", await listen(createServer().on("connect", () => {})));
  const { ask } = await open(providerAt("https://model.test/v1"));
  expect((await ask({}, AbortSignal.timeout(200))).last.type).toBe("aborted");
  const limits = { supports_websockets: true, websocket_connect_timeout_ms: 100, stream_idle_timeout_ms: 100 };
  expect((await askOnce("https://model.test/v1", limits)).error.message).toContain("sent nothing");
}, 8000);

test.each([403, 407])("a proxy that answers %d is not taken for the provider", async (status) => {
  const refuse = (_request, socket) => socket.end(`HTTP/1.1 ${status} No\r\ncontent-length: 0\r\n\r\n`);
  vi.stubEnv("HTTPS_PROXY", await listen(createServer().on("connect", refuse)));
  const { error } = await askOnce("https://model.test/v1");
  expect(error.message).toContain(`The proxy answered ${status} when asked for model.test`);
  expect(error.details.retry).toBeUndefined();
});

test.each(["socks5://me:secret@proxy.test", "http://me:secret@no good"])("the proxy %s is refused", async (proxy) => {
  vi.stubEnv("HTTPS_PROXY", proxy);
  const { error } = await askOnce("https://model.test/v1");
  expect(error.message).toContain("HTTPS_PROXY");
  expect(error.message).not.toContain("secret");
  expect(error.details.retry).toBeUndefined();
});
