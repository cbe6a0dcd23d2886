import { once } from "node:events";
import { connect } from "node:net";
import { createServer } from "node:tls";
import {
  makeCertificate,
  runCodex,
  say,
  stall,
  startCodex,
  startListening,
  TestProject,
  TINY_PNG,
  until,
} from "@codex/testkit";
import { expect, onTestFinished, test } from "vitest";

/** The client's home has a model of its own, which nothing may reach. */
async function serverAndClient(options: Parameters<typeof TestProject.create>[0], args: string[] = []) {
  const [server, client] = [
    await TestProject.create(options),
    await TestProject.create({ files: { "a.png": TINY_PNG } }),
  ];
  return { server, client, ...(await startListening(server, { args })) };
}

test("a turn runs on the server, with the client's image and config overrides", async () => {
  const { server, client, url } = await serverAndClient({ replies: [say("first"), say("second")] });
  const remote = ["exec", "--remote", url, "-C", server.cwd];
  const run = await runCodex(client, [...remote, "-i", "a.png", "-c", "developer_instructions=FROM-CLIENT", "go"]);
  expect([run.stdout, run.status]).toEqual(["first\n", 0]);
  expect(server.model.requests[0]?.text).toContain("FROM-CLIENT");
  expect(JSON.stringify(server.model.requests[0]?.body)).toContain(
    `data:image/png;base64,${TINY_PNG.toString("base64")}`,
  );

  expect((await runCodex(client, [...remote, "-c", "model=other", "resume", "--last", "more"])).stdout).toBe(
    "second\n",
  );
  expect(server.model.requests[1]?.body.model).toBe("other");
  expect([client.model.requests, client.rollouts()]).toEqual([[], []]);
});

test("the token comes from the named variable", async () => {
  const auth = ["--ws-auth", "capability-token", "--ws-token-file", "token"];
  const { client, url } = await serverAndClient({ replies: [say("in")], files: { token: "right" } }, auth);
  const withToken = (TOKEN: string) =>
    runCodex(client, ["--remote", url, "--remote-auth-token-env", "TOKEN", "exec", "go"], { env: { TOKEN } });
  expect((await runCodex(client, ["exec", "--remote", url, "go"])).stderr).toContain("it wants a token");
  expect((await withToken("")).stderr).toContain("TOKEN, which is empty");
  expect((await withToken("wrong")).stderr).toContain("it refused the token");
  expect((await withToken("right")).stdout).toBe("in\n");
});

test("wss:// works through a TLS proxy, and says what to do about a certificate or a plain server", async (context) => {
  const { key, cert, caFile } = makeCertificate(context);
  const { client, url } = await serverAndClient({ replies: [say("in")] });
  const proxy = createServer({ key, cert }, (socket) => {
    const server = connect(Number(new URL(url).port), "127.0.0.1");
    for (const side of [socket, server]) side.on("error", () => {});
    socket.pipe(server).pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const { port } = proxy.address() as { port: number };
  const exec = (address, env = {}) => runCodex(client, ["exec", "--remote", address, "go"], { env });
  expect((await exec(url.replace("ws:", "wss:"))).stderr).toContain("use ws://");
  expect((await exec(`wss://127.0.0.1:${port}`)).stderr).toContain("NODE_EXTRA_CA_CERTS");
  expect((await exec(`wss://127.0.0.1:${port}`, { NODE_EXTRA_CA_CERTS: caFile })).stdout).toBe("in\n");
});

test("a server that dies fails the run", async () => {
  const { server, client, url, run: serverRun } = await serverAndClient({ replies: [stall()] });
  const run = startCodex(client, ["exec", "--remote", url, "go"]);
  await until(() => server.model.requests[0], "the request");
  serverRun.child.kill("SIGKILL");
  expect((await run.ended).status).toBe(1);
  expect(run.stderr).toContain("was lost");
});

test.for([
  ["--remote unix://", "nothing listens there"],
  ["--remote unix://", "daemon start"],
  ["--remote nowhere", "--remote takes"],
  ["--remote unix:// --profile fast", "--profile cannot be used with --remote"],
  ["--remote unix:// --ignore-user-config", "--ignore-user-config cannot be used with --remote"],
  ["--remote-auth-token-env TOKEN", "without --remote"],
])("exec %s is refused", async ([args = "", message]) => {
  const run = await runCodex(await TestProject.create(), ["exec", ...args.split(" "), "go"]);
  expect(run.stderr).toContain(message);
  expect(run.status).toBe(1);
});
