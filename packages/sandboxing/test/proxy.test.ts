// Every connection here is to a server of the test's own, on loopback. Other addresses are only judged, as text.
import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { type AddressInfo, connect, createServer } from "node:net";
import { text } from "node:stream/consumers";
import { needsProgram } from "@codex/testkit";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { AllowList, isLocalAddress, normalHost } from "../src/proxy/allow-list.ts";
import { HostGate } from "../src/proxy/host-gate.ts";
import { NetworkProxy } from "../src/proxy/proxy.ts";
import { run, useBackend } from "./helpers.ts";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

async function site() {
  const visits: string[] = [];
  const server = createHttpServer((request, response) => {
    void text(request).then((body) => {
      visits.push(`${request.method} ${request.headers.host}${request.url} ${body}`.trim());
      return response.end("hello");
    });
  });
  onTestFinished(() => void server.close());
  return { port: await listen(server), visits };
}

async function proxy(patterns) {
  const lookups: string[] = [];
  const listener = createServer();
  const port = await listen(listener);
  const gate = new HostGate();
  gate.setAllowed(patterns);
  const service = new NetworkProxy(gate, async (host) => {
    lookups.push(host);
    return ["127.0.0.1"];
  });
  listener.on("connection", (socket) => service.accept(socket));
  onTestFinished(() => {
    listener.close();
    service.close();
  });
  const send = (request) => {
    const socket = connect(port, "127.0.0.1");
    socket.write(request);
    return text(socket);
  };
  return { send, lookups };
}

const get = (target) => `GET ${target} HTTP/1.1\r\nHost: given\r\nConnection: close\r\n\r\n`;
const tunnel = (target) => `CONNECT ${target} HTTP/1.1\r\n\r\n${get("/inside")}`;

describe("the allow-list", () => {
  test.each([
    ["Example.TEST.", ["example.test"]],
    ["*.example.test", ["a.example.test", "a.b.example.test"]],
    ["**.example.test", ["example.test", "a.example.test", "a.b.example.test"]],
  ])("%s allows %j", (pattern, allowed) => {
    const hosts = ["example.test", "a.example.test", "a.b.example.test", "badexample.test", "example.test.other"];
    expect(hosts.filter((host) => new AllowList([pattern]).allowsHost(host))).toEqual(allowed);
  });

  test.each(["", "https://a.test", "a.test:443", "a.test/b", "a*.test", "*.", "*.127.0.0.1"])("refuses %j", (bad) => {
    expect(() => new AllowList([bad])).toThrow(/in the allowed domains is not a host/);
  });

  test("knows local addresses in each spelling", () => {
    const local = [
      "127.1",
      "0x7f000001",
      "0",
      "10.1.2.3",
      "172.31.0.1",
      "[::1]",
      "::ffff:127.0.0.1",
      "fd00::1",
      "fe80::1",
    ];
    expect(local.filter((host) => !isLocalAddress(normalHost(host)!))).toEqual([]);
    expect(["203.0.113.1", "2001:db8::1"].filter(isLocalAddress)).toEqual([]);
  });

  test("a normal host is plain ASCII", () => {
    const property = fc.property(
      fc.oneof(fc.string({ unit: "binary" }), fc.string(), fc.domain(), fc.ipV6()),
      (host) => {
        expect(normalHost(host) ?? "none").toMatch(/^[a-z\d_.:-]+$/);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("the proxy", () => {
  test("forwards plain HTTP, to the host that it judged, and tunnels", async () => {
    const { port, visits } = await site();
    const { send } = await proxy(["*.site.test", "127.0.0.1"]);
    const post = `POST http://a.site.test:${port}/p?q HTTP/1.1\r\nHost: other\r\nConnection: close\r\nContent-Length: 4\r\n\r\nbody`;
    expect(await send(post)).toMatch(/^HTTP\/1.1 200.*hello/s);
    expect(await send(tunnel(`A.site.test:${port}`))).toMatch(/^HTTP\/1.1 200 Connected.*hello/s);
    expect(visits).toEqual([`POST a.site.test:${port}/p?q body`, "GET given/inside"]);
  });

  test("refuses a host that is not listed, without looking it up", async () => {
    const { port, visits } = await site();
    const { send, lookups } = await proxy(["site.test", "127.0.0.1"]);
    for (const request of [get(`http://other.test:${port}/`), tunnel(`other.test:${port}`)]) {
      expect(await send(request)).toMatch(/^HTTP\/1.1 403.*other.test is not in/s);
    }
    expect([visits, lookups]).toEqual([[], []]);
  });

  test.each(["site.test", "localhost", "127.0.0.1", "127.1", "[::ffff:127.0.0.1]"])(
    "refuses %s, which leads to loopback, under a wildcard",
    async (host) => {
      const { port, visits } = await site();
      const { send } = await proxy(["*", "site.test"]);
      for (const request of [get(`http://${host}:${port}/`), tunnel(`${host}:${port}`)]) {
        expect(await send(request)).toMatch(/^HTTP\/1.1 403.*local address/s);
      }
      expect(visits).toEqual([]);
    },
  );

  test("answers bad requests and a site that hangs up", async () => {
    const rude = createServer((socket) => socket.destroy());
    onTestFinished(() => void rude.close());
    const port = await listen(rude);
    const { send } = await proxy(["localhost"]);
    for (const request of ["nonsense\r\n\r\n", get("/"), tunnel("localhost:99999"), tunnel("localhost")]) {
      expect(await send(request)).toMatch(/^HTTP\/1.1 400/);
    }
    expect(await send(get(`http://localhost:${port}/`))).toMatch(/^HTTP\/1.1 502/);
  });
});

describe("in bubblewrap", () => {
  useBackend("bubblewrap");

  test.for([undefined, { columns: 80, rows: 24 }])(
    "only the proxy leads out (terminal: %j)",
    async (terminal, context) => {
      needsProgram(context, "curl");
      const { port, visits } = await site();
      const confinement = { writable: [], protected: [], hidden: [], network: false, allowedDomains: ["127.0.0.1"] };
      const script = `curl -s 127.0.0.1:${port}/plain; curl -sp 127.0.0.1:${port}/tunnel
      curl -s --noproxy '*' 127.0.0.1:${port}/direct; curl -s --noproxy '' localhost:${port}/unlisted
      env | grep NODE_CHANNEL; ls -l /proc/self/fd/ | grep socket; exit 3`;
      const { stdout, exitCode } = await run(script, { confinement, terminal });
      expect([stdout.trim(), exitCode]).toEqual(["hellohellolocalhost is not in the sandbox's allowed_domains.", 3]);
      expect(visits).toEqual([`GET 127.0.0.1:${port}/plain`, `GET 127.0.0.1:${port}/tunnel`]);
    },
  );
});
