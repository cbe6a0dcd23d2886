// Every connection here is to a server of the test's own, on loopback. Other addresses are only judged, as text.
import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { type AddressInfo, connect, createServer } from "node:net";
import { text } from "node:stream/consumers";
import { needsProgram } from "@codex/testkit";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { addressKind, normalHost } from "../../src/proxy/addresses.ts";
import { AllowList } from "../../src/proxy/allow-list.ts";
import { HostGate } from "../../src/proxy/host-gate.ts";
import { NetworkProxy } from "../../src/proxy/proxy.ts";
import { proxyVariables } from "../../src/proxy/variables.ts";
import { run, useBackend } from "../helpers.ts";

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

async function proxy(patterns, addresses = ["127.0.0.1"]) {
  const lookups: string[] = [];
  const listener = createServer();
  const port = await listen(listener);
  const gate = new HostGate();
  gate.setAllowed(patterns);
  const service = new NetworkProxy(gate, {
    resolve: async (host) => {
      lookups.push(host);
      return addresses;
    },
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
    expect(hosts.filter((host) => new AllowList([pattern]).allowed.matches(host, 443))).toEqual(allowed);
  });

  test.each(["", "https://a.test", "*.a.test:443", "a.test:99999", "a.test/b", "a*.test", "*.", "*.127.0.0.1"])(
    "refuses %j",
    (bad) => {
      expect(() => new AllowList([bad])).toThrow(/is not a host/);
    },
  );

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
    expect(local.filter((host) => addressKind(normalHost(host)!) === "public")).toEqual([]);
    expect(["203.0.113.1", "2001:db8::1"].map(addressKind)).toEqual(["public", "public"]);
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
      expect(await send(request)).toMatch(/^HTTP\/1.1 403.*other.test is not allowed/s);
    }
    expect([visits, lookups]).toEqual([[], []]);
  });

  test.each(["site.test", "localhost", "127.0.0.1", "127.1", "[::ffff:127.0.0.1]"])(
    "refuses %s, which leads to loopback, under a wildcard",
    async (host) => {
      const { port, visits } = await site();
      const { send } = await proxy(["*", "site.test"]);
      for (const request of [get(`http://${host}:${port}/`), tunnel(`${host}:${port}`)]) {
        expect(await send(request)).toMatch(/^HTTP\/1.1 403.*(local address|not allowed)/s);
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

describe("the gate", () => {
  const waiting = new AbortController().signal;
  const to = (host, port = 443) => ({ host, port, protocol: "https" }) as const;
  function gateOf(entries, answer = async () => "allowed") {
    const gate = new HostGate();
    const ask = vi.fn<() => Promise<string>>(answer);
    gate.setAllowed(entries);
    gate.approver = { mayAsk: true, recall: () => null, ask };
    return { gate, ask };
  }

  test.for([
    [["+mirror.test"], ["203.0.113.1", "10.0.0.1", "fd12::1"]],
    [[], ["203.0.113.1", "10.0.0.1", "fd12::1"]],
    [["mirror.test"], ["203.0.113.1"]],
    [["+*.test"], ["203.0.113.1"]],
    [
      ["+mirror.test", "!10.0.0.1"],
      ["203.0.113.1", "fd12::1"],
    ],
  ])("with %j a name may lead to %j", async ([entries, reached]) => {
    const admits = await gateOf(entries).gate.admit(to("mirror.test"), waiting);
    const addresses = ["203.0.113.1", "10.0.0.1", "fd12::1", "127.0.0.1", "::ffff:127.0.0.1", "169.254.1.1", "0.0.0.0"];
    expect(addresses.filter(admits)).toEqual(reached);
  });

  test("nobody is asked about a denied host or a link-local address, and ? asks despite a wildcard", async () => {
    const { gate, ask } = gateOf(["*", "!**.ads.test", "+x.ads.test", "?ask.test"], async () => "declined");
    const answers = await Promise.all(
      ["x.ads.test", "169.254.1.1", "ask.test"].map((host) => gate.admit(to(host), waiting)),
    );
    expect([answers, ask.mock.calls.length]).toEqual([["denied", "address", "declined"], 1]);
    expect(gate.eventsSince(1).map(({ host }) => host)).toEqual(["169.254.1.1", "ask.test"]);
  });

  test("an entry with a port opens no other", async () => {
    const { gate } = gateOf(["localhost:4873"], async () => "declined");
    expect(await gate.admit(to("localhost", 4873), waiting)).toBeTypeOf("function");
    expect(await gate.admit(to("localhost", 5432), waiting)).toBe("declined");
  });

  test("a flood of names opens only a few questions", async () => {
    const { gate, ask } = gateOf([], async () => "declined");
    await Promise.all(Array.from({ length: 50 }, (_, index) => gate.admit(to(`h${index}.test`), waiting)));
    expect(ask).toHaveBeenCalledTimes(8);
  });

  test("a timer stands still while a question is open", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "hrtime", "performance"] });
    onTestFinished(() => void vi.useRealTimers());
    const { gate } = gateOf([], () => new Promise((done) => setTimeout(done, 60_000, "allowed")));
    const fired = vi.fn<() => void>();
    gate.questions.setTimer(fired, 1000);
    await vi.advanceTimersByTimeAsync(400);
    void gate.admit(to("a.test"), waiting);
    await vi.advanceTimersByTimeAsync(60_000);
    await new Promise(setImmediate);
    await vi.advanceTimersByTimeAsync(500);
    expect(fired).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(200);
    expect(fired).toHaveBeenCalledOnce();
  });
});

describe("the user's own proxy", () => {
  const LOGIN = `Basic ${btoa("me:p@ss")}`;
  async function userProxy(variable, login = "me:p%40ss@", scheme = "http://") {
    const asked: string[] = [];
    const server = createHttpServer((request, response) => {
      asked.push(request.url!);
      response.writeHead(request.headers["proxy-authorization"] === LOGIN ? 200 : 407).end("forwarded");
    });
    server.on("connect", (request, socket) => {
      asked.push(request.url);
      if (request.headers["proxy-authorization"] !== LOGIN) return void socket.end("HTTP/1.1 407 Login\r\n\r\n");
      socket.once("data", (data) => socket.end(data)).write("HTTP/1.1 200 OK\r\n\r\nfirst ");
    });
    onTestFinished(() => {
      server.close();
      vi.unstubAllEnvs();
    });
    vi.stubEnv(variable, `${scheme}${login}127.0.0.1:${await listen(server)}`);
    return asked;
  }

  test.for(["http://", ""])("carries requests and tunnels with its login (scheme %j)", async (scheme) => {
    const asked = await userProxy("ALL_PROXY", undefined, scheme);
    const { send } = await proxy(["a.test"], []);
    expect(await send(get("http://a.test/p"))).toMatch(/^HTTP\/1.1 200.*forwarded/s);
    expect(await send(tunnel("a.test:443"))).toMatch(/^HTTP\/1.1 200 Connected\r\n\r\nfirst GET \/inside/);
    expect(await send(get("http://b.test/"))).toMatch(/^HTTP\/1.1 403/);
    expect(asked).toEqual(["http://a.test/p", "a.test:443"]);
  });

  test("is passed over for no_proxy", async () => {
    const asked = await userProxy("http_proxy");
    vi.stubEnv("no_proxy", ".test");
    const { port } = await site();
    const { send } = await proxy(["a.test", "127.0.0.1"]);
    expect([await send(get(`http://a.test:${port}/`)), asked]).toEqual([expect.stringContaining("hello"), []]);
  });

  test("is not asked for a name that leads to this machine", async () => {
    const asked = await userProxy("http_proxy");
    const { send } = await proxy(["+a.test"]);
    expect([await send(get("http://a.test/")), asked]).toEqual([expect.stringContaining("local address"), []]);
  });

  test("says when its login is wrong, and does not show it", async () => {
    await userProxy("all_proxy", "me:wrong@");
    const { send } = await proxy(["a.test"], []);
    for (const request of [get("http://a.test/"), tunnel("a.test:443")])
      expect(await send(request)).toMatch(/^(?!.*wrong)HTTP\/1.1 403 The user's own proxy answered 407/s);
  });

  test("its login is in none of a command's variables", () => {
    const names = [
      "https_proxy",
      "HTTP_PROXY",
      "ftp_proxy",
      "NPM_CONFIG_PROXY",
      "PIP_PROXY",
      "GLOBAL_AGENT_HTTP_PROXY",
    ];
    const java = "-Xmx1g -Dhttps.proxyPassword='a secret' -Dhttp.proxyHost=secret";
    const env = { ...Object.fromEntries(names.map((name) => [name, "http://me:secret@corp.test"])), TRUST_PROXY: "1" };
    const given = { ...env, MAVEN_OPTS: java, JAVA_TOOL_OPTIONS: java };
    const variables = { ...given, ...proxyVariables(1234, new HostGate(), given) };
    expect(JSON.stringify(variables)).not.toContain("secret");
    expect(variables).toMatchObject({
      TRUST_PROXY: "1",
      JAVA_TOOL_OPTIONS: "-Xmx1g",
      MAVEN_OPTS: expect.stringMatching(/^-Xmx1g .*Port=1234/),
    });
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
      expect([stdout.trim(), exitCode]).toEqual([`hellohellolocalhost:${port} is not allowed in the sandbox.`, 3]);
      expect(visits).toEqual([`GET 127.0.0.1:${port}/plain`, `GET 127.0.0.1:${port}/tunnel`]);
    },
  );
});
