import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import {
  landlockVersion,
  makeCalls,
  needsProgram,
  runCommand,
  sandboxBackends,
  say,
  startApp,
  useBackend,
} from "@codex/testkit";
import { describe, expect, onTestFinished, test } from "vitest";

const CONFINED = { sandbox: "workspace-write" } as const;
const READ_ONLY = { type: "readOnly", networkAccess: false } as const;
const node = (code) => `${process.execPath} -e '${code}'`;
const waitFor = (file) => `until [ -s ${file} ]; do sleep 0.02; done`;
/** It holds a lock for as long as it lives. */
const JOB = "exec 9>lock; flock 9; nohup sleep 600 >/dev/null 2>&1 &";

describe.each(sandboxBackends())("a thread's sandbox under %s", (backend) => {
  useBackend(backend);

  test("keeps a server for later turns, and from other threads", async () => {
    const server = node(`const own = http.createServer((_, reply) => reply.end("served"));
      own.listen(0, () => fs.writeFileSync("port", String(own.address().port)))`);
    const visit = node(
      `fetch("http://localhost:" + fs.readFileSync("port")).then((reply) => reply.text(), () => "refused").then(console.log)`,
    );
    const turns = [
      `${server} & echo $! >pid; ${waitFor("port")}`,
      visit,
      visit,
      `kill $(cat pid) && sleep 0.2 && ${visit}`,
    ];
    const app = await startApp({ replies: turns.flatMap((command) => [runCommand(command), say("Done.")]) });
    const [own, other] = [await app.startThread(CONFINED), await app.startThread(CONFINED)];
    const outputs = [];
    for (const threadId of [own, own, other, own]) {
      await app.runTurn(threadId, "go");
      outputs.push(app.model.requests.at(-1)!.toolResults.at(-1)!.split("\n").at(-2));
    }
    expect(outputs.slice(1)).toEqual(["served", "refused", "refused"]);
  });

  test.for(["the user stops it", "the thread closes", "the sandbox is narrowed"])(
    "lists a job until %s",
    async (end, context) => {
      needsProgram(context, "flock");
      const isFree = runCommand("flock -w 5 lock true");
      const app = await startApp({
        replies: [runCommand(JOB), say("Done."), isFree, say("Done.")],
        capabilities: { experimentalApi: true },
      });
      const threadId = await app.startThread(CONFINED);
      await app.runTurn(threadId, "go");
      const { data } = await app.request("thread/backgroundTerminals/list", { threadId });
      expect(data).toMatchObject([{ command: expect.stringContaining("sleep 600") }]);
      if (end === "the user stops it")
        await app.request("thread/backgroundTerminals/terminate", { threadId, processId: data[0]!.processId });
      if (end === "the thread closes") await app.request("thread/archive", { threadId });
      if (end === "the sandbox is narrowed")
        await app.request("thread/settings/update", { threadId, sandboxPolicy: READ_ONLY });
      await app.ask("check");
      expect(app.model.requests.at(-1)!.toolResults.at(-1)).toContain("exited with code 0");
    },
  );

  test("keeps a job when the sandbox is widened, and the next command has the new rights", async () => {
    const replies = [
      runCommand("sleep 600 & echo $! >pid"),
      say("Done."),
      runCommand("kill $(cat pid) && touch ../extra/made"),
      say("Done."),
    ];
    const app = await startApp({ replies, files: { "../extra/a": "" } });
    const threadId = await app.startThread(CONFINED);
    await app.runTurn(threadId, "go");
    await app.runTurn(threadId, "go", {
      sandboxPolicy: { type: "workspaceWrite", writableRoots: [app.project.path("../extra")] },
    });
    expect(app.model.requests.at(-1)!.toolResults.at(-1)).toContain("exited with code 0");
    expect(app.project.read("../extra/made")).toBe("");
  });

  test("keeps the user's own change that it puts back while a job runs, and says where", async () => {
    const app = await startApp({
      files: { a: "" },
      replies: [runCommand("sleep 600 >/dev/null 2>&1 &"), say("Done.")],
    });
    app.project.commitAll();
    await app.ask("go", CONFINED);
    app.project.git("config", "alias.own", "!true");
    const { message } = await app.waitFor("warning", (warning) => warning.message.includes(".git/config"));
    expect(app.project.read(".git/config")).not.toContain("own");
    expect(readFileSync(/ is kept in (\S+)\.$/.exec(message)![1]!, "utf8")).toContain("own = !true");
  });

  test("reports what it puts back for a client's own command", async () => {
    const app = await startApp();
    const { stderr } = await app.request("command/exec", {
      command: ["sh", "-c", "git init -q made; git -C made config core.pager x"],
      cwd: app.project.cwd,
      sandboxPolicy: { type: "workspaceWrite", writableRoots: [app.project.cwd] },
    });
    expect(stderr).toMatch(/took back changes to .*made\/\.git\/config.* is kept in /);
  });

  test("follows a change of policy in mid-turn, and tells the model", async () => {
    const narrow = async () => {
      await app.request("thread/settings/update", { threadId, sandboxPolicy: READ_ONLY });
      return runCommand("touch second");
    };
    const app = await startApp({
      replies: [runCommand("touch first"), narrow, say("Done.")],
      capabilities: { experimentalApi: true },
    });
    const threadId = await app.startThread(CONFINED);
    await app.runTurn(threadId, "go");
    expect([app.project.read("first"), app.project.read("second")]).toEqual(["", null]);
    expect(JSON.stringify(app.model.requests.at(-1)!.body.input.at(-1))).toContain("read-only");
  });

  test("lets commands share Unix sockets where the kernel can keep out the machine's, also a later one", async () => {
    const listen = node(
      `net.createServer((socket) => socket.end("own\\n")).on("error", () => fs.writeFileSync("up", "no")).listen("own.sock", () => fs.writeFileSync("up", "yes"))`,
    );
    const visit = (path) =>
      node(`net.connect("${path}").on("error", () => console.log("refused")).pipe(process.stdout)`);
    const server = createServer((socket) => socket.end("reached\n"));
    onTestFinished(() => void server.close());
    const afterMachineListens = async () => {
      await once(server.listen(join(app.project.cwd, "machine.sock")), "listening");
      return runCommand(`${visit("own.sock")}; ${visit("machine.sock")}`);
    };
    const app = await startApp({
      replies: [runCommand(`${listen} & ${waitFor("up")}`), afterMachineListens, say("Done.")],
    });
    await app.ask("go", CONFINED);
    const own = landlockVersion() >= 9 ? "own" : "refused";
    expect(app.model.requests.at(-1)!.toolResults[1]).toContain(`Output:\n${own}\nrefused\n`);
  });

  test("goes on after a command has killed the sandbox's helpers", async () => {
    const killAbove = "above=$(awk '{ print $4 }' /proc/$PPID/stat); kill -9 $above $PPID; sleep 600";
    const { told } = await makeCalls([runCommand(killAbove), runCommand("echo again")], { thread: CONFINED });
    expect(told).toEqual([expect.stringContaining("code 137"), expect.stringContaining("Output:\nagain\n")]);
  });
});
